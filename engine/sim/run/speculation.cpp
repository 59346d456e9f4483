#include "sim/run/speculation.h"

#include <algorithm>
#include <bit>
#include <cstring>

namespace smemlab::sim {
namespace {

using model::EventKind;

constexpr std::size_t most_speculation_bytes = std::size_t{32} << 20;

constexpr std::uint64_t bytes_at(std::size_t offset, std::size_t count) {
  return ~std::uint64_t{0} >> (Memory::line_size - count) << (offset % Memory::line_size);
}

std::size_t offset_in_line(const std::uint8_t* bytes) {
  return reinterpret_cast<std::uintptr_t>(bytes) % Memory::line_size;
}

/// Calls `visit(offset, count)` for each run of neighbouring bytes in a line.
template <typename Visit>
void for_each_run(std::uint64_t mask, Visit visit) {
  while (mask != 0) {
    const int offset = std::countr_zero(mask);
    const int count = std::countr_one(mask >> offset);
    visit(offset, count);
    mask &= ~bytes_at(offset, count);
  }
}

}  // namespace

void Speculation::begin(std::size_t shared_bytes) {
  lines_.clear();
  updates_.clear();
  std::ranges::fill(table_, 0);
  shared_.resize(shared_bytes);
  stale_.clear();
  first_stale_ = 0;
  for (std::size_t start = 0; start < shared_bytes; start += line_size) {
    stale_.push_back(bytes_at(0, std::min(line_size, shared_bytes - start)));
  }
}

template <typename Offset>
void Speculation::touch_offsets(EventKind kind, unsigned width, LaneMask lanes, Offset offset_of) {
  ByteMask* const stale = stale_.data();
  const auto for_each_offset = [&](auto visit) {
    for_each_lane(lanes, [&](unsigned lane) { visit(static_cast<std::size_t>(offset_of(lane))); });
  };
  if (kind == EventKind::store) {
    for_each_offset([&](std::size_t at) { stale[at / line_size] &= ~bytes_at(at, width); });
    while (first_stale_ < stale_.size() && stale[first_stale_] == 0) ++first_stale_;
    return;
  }
  ByteMask seen = 0;
  for_each_offset([&](std::size_t at) { seen |= stale[at / line_size] >> (at % line_size); });
  if ((seen & bytes_at(0, width)) != 0) throw OutOfTurn{};
}

void Speculation::touch_shared(EventKind kind, unsigned width, LaneMask lanes,
                               const Row<std::uint8_t*>& targets) {
  if (has_written_all_shared()) return;
  for_each_lane(lanes, [&](unsigned lane) {
    if (targets[lane] == nullptr) lanes &= ~lane_bit(lane);
  });
  touch_offsets(kind, width, lanes, [&](unsigned lane) { return targets[lane] - shared_.data(); });
}

void Speculation::touch_shared(EventKind kind, unsigned width, std::size_t first,
                               model::Pattern pattern) {
  const auto [low, high] = pattern.range();
  const auto lines =
      std::span(stale_).first(((first + high) / line_size) + 1).subspan((first + low) / line_size);
  if (lines.size() <= warp_size &&
      std::ranges::all_of(lines, [](ByteMask stale) { return stale == 0; }))
    return;
  touch_offsets(kind, width, all_lanes, [&](unsigned lane) { return first + pattern.at(lane); });
}

std::uint32_t& Speculation::entry_for(const std::uint8_t* home) {
  constexpr std::uint64_t golden_ratio = 0x9E3779B97F4A7C15;
  const std::size_t last = table_.size() - 1;
  std::size_t at =
      (reinterpret_cast<std::uintptr_t>(home) / line_size * golden_ratio) >> std::countl_zero(last);
  while (table_[at] != 0 && lines_[table_[at] - 1].home != home) at = (at + 1) & last;
  return table_[at];
}

Speculation::Line& Speculation::line_at(std::uint8_t* home) {
  if (4 * lines_.size() >= table_.size()) {
    lines_.reserve((most_speculation_bytes / sizeof(Line)) + 1);
    table_.assign(std::max<std::size_t>(2 * table_.size(), 1024), 0);
    for (std::uint32_t index = 0; index < lines_.size(); ++index) {
      entry_for(lines_[index].home) = index + 1;
    }
  }
  std::uint32_t& entry = entry_for(home);
  if (entry == 0) {
    if (bytes() > most_speculation_bytes) throw OutOfTurn{};
    Line& line = lines_.emplace_back();
    line.home = home;
    std::memcpy(line.found.data(), home, line_size);
    line.now = line.found;
    entry = lines_.size();
  }
  return lines_[entry - 1];
}

void Speculation::redirect(EventKind kind, unsigned width, LaneMask lanes,
                           Row<std::uint8_t*>& targets) {
  while (lanes != 0) {
    std::uint8_t* const first = targets[lowest_lane(lanes)];
    std::uint8_t* const home = first - offset_in_line(first);
    Line& line = line_at(home);
    ByteMask mask = 0;
    for (; lanes != 0; lanes &= lanes - 1) {
      std::uint8_t*& target = targets[lowest_lane(lanes)];
      const std::size_t offset = offset_in_line(target);
      if (target - offset != home) break;
      mask |= bytes_at(offset, width);
      target = &line.now[offset];
    }
    if ((line.updated & mask) != 0) throw OutOfTurn{};
    if (kind != EventKind::store) line.read |= mask & ~line.written;
    if (kind != EventKind::load) line.written |= mask;
  }
}

void Speculation::defer(const Update& update, unsigned width) {
  if (bytes() > most_speculation_bytes) throw OutOfTurn{};
  const std::size_t offset = offset_in_line(update.bytes);
  line_at(update.bytes - offset).updated |= bytes_at(offset, width);
  updates_.push_back(update);
}

std::size_t Speculation::bytes() const {
  return (lines_.size() * sizeof(Line)) + (updates_.size() * sizeof(Update));
}

bool Speculation::is_current() const {
  bool same = true;
  for (const Line& line : lines_) {
    for_each_run(line.read, [&](int offset, int count) {
      same = same && std::memcmp(line.home + offset, &line.found[offset], count) == 0;
    });
  }
  return same;
}

void Speculation::apply(std::span<std::uint8_t> shared) const {
  for (const Line& line : lines_) {
    for_each_run(line.written, [&](int offset, int count) {
      std::memcpy(line.home + offset, &line.now[offset], count);
    });
  }
  for (const Update& update : updates_) update.apply(update);
  for (std::size_t start = 0; start < shared.size(); start += line_size) {
    const ByteMask all = bytes_at(0, std::min(line_size, shared.size() - start));
    for_each_run(all & ~stale_[start / line_size], [&](int offset, int count) {
      std::memcpy(&shared[start + offset], &shared_[start + offset], count);
    });
  }
}

}  // namespace smemlab::sim
