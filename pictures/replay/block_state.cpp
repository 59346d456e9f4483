#include "replay/block_state.h"

#include <algorithm>
#include <bit>
#include <cstring>

namespace smemlab::replay {

using model::LaneMask;
using model::Position;

namespace {

void restore(std::vector<std::uint8_t>& bytes, const model::Snapshot& snapshot) {
  std::copy_n(snapshot.bytes.begin(), std::min(bytes.size(), snapshot.bytes.size()), bytes.begin());
}

struct Target {
  std::span<std::uint8_t> bytes;
  std::span<Usage> usage;
  unsigned granule_shift = 0;
};

[[gnu::always_inline]] inline void apply_access(const model::Activity& activity, Position index,
                                                LaneMask lanes, Target target, unsigned width) {
  const model::Event event = activity.events[index];  // a copy, which no store can change
  const model::MemoryAddress* address = activity.addresses.data() + event.first_address;
  const std::size_t value_size = event.value_size();
  const std::uint8_t* values_end = activity.values.data() + event.first_value;
  for (LaneMask rest = event.lanes; rest != 0; rest &= rest - 1) {
    const auto lane = lowest_lane(rest);
    const std::int64_t offset = address++->offset();
    values_end += value_size;
    if (!has_lane(lanes, lane) || !model::takes_place(offset, width, target.bytes.size())) continue;
    for (Usage& usage :
         target.usage.subspan(offset >> target.granule_shift, width >> target.granule_shift)) {
      if (event.reads()) ++usage.reads;
      if (!event.writes()) continue;
      ++usage.writes;
      usage.written_at = static_cast<std::uint32_t>(index + 1);
      usage.writer = static_cast<std::uint16_t>((event.warp * model::warp_size) + lane);
    }
    if (event.writes() && event.has_values)
      std::memcpy(&target.bytes[offset], values_end - width, width);
  }
}

}  // namespace

BlockState::BlockState(const model::Block& block, std::uint32_t shared_bytes) : block_(block) {
  const model::Activity& activity = block.activity;
  unsigned widths = 16;
  for (const model::Event& event : activity.events) widths |= event.width;
  granule_shift_ = static_cast<unsigned>(std::countr_zero(widths));
  now_.bytes.resize(shared_bytes);
  now_.usage.resize((shared_bytes >> granule_shift_) + 1);
  if (!activity.snapshots.empty() && activity.snapshots.front().position == 0) {
    restore(now_.bytes, activity.snapshots.front());
  }
  checkpoints_ = std::make_shared<std::vector<Contents>>(1, now_);
}

void BlockState::save_checkpoints() {
  constexpr std::size_t most_checkpoints = 1024;
  constexpr Position least_interval = 64;
  const model::Activity& activity = block_.activity;
  const std::size_t size = now_.bytes.size() + (now_.usage.size() * sizeof(Usage));
  const std::size_t count = std::min(activity.bytes() / size, most_checkpoints) + 1;
  const Position interval = std::max(least_interval, (activity.end() / count) + 1);
  std::vector<Contents> saved;
  for (Position position = 0; position <= activity.end(); position += interval) {
    seek({position});
    saved.push_back(now_);
  }
  interval_ = interval;
  checkpoints_ = std::make_shared<std::vector<Contents>>(std::move(saved));
}

void BlockState::seek(Point to) {
  const Position whole = to.position - (to.lane == Point::all_lanes ? 0 : 1);
  const std::size_t nearest = std::min<std::size_t>(whole / interval_, checkpoints_->size() - 1);
  const Point checkpoint{nearest * interval_};
  if (to < point_ || point_ < checkpoint) {
    now_ = (*checkpoints_)[nearest];
    point_ = checkpoint;
  }
  advance(to);
}

void BlockState::advance(Point to) {
  const auto& snapshots = block_.activity.snapshots;
  auto snapshot =
      std::ranges::lower_bound(snapshots, point_.position, {}, &model::Snapshot::position);
  auto faults = std::ranges::lower_bound(block_.faults, std::max<Position>(point_.position, 1) - 1,
                                         {}, &model::Fault::event);
  for (replayed_ = 0; point_ < to; ++replayed_) {
    const bool begun = point_.lane != Point::all_lanes;
    const Position position = point_.position + (begun ? 0 : 1);
    const LaneMask done = begun ? point_.lanes_done() : 0;
    point_ = position == to.position ? to : Point{position};
    const LaneMask lanes = point_.lanes_done() & ~done;
    apply(position - 1, lanes);
    for (; faults != block_.faults.end() && faults->event < position; ++faults) {
      if (faults->event == position - 1 && !faults->is_first_half()) mark(*faults, lanes);
    }
    if (point_.lane != Point::all_lanes) continue;
    for (; snapshot != snapshots.end() && snapshot->position <= position; ++snapshot) {
      if (snapshot->position == position) restore(now_.bytes, *snapshot);
    }
  }
}

void BlockState::apply(Position index, LaneMask lanes) {
  const model::Event& event = block_.activity.events[index];
  if (!event.is_shared_access()) return;
  const Target target{now_.bytes, now_.usage, granule_shift_};
  // A seek spends its time here, so the usual access gets a loop without inner loops or calls.
  if (event.width == 4 && granule_shift_ == 2) {
    apply_access(block_.activity, index, lanes, {target.bytes, target.usage, 2}, 4);
  } else {
    apply_access(block_.activity, index, lanes, target, event.width);
  }
}

void BlockState::mark(const model::Fault& fault, LaneMask lanes) {
  const model::Event& event = block_.activity.events[fault.event];
  if (!event.is_shared_access()) return;
  for (LaneMask rest = event.lanes & fault.lanes & lanes; rest != 0; rest &= rest - 1) {
    const int rank = std::popcount(event.lanes & ~rest & (rest - 1));
    const std::int64_t offset = block_.activity.addresses[event.first_address + rank].offset();
    const auto [first, last] = granules({offset, event.width});
    for (std::size_t i = first; i < last; ++i) now_.usage[i].faults |= bit_of(fault.kind);
  }
}

std::pair<std::size_t, std::size_t> BlockState::granules(ByteRange range) const {
  const std::int64_t first = std::max<std::int64_t>(range.offset, 0);
  const std::int64_t end = std::min<std::int64_t>(range.end(), std::ssize(now_.bytes));
  if (first >= end) return {};
  return {first >> granule_shift_, ((end - 1) >> granule_shift_) + 1};
}

std::span<const std::uint8_t> BlockState::bytes(ByteRange range) const {
  if (range.offset < 0 || range.end() > std::ssize(now_.bytes)) return {};
  return bytes().subspan(range.offset, range.size);
}

Usage BlockState::usage(ByteRange range) const {
  const auto [first, last] = granules(range);
  if (last == first + 1) return now_.usage[first];
  Usage all;
  for (const Usage& part : std::span(now_.usage).subspan(first, last - first)) {
    all.writes = std::max(all.writes, part.writes);
    all.reads = std::max(all.reads, part.reads);
    all.faults |= part.faults;
    if (part.written_at <= all.written_at) continue;
    all.written_at = part.written_at;
    all.writer = part.writer;
  }
  return all;
}

std::span<const Usage> BlockState::usage_by(std::uint32_t size, ByteRange range) const {
  if (size != 1U << granule_shift_ || range.offset % size != 0 || bytes(range).empty()) return {};
  return std::span(now_.usage).subspan(range.offset / size, range.size / size);
}

bool BlockState::written(ByteRange range) const {
  const auto [first, last] = granules(range);
  if (bytes(range).empty()) return false;
  if (last == first + 1) return now_.usage[first].writes != 0;
  return std::ranges::all_of(std::span(now_.usage).subspan(first, last - first),
                             [](const Usage& part) { return part.writes != 0; });
}

}  // namespace smemlab::replay
