#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "check/global/regions.h"
#include "check/order/releases.h"
#include "check/pointers.h"
#include "check/program_index.h"
#include "model/launch.h"

namespace smemlab::check {

/// A range of a block's shared memory.
struct Extent {
  std::int64_t begin = 0;
  std::int64_t end = 0;

  [[nodiscard]] bool holds(std::int64_t from, std::int64_t to) const {
    return from >= begin && to <= end;
  }
};

/// What all blocks of a launch have in common. It lives as long as a finding refers to it.
class LaunchFacts {
 public:
  LaunchFacts(const ProgramIndex& indexed, model::Launch begun, Regions& known, Releases& released);

  [[nodiscard]] bool has(model::Id array) const {
    return array < extents_.size() && extents_[array];
  }

  /// An array's bytes; the whole allocation for one that the launch doesn't have.
  [[nodiscard]] Extent extent(model::Id array) const {
    return has(array) ? *extents_[array] : Extent{0, launch.shared_bytes};
  }

  /// The address, with the array that it lies in or after as its origin if it had none.
  [[nodiscard]] model::MemoryAddress attributed(model::MemoryAddress address) const {
    return has(address.origin())
               ? address
               : model::MemoryAddress(array_near(address.offset()), address.offset());
  }

  const ProgramIndex& program_index;
  const model::Launch launch;
  const std::uint64_t serial;  ///< tells it from all others, also from a second run of its launch
  const model::KernelTraits traits;
  mutable Pointers pointers;  ///< thread-safe
  // These two tell of this launch only while it runs.
  Regions& regions;
  Releases& releases;

 private:
  [[nodiscard]] model::Id array_near(std::int64_t offset) const;

  std::vector<std::optional<Extent>> extents_;
};

}  // namespace smemlab::check
