#include "check/order/releases.h"

#include <algorithm>
#include <mutex>

namespace smemlab::check {
namespace {

// These keep time in proportion to the number of questions.
constexpr std::int64_t first_credit = 50'000'000;
constexpr std::int64_t credit_per_question = 256;

}  // namespace

void Releases::reset() {
  if (next_node_.exchange(1) > 1) {
    for (Shard& shard : shards_) {
      shard.made = {};
      shard.channels.clear();
    }
    for (auto& chunk : std::span(chunks_).subspan(1))
      chunk.store(nullptr, std::memory_order_relaxed);
    std::erase_if(owned_chunks_, [&](const auto& chunk) { return chunk.data() != chunks_[0]; });
  }
  credit_ = first_credit;
  any_released_ = gave_up_ = false;
}

Releases::Node Releases::append(const Entry& entry) {
  const std::uint64_t node = next_node_.fetch_add(1, std::memory_order_relaxed);
  if (node >= most_nodes) {
    gave_up_ = true;
    return std::ranges::max(entry.parents);
  }
  std::atomic<Entry*>& chunk = chunks_[node / chunk_nodes];
  if (chunk.load(std::memory_order_acquire) == nullptr) {
    const std::scoped_lock lock(chunks_mutex_);
    if (chunk == nullptr) chunk = owned_chunks_.emplace_back(chunk_nodes).data();
  }
  chunk.load(std::memory_order_acquire)[node % chunk_nodes] = entry;
  return node;
}

Releases::Node Releases::join_two(Node one, Node other) {
  const auto [older, newer] = std::minmax(one, other);
  if (std::ranges::count(entry_of(newer).parents, older) != 0) return newer;
  return append({.parents = {older, newer}});
}

Releases::Node Releases::add(const Cover& cover, Node one, Node other, model::Position now) {
  const Node node = append({cover, {one, other}});
  if (gave_up_) return node;
  Shard& shard = shard_of(cover.block);
  const std::scoped_lock lock(shard.mutex);
  shard.made[cover.block].emplace_back(now, node);
  return node;
}

LaneMask Releases::lanes_in(Node node, const Stamp& access) const {
  const Cover& cover = entry_of(node).cover;
  if (cover.block != access.block) return 0;
  if (access.position < cover.floor) return all_lanes;
  const bool in_time = access.position < cover.before || access.position == cover.also;
  return in_time && cover.warp == access.warp ? cover.lanes : 0;
}

/// The first node that the access's block has made since.
std::optional<Releases::Node> Releases::first_since(const Stamp& access) {
  Shard& shard = shard_of(access.block);
  const std::scoped_lock lock(shard.mutex);
  const auto made = shard.made.find(access.block);
  if (made == shard.made.end()) return std::nullopt;
  const auto first = std::ranges::lower_bound(made->second, std::pair(access.position, Node{0}));
  return first == made->second.end() ? std::nullopt : std::optional(first->second);
}

bool Releases::holds(Node set, Stamp access, Search& search) {
  if (gave_up_) return true;
  const std::optional<Node> oldest = first_since(access);
  if (!oldest || *oldest > set) return false;
  if (search.root != set) {
    search = {.root = set};
    search.open.push(set);
  }
  std::int64_t steps = 0;
  for (const Node node : search.found[access.block]) {
    if (node < *oldest || access.lanes == 0) break;
    ++steps;
    access.lanes &= ~lanes_in(node, access);
  }
  while (access.lanes != 0 && !search.open.empty() && search.open.top() >= *oldest) {
    const Node node = search.open.top();
    while (!search.open.empty() && search.open.top() == node) search.open.pop();
    const Entry& entry = entry_of(node);
    for (const Node parent : entry.parents) {
      if (parent != 0) search.open.push(parent);
    }
    if (entry.cover.lanes != 0) search.found[entry.cover.block].push_back(node);
    access.lanes &= ~lanes_in(node, access);
    ++steps;
  }
  const std::int64_t earned = credit_per_question - steps;
  if (credit_.fetch_add(earned) + earned < 0) gave_up_ = true;
  return access.lanes == 0;
}

Releases::Channel* Releases::find_channel(std::uint64_t address) {
  if (!any_released_) return nullptr;
  Shard& shard = shard_of(address);
  const std::scoped_lock lock(shard.mutex);
  const auto found = shard.channels.find(address);
  return found == shard.channels.end() ? nullptr : &found->second;
}

Releases::Channel& Releases::open_channel(std::uint64_t address) {
  // Once nothing is followed any more, one channel serves for all.
  Shard& shard = shard_of(gave_up_ ? 0 : address);
  const std::scoped_lock lock(shard.mutex);
  if (!any_released_) any_released_ = true;
  return shard.channels[gave_up_ ? 0 : address];
}

void Releases::release_to(Channel& channel, Node set) {
  for (Node known = channel; !channel.compare_exchange_weak(known, join(known, set));) {
  }
}

}  // namespace smemlab::check
