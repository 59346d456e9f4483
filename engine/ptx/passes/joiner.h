#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "ptx/module.h"
#include "ptx/passes/addresses.h"

namespace smemlab::ptx {

/// Rewrites scalar loads or stores as vectors, where that keeps a function's meaning. Instructions
/// keep their indices until `finish`.
class Joiner {
 public:
  Joiner(Function& function, const Addresses& addresses);

  /// Whether an instruction is a scalar `ld` or `st`, with nothing that forbids moving it.
  [[nodiscard]] bool is_plain(std::size_t index) const;

  [[nodiscard]] const Value& address(std::size_t index) const { return addresses_[index]; }

  /// Makes one access of two or four in a basic block, given by rising address: a load where the
  /// first was, or a store where the last was. Alignment is the caller's concern.
  void try_join(std::span<const std::size_t> parts);

  /// Removes the instructions that became part of others.
  void finish();

 private:
  [[nodiscard]] bool can_move(std::size_t from, std::size_t to) const;
  [[nodiscard]] bool may_conflict(std::size_t moved, std::size_t other) const;
  [[nodiscard]] bool fit_together(std::span<const std::size_t> parts) const;

  Function& function_;
  std::vector<Value> addresses_;
};

}  // namespace smemlab::ptx
