#include "model/banks.h"

#include <algorithm>
#include <array>

#include "model/lanes.h"

// A wavefront carries one word from each bank. A warp's access is served in phases of as many lanes
// as one wavefront can satisfy, and lanes conflict only within a phase. The rules here reproduce
// the counts in tests/check/banks/.
namespace smemlab::model {
namespace {

/// Whether each lane shares its address with the lane `distance` (1 or 2) away, or that one is
/// idle.
bool paired(std::span<const Spot> spots, unsigned distance) {
  const LaneMask lower = distance == 1 ? 0x55555555 : 0x33333333;
  LaneMask active = 0;
  for (const Spot& spot : spots) active |= spot.lanes;
  return std::ranges::all_of(spots, [&](const Spot& spot) {
    const LaneMask partners =
        ((spot.lanes & lower) << distance) | ((spot.lanes >> distance) & lower);
    return (partners & active & ~spot.lanes) == 0;
  });
}

unsigned lanes_per_phase(std::span<const Spot> spots, EventKind kind, unsigned width) {
  if (width <= bank_width) return warp_size;
  const unsigned lanes = bank_count * bank_width / width;
  return kind == EventKind::load && (paired(spots, 1) || paired(spots, 2)) ? 2 * lanes : lanes;
}

/// Calls `serve(wavefront, lanes)` for the lanes of one phase, and returns how many it takes.
template <typename Serve>
unsigned serve_phase(std::span<const Spot> spots, LaneMask phase, EventKind kind, unsigned width,
                     Serve&& serve) {
  std::array<std::uint8_t, bank_count> queued{};
  std::array<std::uint8_t, warp_size> turns{};
  unsigned most = 0;
  for (std::size_t index = 0; index < spots.size(); ++index) {
    const LaneMask lanes = spots[index].lanes & phase;
    if (lanes == 0) continue;
    const std::uint32_t word = spots[index].offset / bank_width;
    std::uint8_t& queue = queued[word % bank_count];
    // Narrow accesses to one word share a wavefront.
    std::size_t same_word =
        width < bank_width && kind != EventKind::atomic && queue != 0 ? 0 : index;
    while (spots[same_word].offset / bank_width != word) ++same_word;
    turns[index] = same_word == index ? queue++ : turns[same_word];
    serve(turns[index], lanes);
    most = std::max<unsigned>(most, queue);
  }
  return most;
}

template <typename Serve>
BankCost serve_warp(std::span<const Spot> spots, EventKind kind, unsigned width, Serve&& serve) {
  const unsigned size = lanes_per_phase(spots, kind, width);
  BankCost cost;
  for (unsigned first = 0; first < warp_size; first += size) {
    const LaneMask phase = (all_lanes >> (warp_size - size)) << first;
    const unsigned taken =
        serve_phase(spots, phase, kind, width,
                    [&](unsigned turn, LaneMask lanes) { serve(cost.wavefronts + turn, lanes); });
    cost.wavefronts += taken;
    if (taken > 1) cost.conflicts += taken - 1;
  }
  return cost;
}

}  // namespace

BankCost bank_cost(std::span<const Spot> spots, EventKind kind, unsigned width) {
  if (width != bank_width || spots.empty()) {
    return serve_warp(spots, kind, width, [](unsigned, LaneMask) {});
  }
  std::array<std::uint8_t, bank_count> queued{};
  for (const Spot& spot : spots) ++queued[bank_of(spot.offset)];
  std::uint8_t most = 0;
  for (const std::uint8_t queue : queued) most = std::max(most, queue);
  return {most, most - 1U};
}

Wavefronts wavefronts(const Activity& activity, const Event& event, std::uint32_t shared_bytes) {
  Wavefronts result;
  if (!event.is_shared_access()) return result;
  std::vector<Spot> spots;
  activity.for_each_access(event, [&](const Access& access) {
    if (!takes_place(access.address.offset(), event.width, shared_bytes)) return;
    const auto offset = static_cast<std::uint32_t>(access.address.offset());
    auto spot = std::ranges::find(spots, offset, &Spot::offset);
    if (spot == spots.end() || event.kind == EventKind::atomic) {
      spot = spots.insert(spots.end(), {offset});
    }
    spot->lanes |= lane_bit(access.thread % warp_size);
  });
  result.conflicts = serve_warp(spots, event.kind, event.width, [&](unsigned turn, LaneMask lanes) {
                       if (turn >= result.lanes.size()) result.lanes.resize(turn + 1);
                       result.lanes[turn] |= lanes;
                     }).conflicts;
  return result;
}

}  // namespace smemlab::model
