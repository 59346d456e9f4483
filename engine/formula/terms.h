#pragma once

#include <array>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "model/program.h"

/// The operations that made a value, as a graph. The simulator builds it, and `describe` words it.
namespace smemlab::formula {

/// An index into a `TermGraph`. Zero is none: a value that nothing in memory went into.
using TermId = std::uint32_t;

enum class Operator : std::uint8_t {
  // Their `operands` are not terms, but what the comment says.
  number,
  earlier,    ///< a value whose making was not kept
  element,    ///< the buffer in its launch, the offset and the launch; `detail` is 1 if unwritten
  argument,   ///< the parameter, the offset and the kernel
  unset,      ///< the variable, if it is known
  unwritten,  ///< nothing, the shared array and the offset; `detail` is 1 if outside that array
  // Of one term.
  stored,   ///< in shared memory: then come the array and the offset
  convert,  ///< `detail` is the `Kind` that it had
  part,     ///< its bytes from `detail` on
  negate,
  // Of up to three.
  recalled,  ///< an element, and how the earlier launch `detail` made it
  because,   ///< a number, and the value that led to it
  packed,    ///< the first, with the second in place of its bytes from `detail` on
  add,
  subtract,
  multiply,
  fused,  ///< the first times the second, plus the third
  divide,
  min,
  max,
  infix,  ///< `detail` is its sign among the graph's names
  call,   ///< the same
};

enum class Kind : std::uint8_t { unsigned_int, signed_int, floating, brain_float };

struct Term {
  std::uint64_t bits = 0;  ///< its value; those beyond its size are zero
  std::array<std::uint32_t, 3> operands{};
  std::uint32_t detail = 0;
  std::uint32_t line : 20 = 0;
  std::uint32_t file : 12 = 0;  ///< plus one
  Operator op = Operator::number;
  Kind kind = Kind::unsigned_int;
  std::uint8_t size = 4;  ///< in bytes

  [[nodiscard]] unsigned links() const {
    return op < Operator::stored ? 0 : op < Operator::recalled ? 1 : 3;
  }
  [[nodiscard]] bool is_float() const { return kind >= Kind::floating; }
  [[nodiscard]] model::Location location() const { return {model::Id{file} - 1, line}; }
  void place_at(model::Location place);
  [[nodiscard]] long double number(Kind as) const;
  [[nodiscard]] long double number() const { return number(kind); }
  /// "3", "0.25"
  [[nodiscard]] std::string text(Kind as) const;
};

constexpr std::uint64_t low_bytes(std::uint64_t bits, unsigned size) {
  return size >= sizeof bits ? bits : bits & ((std::uint64_t{1} << (8 * size)) - 1);
}

/// A term comes after its operands.
class TermGraph {
 public:
  [[nodiscard]] const Term& operator[](TermId id) const { return terms_[id]; }
  [[nodiscard]] TermId size() const { return static_cast<TermId>(terms_.size()); }
  TermId add(const Term& term) {
    terms_.push_back(term);
    return size() - 1;
  }

  std::uint32_t add_name(std::string_view name);
  [[nodiscard]] const std::string& name_of(const Term& term) const { return names_[term.detail]; }

  /// Some of a term's bytes, in the plainest form that they have.
  TermId part(TermId whole, unsigned offset, unsigned size);
  /// `base`, which has `size` bytes, with `field` from `offset` on.
  TermId packed(TermId base, TermId field, unsigned offset, unsigned size);

  /// Makes plain numbers of the arguments from `first` on.
  void forget_arguments(TermId first);

  /// By id, whether the roots need the term.
  [[nodiscard]] std::vector<bool> reached_from(std::span<const TermId> roots) const;

  /// Is given the copy of an element, and gives the term that stands for it.
  using AddElement = std::function<TermId(const Term&)>;
  /// Adds what `roots` need of another graph, and makes them ids of this one. Beyond the latest
  /// `most` terms, only values are kept.
  void copy_from(const TermGraph& other, std::span<TermId> roots, std::size_t most,
                 const AddElement& add_element = {});

 private:
  std::vector<Term> terms_ = std::vector<Term>(1);
  std::vector<std::string> names_;
};

}  // namespace smemlab::formula
