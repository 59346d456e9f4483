#include "sim/run/draft.h"

#include <algorithm>
#include <bit>
#include <cstring>

namespace smemlab::sim {
namespace {

using trace::EventKind;

constexpr std::size_t most_draft_bytes = std::size_t{32} << 20;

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

Draft::Draft(std::size_t shared_bytes) : shared_(shared_bytes) {
  for (std::size_t start = 0; start < shared_bytes; start += line_size) {
    stale_.push_back(bytes_at(0, std::min(line_size, shared_bytes - start)));
  }
}

void Draft::touch_shared(EventKind kind, unsigned width, LaneMask lanes,
                         const Row<std::uint8_t*>& targets) {
  if (first_stale_ == stale_.size()) return;
  const std::uint8_t* const start = shared_.data();
  ByteMask* const stale = stale_.data();
  const auto for_each_offset = [&](auto visit) {
    for_each_lane(lanes, [&](unsigned lane) {
      if (targets[lane] != nullptr) visit(static_cast<std::size_t>(targets[lane] - start));
    });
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

Draft::Line& Draft::line_at(std::uint8_t* home) {
  const auto [entry, is_new] = lines_.try_emplace(home);
  Line& line = entry->second;
  if (is_new) {
    if (bytes() > most_draft_bytes) throw OutOfTurn{};
    line.home = home;
    std::memcpy(line.found.data(), home, line_size);
    line.now = line.found;
    in_order_.push_back(&line);
  }
  return line;
}

void Draft::redirect(EventKind kind, unsigned width, LaneMask lanes, Row<std::uint8_t*>& targets) {
  Line* line = nullptr;
  for_each_lane(lanes, [&](unsigned lane) {
    const std::size_t offset = offset_in_line(targets[lane]);
    std::uint8_t* const home = targets[lane] - offset;
    if (line == nullptr || line->home != home) line = &line_at(home);
    const ByteMask mask = bytes_at(offset, width);
    if ((line->updated & mask) != 0) throw OutOfTurn{};
    if (kind != EventKind::store) line->read |= mask & ~line->written;
    if (kind != EventKind::load) line->written |= mask;
    targets[lane] = &line->now[offset];
  });
}

void Draft::defer(const Update& update, unsigned width) {
  if (bytes() > most_draft_bytes) throw OutOfTurn{};
  const std::size_t offset = offset_in_line(update.bytes);
  line_at(update.bytes - offset).updated |= bytes_at(offset, width);
  updates_.push_back(update);
}

std::size_t Draft::bytes() const {
  return (in_order_.size() * sizeof(Line)) + (updates_.size() * sizeof(Update));
}

bool Draft::is_current() const {
  bool same = true;
  for (const Line* line : in_order_) {
    for_each_run(line->read, [&](int offset, int count) {
      same = same && std::memcmp(line->home + offset, &line->found[offset], count) == 0;
    });
  }
  return same;
}

void Draft::apply(std::span<std::uint8_t> shared) const {
  for (const Line* line : in_order_) {
    for_each_run(line->written, [&](int offset, int count) {
      std::memcpy(line->home + offset, &line->now[offset], count);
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
