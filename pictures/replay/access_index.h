#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "model/activity.h"
#include "replay/byte_range.h"

namespace smemlab::replay {

/// A block's accesses by address. The activity must outlive it.
class AccessIndex {
 public:
  AccessIndex(const model::Activity& activity, std::uint32_t shared_bytes);

  /// The indices, in order, of the events in which some lane's access overlaps the bytes, whether
  /// or not it took place.
  [[nodiscard]] std::vector<std::uint32_t> events_at(ByteRange bytes) const;

 private:
  using Events = std::vector<std::uint32_t>;

  const model::Activity& activity_;
  /// For each width from 1 to 16 bytes that occurs, the events at each multiple of it.
  std::array<std::vector<Events>, 5> aligned_;
  Events wild_;  ///< those with an access that did not take place
};

}  // namespace smemlab::replay
