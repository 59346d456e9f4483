// A thread that spins on a lock or a flag leaves a loop by what an access gave it. One that only
// counts uses nothing of its atomic. The remedy for a race depends on which it is.
#include <set>

#include "ptx/instructions.h"
#include "ptx/passes/flow.h"
#include "ptx/passes/passes.h"

namespace smemlab::ptx {
namespace {

using Result = model::Site::Result;

/// So many registers are followed from one result, which is more than a loop's test needs.
constexpr std::size_t most_followed = 64;

class ResultFinder {
 public:
  explicit ResultFinder(const Function& function)
      : function_(function), blocks_(basic_blocks(function)), loops_(find_loops(blocks_)) {
    for (std::size_t at = 0; at < function.body.size(); ++at) {
      const Instruction& instruction = function.body[at];
      const auto read = [&](const std::string& name) { readers_[name].push_back(at); };
      if (!instruction.guard.empty()) read(instruction.guard);
      for (const Operand& operand : instruction.operands) {
        if (&operand != destination(instruction)) for_each_name(operand, read);
      }
    }
  }

  [[nodiscard]] Result of(std::size_t origin) const {
    Result result = Result::unused;
    std::vector<std::string_view> names;
    const auto add = [&](const Instruction& writer) {
      if (destination(writer) == nullptr) return;
      for_each_name(*destination(writer), [&](const std::string& name) {
        if (std::ranges::count(names, name) == 0) names.push_back(name);
      });
    };
    add(function_.body[origin]);
    for (std::size_t next = 0; next < std::min(names.size(), most_followed); ++next) {
      const auto readers = readers_.find(names[next]);
      if (readers == readers_.end()) continue;
      for (const std::size_t at : readers->second) {
        const Instruction& reader = function_.body[at];
        if (ends_block(reader) && leaves_loop(at, origin)) return Result::ends_loop;
        if (reader.opcode != "mov" && !reader.has("param")) result = Result::used;
        if (accessed_address(reader) == nullptr || reader.has("param")) add(reader);
      }
    }
    return result;
  }

 private:
  static const Operand* destination(const Instruction& instruction) {
    if (instruction.operands.empty() || ends_block(instruction)) return nullptr;
    const Operand& first = instruction.operands[0];
    if (instruction.opcode == "call") return first.kind == Operand::Kind::list ? &first : nullptr;
    return first.kind != Operand::Kind::address || instruction.has("param") ? &first : nullptr;
  }

  [[nodiscard]] std::size_t block_of(std::size_t instruction) const {
    return std::ranges::upper_bound(blocks_, instruction, {}, &BasicBlock::end) - blocks_.begin();
  }

  /// Whether the branch can leave a loop that has the origin in it.
  [[nodiscard]] bool leaves_loop(std::size_t branch, std::size_t origin) const {
    const std::size_t block = block_of(branch);
    return std::ranges::any_of(loops_, [&](const std::vector<bool>& loop) {
      return loop[block] && loop[block_of(origin)] &&
             std::ranges::any_of(blocks_[block].successors,
                                 [&](std::size_t next) { return !loop[next]; });
    });
  }

  const Function& function_;
  std::vector<BasicBlock> blocks_;
  std::vector<std::vector<bool>> loops_;
  std::map<std::string_view, std::vector<std::size_t>> readers_;
};

}  // namespace

void note_results(Image& image) {
  for (const Function& function : image.module.functions) {
    std::optional<ResultFinder> finder;
    for (std::size_t at = 0; at < function.body.size(); ++at) {
      const Instruction& instruction = function.body[at];
      const bool may_poll = accessed_address(instruction) != nullptr &&
                            instruction.semantics.order != model::MemoryOrder::weak;
      if (!may_poll && instruction.call == model::no_id) continue;
      if (!finder) finder.emplace(function);
      (may_poll ? image.program.sites[instruction.site] : image.program.calls[instruction.call])
          .result = finder->of(at);
    }
  }
}

}  // namespace smemlab::ptx
