#include "sim/decode/flow.h"

#include <algorithm>
#include <map>
#include <utility>

#include "ptx/passes/flow.h"
#include "support/error.h"

namespace smemlab::sim {
namespace {

using Index = std::size_t;
constexpr Index unvisited = ~Index{0};

/// In the order of the body, and then an empty block for the function's end.
std::vector<BasicBlock> split(const ptx::Function& function) {
  std::vector<BasicBlock> blocks;
  for (const ptx::BasicBlock& block : ptx::basic_blocks(function)) {
    blocks.push_back({block.begin, block.end});
  }
  blocks.push_back({function.body.size(), function.body.size()});
  for (Index index = 0; index + 1 < blocks.size(); ++index) {
    BasicBlock& block = blocks[index];
    const ptx::Instruction& last = function.body[block.end - 1];
    if (!ptx::ends_block(last) || !last.guard.empty()) block.next = index + 1;
    for (const Index target : ptx::branch_targets(function, last)) {
      block.targets.push_back(std::ranges::lower_bound(blocks, target, {}, &BasicBlock::begin) -
                              blocks.begin());
    }
    if (is_branch(last) && block.targets.empty()) {
      throw Error("the PTX of `" + function.name + "` branches to a missing label");
    }
  }
  return blocks;
}

template <typename Visit>
void for_each_successor(BasicBlock& block, Visit&& visit) {
  for (Index& target : block.targets) visit(target);
  if (block.next) visit(*block.next);
}

/// What a depth-first search from the entry finds.
struct Search {
  std::vector<Index> entered;   ///< when each block was first seen
  std::vector<Index> finished;  ///< and when it was left
  std::vector<std::vector<Index>> predecessors;
  std::map<Index, std::vector<Index>> latches;  ///< the blocks that lead back to each loop's head

  [[nodiscard]] bool is_below(Index block, Index ancestor) const {
    return entered[block] >= entered[ancestor] && finished[block] <= finished[ancestor];
  }
};

// The successor that is searched last comes first in the order.
Search search(std::vector<BasicBlock>& blocks, bool other_side_first) {
  Search found{std::vector(blocks.size(), unvisited), std::vector(blocks.size(), unvisited),
               std::vector<std::vector<Index>>(blocks.size())};
  Index time = 0;
  std::vector<std::pair<Index, std::vector<Index>>> path;
  const auto enter = [&](Index block) {
    found.entered[block] = time++;
    std::vector<Index> pending;
    for_each_successor(blocks[block], [&](Index next) { pending.push_back(next); });
    if (!other_side_first) std::ranges::reverse(pending);
    path.emplace_back(block, std::move(pending));
  };
  enter(0);
  while (!path.empty()) {
    auto& [block, pending] = path.back();
    if (pending.empty()) {
      found.finished[block] = time++;
      path.pop_back();
      continue;
    }
    const Index next = pending.back();
    pending.pop_back();
    found.predecessors[next].push_back(block);
    if (found.entered[next] == unvisited) {
      enter(next);
    } else if (found.finished[next] == unvisited) {
      found.latches[next].push_back(block);
    }
  }
  return found;
}

/// Leads the ways back to a loop's head through one block, where an iteration's lanes gather.
void join_latches(std::vector<BasicBlock>& blocks, const Search& found) {
  for (const auto& [head, latches] : found.latches) {
    if (latches.size() < 2) continue;
    for (const Index latch : latches) {
      for_each_successor(blocks[latch], [&](Index& next) {
        if (next == head) next = blocks.size();
      });
    }
    blocks.push_back({.next = head});
  }
}

/// For each block, the ranks in reverse postorder of the loops around it, and then its own.
std::vector<std::vector<Index>> sort_keys(const Search& found) {
  const auto rank = [&](Index block) { return unvisited - found.finished[block]; };
  std::vector<std::vector<Index>> keys(found.entered.size());
  std::vector<Index> last_loop(keys.size(), unvisited);
  for (auto [head, pending] : found.latches) {
    while (!pending.empty()) {
      const Index block = pending.back();
      pending.pop_back();
      if (block == head || last_loop[block] == head || !found.is_below(block, head)) continue;
      last_loop[block] = head;
      keys[block].push_back(rank(head));
      pending.insert(pending.end(), found.predecessors[block].begin(),
                     found.predecessors[block].end());
    }
  }
  for (Index block = 0; block < keys.size(); ++block) {
    std::ranges::sort(keys[block]);
    keys[block].push_back(rank(block));
  }
  return keys;
}

}  // namespace

bool is_branch(const ptx::Instruction& instruction) {
  return instruction.opcode == "bra" || instruction.opcode == "brx";
}

std::vector<BasicBlock> order_blocks(const ptx::Function& function, bool other_side_first) {
  std::vector<BasicBlock> blocks = split(function);
  join_latches(blocks, search(blocks, other_side_first));
  const Search found = search(blocks, other_side_first);
  const auto keys = sort_keys(found);

  std::vector<Index> order;
  for (Index block = 0; block < blocks.size(); ++block) {
    if (found.entered[block] != unvisited) order.push_back(block);
  }
  std::ranges::sort(order, [&](Index a, Index b) { return keys[a] < keys[b]; });
  std::vector<Index> place(blocks.size());
  for (Index index = 0; index < order.size(); ++index) place[order[index]] = index;

  std::vector<BasicBlock> ordered;
  for (const Index block : order) {
    for_each_successor(blocks[block], [&](Index& next) { next = place[next]; });
    ordered.push_back(std::move(blocks[block]));
  }
  return ordered;
}

}  // namespace smemlab::sim
