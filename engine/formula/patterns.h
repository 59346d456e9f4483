#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

/// Expressions with their subscripts taken out, so that like terms are easy to tell and to fold.
namespace smemlab::formula {

using PatternId = std::uint32_t;
using Subscripts = std::vector<std::int64_t>;

/// What joins any number of operands, in any order.
enum class Join : std::uint8_t { sum, product, max, min };

struct Pattern {
  enum class Kind : std::uint8_t {
    leaf,    ///< `words`, with a subscript between each two
    infix,   ///< `words[0]` between two children
    call,    ///< of `words[0]`
    minus,   ///< one child
    times,   ///< `count` times one child, added up, or in a product multiplied
    joined,  ///< all children
    fold,    ///< one child `count` times, whose subscripts move on by `steps` each time
    list,    ///< the same, but by `steps` times each of `offsets`, from the first
    named,   ///< one child with `steps` for its subscripts, too large to stand within another
  };

  Kind kind = Kind::leaf;
  Join join = Join::sum;
  std::vector<std::string> words;
  std::vector<PatternId> children;
  std::uint64_t count = 0;
  Subscripts steps;
  Subscripts offsets;

  auto operator<=>(const Pattern&) const = default;
};

/// A pattern with its subscripts, in the order in which it shows them.
struct Expression {
  PatternId pattern = 0;
  Subscripts subscripts;

  auto operator<=>(const Expression&) const = default;
};

/// Gives equal patterns one id.
class Patterns {
 public:
  struct Facts {
    std::uint64_t subscripts = 0;
    std::uint64_t leaves = 1;  ///< that it shows
    bool has_fold = false;
  };

  [[nodiscard]] const Pattern& operator[](PatternId id) const { return *all_[id].first; }
  [[nodiscard]] const Facts& facts(PatternId id) const { return all_[id].second; }
  /// The operands that it stands for within such a join.
  [[nodiscard]] std::uint64_t operands_of(PatternId id, Join join) const;

  /// "A[9][12].x", "0.5"
  Expression leaf(std::string_view text);
  /// Gives `pattern` these children.
  Expression around(Pattern pattern, std::span<const Expression> children);
  /// With runs of like operands folded. It needs one.
  Expression joined(Join join, std::vector<Expression> operands);
  /// The same expression, but under a name if it is large.
  Expression as_operand(Expression expression);

 private:
  PatternId id_of(Pattern pattern);
  std::vector<Expression> counted_once(Join join, std::vector<Expression> operands);
  std::vector<Expression> fold_runs(Join join, const std::vector<Expression>& alike);
  std::vector<Expression> fold_alike(Join join, std::vector<Expression> alike, unsigned depth);
  std::vector<Expression> fold_all(Join join, std::vector<Expression> operands, unsigned depth);
  void fold_into_list(Join join, std::vector<Expression>& alike);

  std::map<Pattern, PatternId> ids_;
  std::vector<std::pair<const Pattern*, Facts>> all_;
};

}  // namespace smemlab::formula
