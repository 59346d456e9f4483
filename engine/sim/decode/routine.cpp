#include "sim/decode/routine.h"

#include <algorithm>
#include <utility>

#include "device/unsupported.h"
#include "sim/decode/decoder.h"
#include "sim/decode/flow.h"
#include "sim/decode/unset.h"
#include "sim/decode/watches.h"
#include "sim/instructions/families.h"

namespace smemlab::sim {
namespace {

constexpr std::array families{decode_move,    decode_access,  decode_call,      decode_control,
                              decode_convert, decode_compare, decode_float,     decode_integer,
                              decode_bits,    decode_atomic,  decode_warp_wide, decode_mark};

/// The source of ops that stand for no instruction.
const ptx::Instruction implicit_return{.opcode = "ret"};

class RoutineBuilder {
 public:
  RoutineBuilder(const ptx::Function& function, KernelCode& code, Routine& routine)
      : function_(function),
        routine_(routine),
        blocks_(order_blocks(function, code.other_side_first())),
        dataflow_(function, blocks_),
        decoder_(function, dataflow_, code, routine) {}

  void build() {
    decoder_.begin(function_.body.empty() ? implicit_return : function_.body.front());
    routine_.name = function_.name;
    spill_parameters(decoder_);
    start_variables(decoder_, dataflow_);
    std::vector<std::size_t> starts;
    for (const BasicBlock& block : blocks_) {
      starts.push_back(routine_.ops.size());
      add_block(block, starts.size());
    }
    for (const auto& [op, block] : branches_) aim(op, starts[block]);
    for (const ptx::Variable& result : function_.results) {
      std::ranges::copy(decoder_.registers().all_of(result.name),
                        std::back_inserter(routine_.results));
    }
    add_watches(decoder_);
  }

 private:
  void add_block(const BasicBlock& block, std::size_t following) {
    decoder_.registers().next_block();
    for (std::size_t index = block.begin; index < block.end; ++index) {
      const ptx::Instruction& instruction = function_.body[index];
      if (is_branch(instruction)) {
        add_branch(instruction, block, following);
      } else if (index + 2 == block.end &&
                 only_negates_guard(instruction, function_.body[index + 1])) {
        decoder_.begin(function_.body[++index]);
        branch_to(block.targets.front(), branch(decoder_.read(instruction.operands[1], pred),
                                                function_.body[index].guard_negated));
      } else if (index + 3 <= block.end &&
                 add_subscript(std::span(function_.body).subspan(index).first<3>())) {
        index += 2;
      } else {
        add_instruction(instruction);
      }
    }
    if (block.next) {
      if (*block.next != following) branch_to(*block.next, jump());
    } else if (block.begin == block.end) {
      add_instruction(implicit_return);
    }
  }

  /// A debug build negates each condition before it branches.
  [[nodiscard]] bool only_negates_guard(const ptx::Instruction& first,
                                        const ptx::Instruction& jump) {
    return first.opcode == "not" && jump.opcode == "bra" && first.guard.empty() &&
           first.operands.size() == 2 && first.site == jump.site &&
           first.operands[0].name == jump.guard && dataflow_.is_temporary(jump.guard) &&
           decoder_.registers().declaration(first.operands[1].name) != nullptr;
  }

