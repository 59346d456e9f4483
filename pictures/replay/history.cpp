#include "replay/history.h"

#include <algorithm>

namespace smemlab::replay {
namespace {

/// The bytes of a cell at a block's start or end; empty if they were not recorded.
std::span<const std::uint8_t> contents(const model::Activity& activity, bool at_end,
                                       ByteRange cell) {
  if (activity.snapshots.empty()) return {};
  const model::Snapshot& snapshot = at_end ? activity.snapshots.back() : activity.snapshots.front();
  if (snapshot.position != (at_end ? activity.end() : 0) || cell.offset < 0 ||
      cell.end() > std::ssize(snapshot.bytes)) {
    return {};
  }
  return std::span(snapshot.bytes).subspan(cell.offset, cell.size);
}

bool directly_follows(const model::Trace& trace, const model::Block& earlier,
                      const model::Block& later) {
  if (earlier.launch == later.launch) return earlier.index + 1 == later.index;
  return earlier.launch + 1 == later.launch && later.index == 0 &&
         earlier.index + 1 == trace.launch(earlier.launch)->grid.count();
}

/// The block's last store to a cell that took place.
std::optional<StaleSource> last_store(const model::Trace& trace, const model::Block& block,
                                      ByteRange cell) {
  const std::uint32_t shared_bytes = trace.launch(block.launch)->shared_bytes;
  for (model::Position index = block.activity.end(); index-- > 0;) {
    const model::Event& event = block.activity.events[index];
    if (!event.writes()) continue;
    const Touch touch = touch_of(block, index, cell);
    const std::int64_t offset = touch.access.address.offset();
    if (touch.lanes == 0 || !model::takes_place(offset, event.width, shared_bytes)) continue;
    return StaleSource{.moment = {block.launch, block.index, index + 1},
                       .thread = touch.access.thread,
                       .location = trace.program.locate(event.site, event.path)};
  }
  return std::nullopt;
}

}  // namespace

Touch touch_of(const model::Block& block, model::Position event, ByteRange cell) {
  const model::Event& instruction = block.activity.events[event];
  Touch touch;
  block.activity.for_each_access(instruction, [&](const model::Access& access) {
    if (!cell.overlaps({access.address.offset(), instruction.width})) return;
    touch.lanes |= model::LaneMask{1} << (access.thread % model::warp_size);
    touch.access = access;
    touch.faults |= faults_of(block, event, access.thread);
  });
  return touch;
}

std::optional<StaleSource> stale_source(const model::Trace& trace, const model::Block& block,
                                        ByteRange cell) {
  const auto stale = contents(block.activity, false, cell);
  if (stale.empty()) return std::nullopt;
  bool certain = true;
  for (const model::Block* earlier = &block; earlier != trace.blocks.data();) {
    --earlier;
    certain = certain && directly_follows(trace, *earlier, earlier[1]);
    if (earlier->processor != block.processor) continue;
    const auto left = contents(earlier->activity, true, cell);
    if (!std::ranges::equal(left, stale)) {
      if (certain && !left.empty()) break;
      certain = false;
      continue;
    }
    if (auto source = last_store(trace, *earlier, cell)) {
      source->certain = certain;
      return source;
    }
  }
  return std::nullopt;
}

}  // namespace smemlab::replay
