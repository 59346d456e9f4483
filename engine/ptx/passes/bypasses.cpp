// A thread that skips a barrier and then ends looks, in a run, like one that returned early. Only
// the code can tell them apart: the first goes through code that the waiting threads are bound to
// reach too. Those places get marks, and the check compares how often each thread has passed them.
#include <set>

#include "ptx/instructions.h"
#include "ptx/passes/flow.h"
#include "ptx/passes/passes.h"

namespace smemlab::ptx {
namespace {

/// For each basic block, whether it belongs.
using Blocks = std::vector<bool>;

std::string_view callee_of(const Instruction& instruction) {
  if (instruction.opcode != "call") return {};
  return instruction.operands[call_target(instruction)].name;
}

/// The functions that have a barrier for the whole block, or call one that does.
class BarrierFunctions {
 public:
  explicit BarrierFunctions(const Module& module) {
    for (bool grew = true; grew;) {
      grew = false;
      for (const Function& function : module.functions) {
        if (names_.contains(function.name)) continue;
        if (std::ranges::none_of(function.body, [&](const auto& each) { return waits(each); }))
          continue;
        grew = names_.insert(function.name).second;
      }
    }
  }
  [[nodiscard]] bool waits(const Instruction& instruction) const {
    return is_block_barrier(instruction) || names_.contains(callee_of(instruction));
  }

 private:
  std::set<std::string, std::less<>> names_;
};

class BypassMarker {
 public:
  explicit BypassMarker(const Function& function)
      : function_(function),
        blocks_(basic_blocks(function)),
        loops_(find_loops(blocks_)),
        predecessors_(blocks_.size()) {
    for (std::size_t block = 0; block < blocks_.size(); ++block) {
      for (const std::size_t next : blocks_[block].successors) predecessors_[next].push_back(block);
      if (is_one_of(last_of(block).opcode, {"ret", "exit"})) ends_.push_back(block);
    }
  }

  void mark(std::size_t barrier, Insertions& insertions) const {
    const auto home = static_cast<std::size_t>(
        std::ranges::upper_bound(blocks_, barrier, {}, &BasicBlock::end) - blocks_.begin());
    const Instruction mark{.opcode = "pmevent",
                           .operands = {{Operand::Kind::integer}},
                           .site = function_.body[barrier].site,
                           .mark = Mark{}};
    for (const std::size_t block : joins_beyond(home))
      insertions[blocks_[block].begin].push_back(mark);
    mark_loop_tests(home, mark, insertions);
  }

 private:
  [[nodiscard]] const Instruction& last_of(std::size_t block) const {
    return function_.body[blocks_[block].end - 1];
  }

  [[nodiscard]] Blocks only(std::size_t block) const {
    Blocks one(blocks_.size());
    one[block] = true;
    return one;
  }

  /// Those from which a step or more leads to one of `targets`. A path may start in one of
  /// `avoided`, but not go through it.
  [[nodiscard]] Blocks leading_to(std::vector<std::size_t> targets, const Blocks& avoided) const {
    Blocks found(blocks_.size());
    while (!targets.empty()) {
      const std::size_t block = targets.back();
      targets.pop_back();
      for (const std::size_t before : predecessors_[block]) {
        if (!found[before] && !avoided[before]) targets.push_back(before);
        found[before] = true;
      }
    }
    return found;
  }

  /// The blocks after `from`, on a shortest way to the function's end.
  [[nodiscard]] std::vector<std::size_t> way_out(std::size_t from) const {
    const std::size_t none = blocks_.size();
    std::vector<std::size_t> next(blocks_.size(), none);
    std::vector<std::size_t> queue = ends_;
    for (const std::size_t end : ends_) next[end] = end;
    for (std::size_t at = 0; at < queue.size(); ++at) {
      for (const std::size_t before : predecessors_[queue[at]]) {
        if (next[before] != none) continue;
        next[before] = queue[at];
        queue.push_back(before);
      }
    }
    std::vector<std::size_t> way;
    for (; next[from] != none && next[from] != from; from = next[from]) way.push_back(next[from]);
    return way;
  }

  [[nodiscard]] bool is_unavoidable(std::size_t block, std::size_t from) const {
    std::vector<std::size_t> other_ends = ends_;
    std::erase(other_ends, block);
    return !leading_to(other_ends, only(block))[from];
  }