  /// A debug build widens, scales and adds for each subscript. One op does all three.
  bool add_subscript(std::span<const ptx::Instruction, 3> steps) {
    const ptx::Instruction& widen = steps[0];
    const ptx::Instruction& scale = steps[1];
    const ptx::Instruction& add = steps[2];
    const auto is = [&](const ptx::Instruction& step, const char* opcode,
                        const std::vector<std::string>& modifiers, std::size_t operands) {
      return step.opcode == opcode && step.modifiers == modifiers &&
             step.operands.size() == operands && step.guard.empty() && step.site == widen.site;
    };
    if (widen.opcode != "cvt") return false;
    const bool is_signed = is(widen, "cvt", {"s64", "s32"}, 2);
    const bool shifts = is(scale, "shl", {"b64"}, 3);
    if (!(is_signed || is(widen, "cvt", {"u64", "u32"}, 2)) ||
        !(shifts || is(scale, "mul", {"lo", "s64"}, 3)) || !is(add, "add", {"s64"}, 3))
      return false;
    const ptx::Operand& factor = scale.operands[2];
    if (scale.operands[1] != widen.operands[0] || add.operands[2] != scale.operands[0] ||
        factor.kind != ptx::Operand::Kind::integer || factor.value < 0 ||
        factor.value > (shifts ? 30 : INT32_MAX) ||
        !dataflow_.is_temporary(widen.operands[0].name) ||
        !dataflow_.is_temporary(scale.operands[0].name))
      return false;
    const std::size_t start = routine_.ops.size();
    try {
      decoder_.begin(widen);
      const Slot index = decoder_.read(1, is_signed ? s32 : b32);
      const Slot base = decoder_.read(add.operands[1], b64);
      decoder_.compute(
          element_address(decoder_.write(add.operands[0], b64), base, index,
                          static_cast<std::int32_t>(shifts ? 1 << factor.value : factor.value)));
      return true;
    } catch (const Unsupported&) {
      routine_.ops.resize(start);
      return false;
    }
  }

  void add_instruction(const ptx::Instruction& instruction) {
    decoder_.begin(instruction);
    const auto guard = skip_unless_guard();
    const std::size_t start = routine_.ops.size();
    try {
      require(!device::unsupported_everywhere(instruction));
      require(std::ranges::any_of(
          families, [&](auto family) { return family(decoder_, instruction.opcode); }));
      decoder_.end();
    } catch (const Unsupported& unsupported) {
      routine_.ops.resize(start);
      decoder_.emit(refusal(routine_.refusals.size()));
      routine_.refusals.push_back(unsupported.feature.empty() ? device::feature_name(instruction)
                                                              : unsupported.feature);
    }
    if (guard) aim(*guard, routine_.ops.size());
  }

  void add_branch(const ptx::Instruction& instruction, const BasicBlock& block,
                  std::size_t following) {
    decoder_.begin(instruction);
    if (instruction.opcode == "brx") {
      add_table_branch(block.targets);
    } else if (!instruction.guard.empty()) {
      branch_to(block.targets.front(), branch(guard_slot(), !instruction.guard_negated));
    } else if (block.targets.front() != following) {
      branch_to(block.targets.front(), jump());
    }
  }

  void add_table_branch(const std::vector<std::size_t>& targets) {
    const auto guard = skip_unless_guard();
    const Slot index = decoder_.read(0, b32);
    const Slot chosen = decoder_.registers().scratch(pred);
    for (std::size_t entry = 0; entry < targets.size(); ++entry) {
      decoder_.compute(equality(chosen, index, decoder_.registers().constant(entry, b32)));
      branch_to(targets[entry], branch(chosen, true));
    }
    decoder_.emit(trap());
    if (guard) aim(*guard, routine_.ops.size());
  }

  Slot guard_slot() { return decoder_.read({.name = decoder_.instruction().guard}, pred); }

  /// A guard is a branch round the instruction, so that no other op needs to know of guards.
  std::optional<std::size_t> skip_unless_guard() {
    if (decoder_.instruction().guard.empty()) return std::nullopt;
    decoder_.emit(branch(guard_slot(), decoder_.instruction().guard_negated));
    return routine_.ops.size() - 1;
  }

  void branch_to(std::size_t block, const Op& op) {
    branches_.emplace_back(routine_.ops.size(), block);
    decoder_.emit(op);
  }

  void aim(std::size_t op, std::size_t target) {
    routine_.ops[op].immediate = static_cast<std::int64_t>(target) - static_cast<std::int64_t>(op);
  }

  const ptx::Function& function_;
  Routine& routine_;
  std::vector<BasicBlock> blocks_;
  Dataflow dataflow_;
  Decoder decoder_;
  std::vector<std::pair<std::size_t, std::size_t>> branches_;  ///< an op, and its target block
};

}  // namespace

Routine decode_routine(const ptx::Function& function, KernelCode& code) {
  Routine routine;
  try {
    RoutineBuilder(function, code, routine).build();
  } catch (const Unsupported&) {
    throw Error("the simulator can't follow the parameters or branches in the PTX of `" +
                function.name + "`");
  }
  return routine;
}

}  // namespace smemlab::sim
