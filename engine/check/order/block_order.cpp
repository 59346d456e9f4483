#include "check/order/block_order.h"

// Barriers and `__syncwarp`. What fences, flags and named barriers add is in `passing_on.cpp`.
namespace smemlab::check {

void BlockOrder::begin_block(const model::Launch& launch, std::uint64_t block, Releases* releases) {
  block_ = block;
  floor_ = last_release_ = 0;
  has_acquired_ = threads_differ_ = false;
  releases_ = releases;
  const std::uint64_t threads = launch.block.count();
  const unsigned warps = (threads + model::warp_size - 1) / model::warp_size;
  for (unsigned warp = 0; warp < warps_.size(); ++warp) {
    warps_[warp].reset(warp < warps ? launched_lanes(threads, warp) : 0);
  }
  if (releases == nullptr) return;
  threads_.resize(warps * model::warp_size);
  usual_ = {};
  unusual_warps_ = 0;
  early_lanes_ = exchanging_lanes_ = {};
  exchanged_ = {};
  released_ = {};
  search_ = {};
  channel_ = {0, nullptr};
  last_clock_ = decltype(last_clock_)();
  barriers_ = {};
  signals_ = {};
}

void BlockOrder::observe_meeting(const model::Event& event, model::Position position) {
  if (event.kind == model::EventKind::release) floor_ = position;
  if (event.kind == model::EventKind::warp_sync) warps_[event.warp].sync(event.lanes, position);
  if (event.kind == model::EventKind::exit) {
    warps_[event.warp].exit(event.lanes);
    if (releases_ != nullptr) count_signal(event.warp);
  }
}

unsigned BlockOrder::live_threads() const {
  unsigned count = 0;
  for (const WarpOrder& order : warps_) count += lane_count(order.live());
  return count;
}

Manner BlockOrder::strong_manner(const model::Event& access) const {
  const bool writes = access.kind != model::EventKind::load;
  bool releases = writes && access.semantics.releases();
  if (writes && releases_ != nullptr) {
    const Thread& thread =
        has_lane(unusual_warps_, access.warp)
            ? threads_[(access.warp * model::warp_size) + lowest_lane(access.lanes)]
            : usual_;
    releases |= thread.fence[own_block].before != 0 || thread.fenced_by_others[own_block] != 0;
  }
  if (access.semantics.order == model::MemoryOrder::is_volatile) {
    return {access.kind, !writes ? Strength::poll : releases ? Strength::flag : Strength::plain};
  }
  return {access.kind, releases ? Strength::atomic_release : Strength::atomic,
          access.semantics.scope < model::MemoryScope::device};
}

LaneMask BlockOrder::not_acquired(unsigned warp, LaneMask lanes, const Stamp& earlier) {
  const bool same_warp = earlier.block == block_ && earlier.warp == warp;
  std::pair<Node, LaneMask> asked;
  bool held = false;
  for_each_lane(lanes, [&](unsigned lane) {
    Stamp open = earlier;
    if (same_warp) open.lanes &= ~warps_[warp].preceding(lane_bit(lane), earlier.position);
    Thread& thread = threads_of(warp)[lane];
    const std::pair question(known_to(thread), open.lanes);
    if (std::exchange(asked, question) != question) {
      held = question.first != 0 && releases_->holds(question.first, open, search_);
    }
    const Node seen = reads_volatile_ && !held ? settle(thread.seen_by_atomics) : 0;
    if (held || (seen != 0 && releases_->holds(seen, open, search_))) lanes &= ~lane_bit(lane);
  });
  return lanes;
}

}  // namespace smemlab::check
