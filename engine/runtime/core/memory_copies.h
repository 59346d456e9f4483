#pragma once

#include "device/saved_launch.h"
#include "runtime/core/memory.h"

namespace smemlab::runtime {

/// Takes copies of the program's regions. Each shares with the last one all pages that are the
/// same, and a region that nothing can have changed is not even read.
class MemoryCopies {
 public:
  explicit MemoryCopies(Memory& memory) : memory_(memory) {}

  /// In bytes that `take` would have to read, or the equal of those.
  [[nodiscard]] std::uint64_t cost(const check::Region& region) const;
  /// Gives all but the symbol.
  device::SavedRegion take(const check::Region& region);

  /// Lets go of the copies of all other regions. `wanted` is ordered by start.
  void keep_only(const device::SavedMemory& wanted);

 private:
  struct Copy {
    std::uint64_t version = 0;
    std::vector<std::shared_ptr<const device::SavedPage>> pages;
  };

  [[nodiscard]] bool is_current(const check::Region& region) const;

  Memory& memory_;
  std::map<Address, Copy> latest_;
  std::vector<std::uint8_t> piece_;  ///< of the region that is being read
};

}  // namespace smemlab::runtime
