#include "check/order/releases.h"

#include <algorithm>

namespace smemlab::check {
namespace {

// These keep memory below 300 MB, and time in proportion to the number of questions.
constexpr std::size_t most_nodes = std::size_t{1} << 22;
constexpr std::int64_t first_credit = 50'000'000;
constexpr std::int64_t credit_per_question = 256;

}  // namespace

void Releases::reset() {
  const std::scoped_lock lock(mutex_);
  if (nodes_.size() > 1) {
    nodes_ = std::vector<Entry>(1);
    made_ = {};
    released_ = {};
  }
  credit_ = first_credit;
  any_released_ = gave_up_ = false;
}

Releases::Node Releases::append(const Entry& entry) {
  if (nodes_.size() < most_nodes) {
    nodes_.push_back(entry);
  } else {
    gave_up_ = true;
  }
  return nodes_.size() - 1;
}

Releases::Node Releases::join_locked(Node one, Node other) {
  const auto [older, newer] = std::minmax(one, other);
  if (older == 0 || older == newer || std::ranges::count(nodes_[newer].parents, older) != 0)
    return newer;
  return append({.parents = {older, newer}});
}

Releases::Node Releases::add(const Cover& cover, Node one, Node other, model::Position now) {
  const std::scoped_lock lock(mutex_);
  const Node node = append({cover, {one, other}});
  if (!gave_up_) made_[cover.block].emplace_back(now, node);
  return node;
}

LaneMask Releases::lanes_in(Node node, const Stamp& access) const {
  const Cover& cover = nodes_[node].cover;
  if (cover.block != access.block) return 0;
  if (access.position < cover.floor) return all_lanes;
  const bool in_time = access.position < cover.before || access.position == cover.also;
  return in_time && cover.warp == access.warp ? cover.lanes : 0;
}

bool Releases::holds(Node set, Stamp access, Search& search) {
  const std::scoped_lock lock(mutex_);
  if (gave_up_) return true;
  const auto made = made_.find(access.block);
  if (made == made_.end()) return false;
  const auto oldest = std::ranges::lower_bound(made->second, std::pair(access.position, Node{0}));
  if (oldest == made->second.end() || oldest->second > set) return false;

  if (search.root != set) {
    search = {.root = set};
    search.open.push(set);
  }
  credit_ += credit_per_question;
  for (const Node node : search.found[access.block]) {
    if (node < oldest->second) break;
    --credit_;
    access.lanes &= ~lanes_in(node, access);
    if (access.lanes == 0) return true;
  }
  while (access.lanes != 0 && !search.open.empty() && search.open.top() >= oldest->second) {
    const Node node = search.open.top();
    while (!search.open.empty() && search.open.top() == node) search.open.pop();
    for (const Node parent : nodes_[node].parents) {
      if (parent != 0) search.open.push(parent);
    }
    if (nodes_[node].cover.lanes != 0) search.found[nodes_[node].cover.block].push_back(node);
    access.lanes &= ~lanes_in(node, access);
    --credit_;
  }
  if (credit_ < 0) gave_up_ = true;
  return access.lanes == 0;
}

Releases::Node Releases::released_at(std::uint64_t address) const {
  if (!any_released_) return 0;
  const std::scoped_lock lock(mutex_);
  const auto found = released_.find(address);
  return found == released_.end() ? 0 : found->second;
}

void Releases::release_at(std::uint64_t address, Node set) {
  const std::scoped_lock lock(mutex_);
  if (gave_up_) return;
  Node& released = released_[address];
  released = join_locked(released, set);
  any_released_ = true;
}

}  // namespace smemlab::check
