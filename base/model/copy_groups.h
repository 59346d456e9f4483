#pragma once

#include <array>
#include <deque>

#include "model/lanes.h"

namespace smemlab::model {

/// One warp's asynchronous copies that no wait has covered yet. Each lane counts its own groups.
template <typename Copy>
class CopyGroups {
 public:
  void clear() {
    open_.clear();
    commits_ = {};
  }

  Copy& add(LaneMask lanes) { return open_.emplace_back(lanes, commits_).copy; }

  void commit(LaneMask lanes) {
    for_each_lane(lanes, [&](unsigned lane) { ++commits_[lane]; });
  }

  /// Calls `complete(Copy&, LaneMask)` for the copies that the lanes have committed, but for their
  /// latest `open_groups` groups.
  template <typename Complete>
  void wait(LaneMask lanes, unsigned open_groups, Complete&& complete) {
    take(lanes, complete, [&](const Open& each, unsigned lane) {
      return commits_[lane] - each.groups[lane] > open_groups;
    });
  }

  /// The same for all of the lanes' copies, committed or not.
  template <typename Complete>
  void take_all(LaneMask lanes, Complete&& complete) {
    take(lanes, complete, [](const Open& /*each*/, unsigned /*lane*/) { return true; });
  }

 private:
  struct Open {
    Open(LaneMask its_lanes, const std::array<std::uint32_t, warp_size>& its_groups)
        : lanes(its_lanes), groups(its_groups) {}

    LaneMask lanes;
    std::array<std::uint32_t, warp_size> groups;
    Copy copy{};
  };

  void take(LaneMask lanes, auto& complete, auto is_due) {
    for (Open& each : open_) {
      LaneMask due = 0;
      for_each_lane(each.lanes & lanes,
                    [&](unsigned lane) { due |= is_due(each, lane) ? lane_bit(lane) : 0; });
      each.lanes &= ~due;
      if (due != 0) complete(each.copy, due);
    }
    std::erase_if(open_, [](const Open& each) { return each.lanes == 0; });
  }

  std::deque<Open> open_;
  std::array<std::uint32_t, warp_size> commits_{};
};

}  // namespace smemlab::model
