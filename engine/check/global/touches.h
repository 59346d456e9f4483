#pragma once

#include "check/occurrences.h"

namespace smemlab::check {

/// The lanes of one access that go to one segment: all to one element, or to a row of them.
struct Touch {
  Region* region = nullptr;
  std::uint64_t segment = 0;  ///< its address
  ByteMask bytes = 0;
  LaneMap map;

  [[nodiscard]] unsigned first_byte() const { return std::countr_zero(bytes); }
  /// The lanes that touch any of `some` bytes.
  [[nodiscard]] LaneMask lanes_at(ByteMask some) const;
};

inline constexpr unsigned sector_size = 32;

/// What a warp's access moves, and how much of that it uses.
struct Traffic {
  unsigned sectors = 0;
  unsigned bytes = 0;
};

Traffic traffic_of(std::span<const Touch> touches);

/// One access to global memory, as the checks see it.
struct GlobalAccess {
  const model::Event& event;
  model::Position position;
  LineId line;
  std::span<const Touch> touches;  ///< of the lanes that stay within an allocation
  const std::uint8_t* values;      ///< of a store, if they are known
  Traffic traffic;

  /// The part of the lowest lane that touches a byte, or of the lowest of those among `lanes`.
  [[nodiscard]] Part part(const Touch& touch, unsigned byte, LaneMask lanes = all_lanes) const;
  [[nodiscard]] const std::uint8_t* value_of(unsigned lane) const {
    return values + (lane_count(event.lanes & (lane_bit(lane) - 1)) * event.width);
  }
};

/// Sorts the lanes of global accesses into touches and strays.
class TouchFinder {
 public:
  void begin_block() { recent_ = {}; }

  /// Valid until the next call, like `strays`.
  GlobalAccess find(const model::Activity& activity, const model::Event& event,
                    model::Position position, LineId line, const LaunchFacts& facts);
  /// The lanes of the last access that were misaligned, or in no allocation.
  [[nodiscard]] std::span<const model::StrayAccess> strays() const { return strays_; }

  /// Whether that instruction went on from one allocation to another, on an engine that keeps them
  /// only a guard apart.
  [[nodiscard]] bool changed_region() const { return changed_region_; }

 private:
  bool find_rows(const model::Event& event, std::uint64_t first, model::Pattern pattern,
                 Region& region);
  void add_lane(const GlobalAccess& access, Region& region, std::uint64_t address, unsigned lane);
  void add_stray(const GlobalAccess& access, const Region* region, std::uint64_t address,
                 unsigned lane, const LaunchFacts& facts);

  struct Recent {
    Region* region = nullptr;
    model::Id site = model::no_id;
    model::CallPath path = 0;
  };

  std::array<Recent, 32> recent_{};  ///< by site
  bool changed_region_ = false;
  std::array<Touch, model::warp_size> touches_;
  unsigned count_ = 0;
  model::WarpAddresses room_;
  std::vector<model::StrayAccess> strays_;
};

}  // namespace smemlab::check
