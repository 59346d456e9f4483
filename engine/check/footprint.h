#pragma once

#include <array>
#include <optional>
#include <vector>

#include "check/occurrences.h"
#include "model/banks.h"
#include "model/lanes.h"

namespace smemlab::check {

/// The lanes of one access, sorted into the faulty and the sound, and the sound ones by address.
/// The lanes of an atomic take turns, so each of those has a spot of its own.
struct Footprint {
  LaneMask outside = 0;
  LaneMask misaligned = 0;
  model::Id array = model::no_id;  ///< of every spot; `no_id` if they differ
  model::BankCost cost;
  std::uint32_t shift = 0;  ///< to add to each spot's offset, modulo 2^32
  unsigned count = 0;
  std::array<model::Spot, model::warp_size> spots;

  /// Calls `visit(Spot)` for each, by its lowest lane.
  template <typename Visit>
  void for_each_spot(Visit&& visit) const {
    const std::uint32_t moved = shift;
    for (const model::Spot& spot : std::span(spots).first(count)) {
      visit(model::Spot{spot.offset + moved, spot.lanes, spot.array});
    }
  }
};

/// Makes footprints. An instruction's addresses usually differ from its last ones by a constant, so
/// each instruction's last footprint is remembered and shifted.
class Footprints {
 public:
  void begin_block(const LaunchFacts& facts);

  /// Valid until the next call.
  const Footprint& of(const model::Activity& activity, const model::Event& event,
                      const LaunchFacts& facts) {
    Memo& memo = memos_[event.site % memos_.size()];
    if (!event.is_regular || shifted(activity, event) == nullptr)
      renew(memo, activity, event, facts);
    return memo.footprint;
  }

  /// The same for a regular access, if it is a remembered one shifted, and so sound. Else null.
  const Footprint* shifted(const model::Activity& activity, const model::Event& event) {
    Memo& memo = memos_[event.site % memos_.size()];
    const bool fits = memo.pattern == activity.pattern(event) &&
                      shift(memo, event, activity.addresses[event.first_address]);
    return fits ? &memo.footprint : nullptr;
  }

 private:
  struct Memo {
    model::Event event;                     ///< no lanes if the footprint can't be shifted
    Extent shifts;                          ///< that keep it within its array, both ends included
    std::optional<model::Pattern> pattern;  ///< of `addresses`, if it is known
    model::WarpAddresses addresses{};
    Footprint footprint;
  };

  /// For an access whose lanes lie as the memo's do, from `first`.
  static bool shift(Memo& memo, const model::Event& event, model::MemoryAddress first) {
    const std::int64_t by = first.offset() - memo.addresses[0].offset();
    memo.footprint.shift = static_cast<std::uint32_t>(by);
    // Whole words only: moving by less could change which lanes share a bank.
    return memo.event.lanes == event.lanes && memo.event.width == event.width &&
           memo.event.kind == event.kind && first.origin() == memo.addresses[0].origin() &&
           (by & ((event.width - 1) | 3)) == 0 && memo.shifts.holds(by, by);
  }
  void renew(Memo& memo, const model::Activity& activity, const model::Event& event,
             const LaunchFacts& facts);
  void build(Memo& memo, const model::Event& event, const model::MemoryAddress* addresses,
             const LaunchFacts& facts);
  void group(Footprint& footprint, unsigned width, std::uint32_t shared_bytes);

  std::array<Memo, 64> memos_;
  std::uint64_t launch_ = 0;  ///< of the memos
  model::WarpAddresses room_;
  std::vector<LaneMask> lanes_at_;  ///< by element; all zero between calls
};

/// One access, as the checks see it.
struct WarpAccess {
  const model::Activity& activity;
  const model::Event& event;
  model::Position position;
  LineId line;
  const Footprint& footprint;
  const LaunchFacts& facts;

  /// The index of a lane among the event's addresses and values.
  [[nodiscard]] unsigned rank(unsigned lane) const {
    return event.lanes == all_lanes ? lane : std::popcount(event.lanes & (lane_bit(lane) - 1));
  }
  [[nodiscard]] std::uint16_t thread(unsigned lane) const {
    return static_cast<std::uint16_t>((event.warp * model::warp_size) + lane);
  }
  [[nodiscard]] model::MemoryAddress address(unsigned lane) const {
    return facts.attributed(activity.address(event, rank(lane)));
  }
  [[nodiscard]] Part part(unsigned lane) const {
    return {position, address(lane), line, thread(lane), event.width, event.kind};
  }

  /// The declaration of the array that a lane goes through.
  [[nodiscard]] model::Id declaration(unsigned lane) const {
    return facts.program_index.declaration(address(lane).origin());
  }
};

}  // namespace smemlab::check