  [[nodiscard]] bool is_in_loop_without(std::size_t block, std::size_t other) const {
    return std::ranges::any_of(loops_,
                               [&](const Blocks& loop) { return loop[block] && !loop[other]; });
  }

  /// A kernel's last `ret` is no work, and nor are the jumps that lead to it.
  [[nodiscard]] bool does_work(std::size_t block) const {
    const auto code =
        std::span(function_.body).first(blocks_[block].end).subspan(blocks_[block].begin);
    return std::ranges::any_of(code, [&](const Instruction& each) {
      return each.opcode == "ret" ? !function_.is_kernel
                                  : !is_one_of(each.opcode, {"bra", "mov", "exit"});
    });
  }

  /// The blocks that every way from `home` must pass, and that a thread which could still have gone
  /// to `home` can reach without passing it or another of them.
  [[nodiscard]] std::vector<std::size_t> joins_beyond(std::size_t home) const {
    std::vector<std::size_t> joins;
    Blocks passed = only(home);
    const Blocks before_home = leading_to({home}, Blocks(blocks_.size()));
    for (const std::size_t block : way_out(home)) {
      // Threads that are in step may go round a loop without the barrier unequally often, which
      // would spoil the counts for its next use.
      const bool may_come_back = before_home[block] || !function_.is_kernel;
      if (may_come_back && is_in_loop_without(block, home)) continue;
      if (!does_work(block) || !is_unavoidable(block, home)) continue;
      const Blocks to_home = leading_to({home}, only(block));
      const Blocks around_home = leading_to({block}, passed);
      for (std::size_t fork = 0; fork < blocks_.size() && !passed[block]; ++fork) {
        if (passed[fork] || !to_home[fork] || !around_home[fork]) continue;
        passed[block] = true;
        joins.push_back(block);
      }
      if (!before_home[block]) break;  // whoever gets further has passed this one
    }
    return joins;
  }

  /// A debug build keeps the source's order, and gives each `break` and `return` a block in the
  /// loop's midst. Only the loop's own test leads straight to what follows the loop.
  [[nodiscard]] bool is_loop_test(std::size_t block, std::size_t leaving) const {
    const Instruction& branch = last_of(block);
    if (branch.guard.empty() || branch.opcode != "bra") return false;
    if (leaving == block + 1 && blocks_[leaving].end - blocks_[leaving].begin == 1 &&
        blocks_[leaving].successors.size() == 1)
      leaving = blocks_[leaving].successors[0];  // the jump that is the branch's other half
    for (std::size_t later = leaving; later < blocks_.size(); ++later) {
      if (!is_in_loop_without(block, later)) return false;
    }
    return true;
  }

  /// Leaving the barrier's loop by its own test counts, even if nothing follows the loop.
  void mark_loop_tests(std::size_t home, const Instruction& mark, Insertions& insertions) const {
    Blocks to_home = leading_to({home}, Blocks(blocks_.size()));
    if (!to_home[home]) return;
    for (std::size_t block = 0; block < blocks_.size(); ++block) {
      const auto& ways = blocks_[block].successors;  // the one that is jumped to, then the next
      const Instruction& test = last_of(block);
      if (ways.size() != 2 || to_home[ways[0]] == to_home[ways[1]] ||
          !is_loop_test(block, ways[to_home[ways[0]] ? 1 : 0]) ||
          !leading_to({block}, Blocks(blocks_.size()))[home]) {
        continue;
      }
      Instruction& guarded = insertions[blocks_[block].end - 1].emplace_back(mark);
      guarded.guard = test.guard;
      guarded.guard_negated = test.guard_negated != to_home[ways[0]];
    }
  }

  const Function& function_;

  std::vector<BasicBlock> blocks_;
  std::vector<Blocks> loops_;
  std::vector<std::vector<std::size_t>> predecessors_;
  std::vector<std::size_t> ends_;
};

}  // namespace

void mark_bypasses(Image& image) {
  const BarrierFunctions barriers(image.module);
  for (Function& function : image.module.functions) {
    std::optional<BypassMarker> marker;
    Insertions insertions;
    for (std::size_t at = 0; at < function.body.size(); ++at) {
      const Instruction& instruction = function.body[at];
      if (!barriers.waits(instruction) || !image.program.sites[instruction.site].location.known())
        continue;
      if (!marker) marker.emplace(function);
      marker->mark(at, insertions);
    }
    insert(function, insertions);
  }
}

}  // namespace smemlab::ptx
