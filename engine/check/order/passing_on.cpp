// How threads pass on what they know: through fences and flags, and wherever they meet.
#include "check/order/block_order.h"

namespace smemlab::check {
namespace {

using model::EventKind;
using model::warp_size;

/// Sets a shared address apart from a global one.
constexpr std::uint64_t in_shared_memory = std::uint64_t{1} << 63;
constexpr model::Position no_position = ~model::Position{0};

/// A volatile access has no scope, and reaches as far as the fence beside it.
bool reaches_all_blocks(model::Semantics said) {
  return said.scope == model::MemoryScope::none || said.scope >= model::MemoryScope::device;
}

}  // namespace

std::span<BlockOrder::Thread> BlockOrder::threads_of(unsigned warp) {
  const std::span threads = std::span(threads_).subspan(warp * warp_size, warp_size);
  if (!has_lane(unusual_warps_, warp)) std::ranges::fill(threads, usual_);
  unusual_warps_ |= lane_bit(warp);
  return threads;
}

BlockOrder::Node BlockOrder::settle(Gathered& set) {
  set.settled = releases_->join(set.settled, std::exchange(set.latest, 0));
  return set.settled;
}

void BlockOrder::gather(Gathered& set, std::uint64_t address, Node more) {
  if (more == 0) return;
  if (std::exchange(set.address, address) != address) settle(set);
  set.latest = more;
  threads_differ_ = true;
}

BlockOrder::Node BlockOrder::known_to(Thread& thread) {
  Gathered& all = thread.known[own_block];
  all.settled = releases_->join(settle(all), settle(thread.known[all_blocks]));
  thread.known[all_blocks].settled = 0;
  return all.settled;
}

BlockOrder::Node BlockOrder::node_of(const Fence& fence, unsigned warp, LaneMask lanes, Node other,
                                     model::Position also) {
  return releases_->add(
      {block_, fence.floor, fence.before, also, lanes, static_cast<std::uint8_t>(warp)},
      fence.known, other, now_);
}

/// All that happens before what the thread does now.
BlockOrder::Fence BlockOrder::fence_of(unsigned thread) {
  const unsigned warp = thread / warp_size;
  Node known = known_to(thread_at(thread));
  if (!warps_[warp].synced_since(floor_)) return {known, floor_, now_ + 1};

  auto& [clock, synced] = last_clock_;
  if (const auto own = warps_[warp].clock_of(thread % warp_size);
      own != clock || warp != last_clock_warp_) {
    clock = own;
    synced = 0;
    last_clock_warp_ = warp;
    std::map<model::Position, LaneMask> lanes_at;
    for (unsigned lane = 0; lane < warp_size; ++lane) lanes_at[clock[lane]] |= lane_bit(lane);
    for (const auto& [before, lanes] : lanes_at) {
      if (before > floor_) synced = node_of({.before = before}, warp, lanes, synced, no_position);
    }
  }
  known = thread_at(thread).known[own_block].settled = releases_->join(known, synced);
  return {known, floor_, now_ + 1};
}

void BlockOrder::pass_on(const model::Event& event, model::Position position,
                         const model::MemoryAddress* addresses) {
  now_ = position;
  reads_volatile_ =
      event.kind == EventKind::load && event.semantics.order == model::MemoryOrder::is_volatile;
  for_each_lane(early_lanes_[event.warp] & event.lanes, [&](unsigned lane) {
    Thread& thread = threads_of(event.warp)[lane];
    acquire(thread, thread.early_address, thread.early);
  });
  early_lanes_[event.warp] &= ~event.lanes;
  if (has_acquired_ || event.kind == EventKind::exchange) exchange(event);

  if (event.is_access() && event.semantics.order != model::MemoryOrder::weak)
    access(event, addresses);
  if (event.kind == EventKind::fence) fence(event);
  if (event.kind == EventKind::signal) signal(event);
  if (event.kind == EventKind::warp_sync && threads_differ_) meet_in_warp(event.warp, event.lanes);
  if (event.kind == EventKind::release && std::exchange(threads_differ_, false)) meet_in_block();
}

void BlockOrder::access(const model::Event& event, const model::MemoryAddress* addresses) {
  model::Semantics said = event.semantics;
  // The guide's last-block reduction has no fence after its counter.
  const bool counts =
      event.kind == EventKind::atomic && said.operation() == model::Operation::count;
  if (counts && !said.acquires())
    said.order = said.releases() ? model::MemoryOrder::acq_rel : model::MemoryOrder::acquire;
  for_each_lane(event.lanes, [&](unsigned lane) {
    const unsigned index = (event.warp * warp_size) + lane;
    const std::uint64_t address =
        addresses++->global() | (event.is_shared_access() ? in_shared_memory : 0);
    if (event.kind != EventKind::store) acquire(thread_at(index), address, said);
    if (event.kind != EventKind::load) release(index, address, said);
    thread_at(index).early_address = address;
    thread_at(index).early = said;
  });
  if (said.early) early_lanes_[event.warp] |= event.lanes;
}

/// Leaves `channel_` at that address.
BlockOrder::Node BlockOrder::released_widely(std::uint64_t address) {
  if (channel_.first != address || channel_.second == nullptr)
    channel_ = {address, releases_->find_channel(address)};
  return channel_.second == nullptr ? 0 : channel_.second->load();
}

void BlockOrder::acquire(Thread& thread, std::uint64_t address, model::Semantics said) {
  const auto near = released_.find(address);
  const bool wide = (address & in_shared_memory) == 0 && reaches_all_blocks(said);
  const std::array<Node, 2> found{near == released_.end() ? 0 : near->second,
                                  wide ? released_widely(address) : 0};
  for (const Reach reach : {own_block, all_blocks}) {
    gather((said.acquires() ? thread.known : thread.seen)[reach], address, found[reach]);
    has_acquired_ |= said.acquires() && found[reach] != 0;
  }
  if (said.acquires() || said.order == model::MemoryOrder::is_volatile) return;
  const Node seen = found[all_blocks] == 0  ? found[own_block]
                    : found[own_block] == 0 ? found[all_blocks]
                                            : releases_->join(found[own_block], found[all_blocks]);
  gather(thread.seen_by_atomics, address, seen);
  has_acquired_ |= seen != 0;
}

void BlockOrder::release(unsigned thread, std::uint64_t address, model::Semantics said) {
  Thread& state = thread_at(thread);
  // A thread that spins on a lock has nothing new to release.
  const bool swaps = said.operation() == model::Operation::compare_and_swap ||
                     said.operation() == model::Operation::exchange;
  if (swaps && !said.releases() && std::exchange(state.swapped, address) == address) return;

  const bool wide = (address & in_shared_memory) == 0 && reaches_all_blocks(said);
  for (const Reach reach : {own_block, all_blocks}) {
    if (reach == all_blocks && !wide) break;
    const Fence fence = said.releases() ? fence_of(thread) : state.fence[reach];
    if (fence.before == 0 && state.fenced_by_others[reach] == 0) break;
    const Node earlier = reach == own_block ? released_[address] : released_widely(address);
    const Node node = node_of(fence, thread / warp_size, lane_bit(thread % warp_size),
                              releases_->join(earlier, state.fenced_by_others[reach]), now_);
    if (reach == own_block) {
      released_[address] = node;
    } else {
      if (channel_.second == nullptr) channel_.second = &releases_->open_channel(address);
      releases_->release_to(*channel_.second, node);
    }
    last_release_ = now_ + 1;
  }
}

void BlockOrder::fence(const model::Event& event) {
  const unsigned reaches = reaches_all_blocks(event.semantics) ? 2 : 1;
  for_each_lane(event.lanes, [&](unsigned lane) {
    const unsigned index = (event.warp * warp_size) + lane;
    Thread& thread = thread_at(index);
    for (unsigned reach = 0; reach < reaches && event.semantics.acquires(); ++reach) {
      const Node seen = settle(thread.seen[reach]);
      thread.known[reach].settled = releases_->join(thread.known[reach].settled, seen);
      thread.seen[reach] = {};
      has_acquired_ |= seen != 0;
    }
    if (!event.semantics.releases()) return;
    std::fill_n(thread.fence.begin(), reaches, fence_of(index));
    thread.swapped = 0;
  });
  threads_differ_ = true;
  last_release_ = now_ + 1;
}

/// Threads that meet share all that they have. So one of them may fence, and another set the flag.
/// `last` has what was taken last, since most threads have what their neighbour has.
void BlockOrder::share(std::span<Thread> threads, unsigned warp, LaneMask lanes, Thread& all,
                       Thread& last) {
  const auto take = [&](Node& into, Node& taken, Node more) {
    if (std::exchange(taken, more) != more) into = releases_->join(into, more);
  };
  for_each_lane(lanes, [&](unsigned lane) {
    Thread& thread = threads[lane];
    take(all.known[own_block].settled, last.known[own_block].settled, known_to(thread));
    take(all.seen_by_atomics.settled, last.seen_by_atomics.settled, settle(thread.seen_by_atomics));
    for (const Reach reach : {own_block, all_blocks}) {
      take(all.seen[reach].settled, last.seen[reach].settled, settle(thread.seen[reach]));
      take(all.fenced_by_others[reach], last.fenced_by_others[reach],
           thread.fenced_by_others[reach]);
      const Fence fence = thread.fence[reach];
      if (fence.before == 0) continue;
      LaneMask alike = 0;
      for_each_lane(lanes, [&](unsigned other) {
        if (threads[other].fence[reach] != fence) return;
        alike |= lane_bit(other);
        threads[other].fence[reach] = {};
      });
      all.fenced_by_others[reach] =
          node_of(fence, warp, alike, all.fenced_by_others[reach], no_position);
    }
  });
}

void BlockOrder::meet_in_warp(unsigned warp, LaneMask lanes) {
  Thread all;
  Thread last;
  const std::span threads = threads_of(warp);
  share(threads, warp, lanes, all, last);
  for_each_lane(lanes, [&](unsigned lane) { threads[lane] = all; });
}

/// `usual_` has no fence of its own, so its lane and warp don't matter.
void BlockOrder::meet_in_block() {
  Thread all;
  Thread last;
  if (std::popcount(unusual_warps_) * warp_size < threads_.size())
    share({&usual_, 1}, 0, 1, all, last);
  for_each_lane(unusual_warps_,
                [&](unsigned warp) { share(threads_of(warp), warp, all_lanes, all, last); });
  usual_ = all;
  unusual_warps_ = 0;
}

/// A shuffle or a vote orders none of its lanes' own accesses, but passes on what one of them has
/// acquired. Cooperative groups rely on that: one lane waits, and shuffles the news to the others.
void BlockOrder::exchange(const model::Event& event) {
  Node& exchanged = exchanged_[event.warp];
  LaneMask& waiting = exchanging_lanes_[event.warp];
  learn(event.warp, exchanged == 0 ? 0 : waiting & event.lanes, exchanged);
  waiting &= ~event.lanes;
  if (waiting == 0) exchanged = 0;
  if (event.kind != EventKind::exchange) return;
  waiting |= event.lanes;
  Node last = 0;
  for_each_lane(has_acquired_ ? event.lanes : 0, [&](unsigned lane) {
    if (const Node own = known_to(threads_of(event.warp)[lane]); std::exchange(last, own) != own)
      exchanged = releases_->join(exchanged, own);
  });
}

void BlockOrder::learn(unsigned warp, LaneMask lanes, Node more) {
  Node had = 0;
  Node has = more;
  for_each_lane(lanes, [&](unsigned lane) {
    Thread& thread = threads_of(warp)[lane];
    if (const Node own = known_to(thread); std::exchange(had, own) != own)
      has = releases_->join(own, more);
    thread.known[own_block].settled = has;
    threads_differ_ = true;
  });
}

void BlockOrder::signal(const model::Event& event) {
  Node& arrived = barriers_[event.semantics.number].arrived;
  for (LaneMask rest = event.lanes; rest != 0;) {
    const auto fence_in = [&](unsigned lane) { return fence_of((event.warp * warp_size) + lane); };
    const Fence fence = fence_in(lowest_lane(rest));
    LaneMask alike = lane_bit(lowest_lane(rest));
    for_each_lane(rest & ~alike,
                  [&](unsigned lane) { alike |= fence_in(lane) == fence ? lane_bit(lane) : 0; });
    arrived = node_of(fence, event.warp, alike, arrived, no_position);
    rest &= ~alike;
  }
  last_release_ = now_ + 1;
  const LaneMask earlier = signals_[event.warp].lanes;
  signals_[event.warp] = event;
  signals_[event.warp].lanes |= earlier;
  count_signal(event.warp);
}

/// A named barrier counts a warp once all its live lanes have come.
void BlockOrder::count_signal(unsigned warp) {
  if (signals_[warp].lanes == 0 || (warps_[warp].live() & ~signals_[warp].lanes) != 0) return;
  const model::Event event = std::exchange(signals_[warp], {});
  NamedBarrier& barrier = barriers_[event.semantics.number];
  if (event.semantics.acquires()) barrier.waiting.emplace_back(warp, event.lanes);
  if (++barrier.warps < event.semantics.warps) return;
  for (const auto& [waiter, lanes] : barrier.waiting) {
    learn(waiter, lanes, barrier.arrived);
  }
  barrier = {};
  has_acquired_ = true;
}

}  // namespace smemlab::check
