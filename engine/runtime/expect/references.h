#pragma once

#include <set>

#include "model/numbers.h"
#include "runtime/core/host_watch.h"
#include "runtime/core/memory.h"

namespace smemlab::runtime {

/// The numbers that one of the host's variables last held, or led to.
struct Reference {
  const toolchain::HostVariable* variable = nullptr;
  Address start = 0;
  std::uint64_t bytes = 0;
  std::uint64_t last_look = 0;  ///< counts the looks from 1
  bool is_freed = false;
  bool is_filled = false;  ///< with something else than zeros
  bool is_copied = false;  ///< to or from the device, or given to a kernel
  model::Numbers values;   ///< only under a name that is expected

  [[nodiscard]] std::uint64_t numbers() const {
    return bytes / variable->layout.stride * variable->layout.numbers.size();
  }
};

/// Follows the host's arrays, pointers and vectors of numbers. It sees one only when it is told to
/// look, and then only those of the calling thread's functions, and the static ones.
class References {
 public:
  References(const model::Expectations& wanted, Memory& memory, HostWatch& watch)
      : wanted_(wanted), memory_(memory), watch_(watch) {}

  void look();
  /// The program is about to free this block.
  void look_before_free(Address start);
  /// The host's side of a copy starts here.
  void note_copy(Address address);
  void forget_copies(Address start, std::uint64_t size);

  /// Whether a function has a variable of an expected name. `code` is its start.
  [[nodiscard]] bool is_declared_in(std::uint64_t code);
  [[nodiscard]] bool has_one_at(Address start) const;
  [[nodiscard]] std::vector<const Reference*> all() const;

 private:
  [[nodiscard]] bool is_expected(const std::string& name) const;
  void look_at(const toolchain::HostVariable& variable, Address place);

  const model::Expectations& wanted_;
  Memory& memory_;
  HostWatch& watch_;
  std::map<const toolchain::HostVariable*, Reference> seen_;
  std::set<Address> copied_;
  std::uint64_t looks_ = 0;
  Address being_freed_ = 0;
};

}  // namespace smemlab::runtime
