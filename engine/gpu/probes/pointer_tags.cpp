#include "gpu/probes/pointer_tags.h"

#include <algorithm>

#include "device/device.h"
#include "gpu/probes/log.h"
#include "ptx/instructions.h"

namespace smemlab::gpu {
namespace {

using ptx::Instruction;
using ptx::Operand;

static_assert(log::tag_shift == device::origin_tag_shift);
static_assert(log::tag_base == device::origin_tag_base);
static_assert(log::unknown_origin == model::MemoryAddress::max_arrays);

/// Whether straight-line code leads to a call of `vprintf`.
bool leads_to_printf(std::span<const Instruction> code) {
  constexpr std::size_t reach = 256;
  for (const Instruction& next : code.first(std::min(code.size(), reach))) {
    if (next.opcode == "call") return next.operands[ptx::call_target(next)].name == "vprintf";
    if (next.opcode == "bra") break;
  }
  return false;
}

}  // namespace

void write_tag(ProbeWriter& out, const Operand& pointer, model::Id array) {
  out.add("or.b64", {pointer, pointer, number((log::tag_base + array) << log::tag_shift)});
}

Operand write_is_tagged(ProbeWriter& out, const Operand& pointer) {
  const Operand tag = out.compute("b64", "shr.u64", {pointer, number(log::tag_shift)});
  const Operand origin = out.compute("b64", "sub.s64", {tag, number(log::tag_base)});
  return out.compute("pred", "setp.le.u64", {origin, number(log::unknown_origin)});
}

bool reveals_tag(std::span<const Instruction> code) {
  const Instruction& first = code.front();
  const auto is_name = [&](std::size_t index) {
    return first.operands[index].kind == Operand::Kind::name;
  };
  if (first.opcode == "isspacep") return true;
  if (first.opcode == "cvta") return first.has("to") && ptx::names_shared_space(first);
  if (!first.has("s64") && !first.has("u64") && !first.has("b64")) return false;
  if (first.opcode == "st") return is_name(1) && leads_to_printf(code);
  return ptx::is_one_of(first.opcode, {"sub", "setp"}) && is_name(1) && is_name(2);
}

void write_untagged(ProbeWriter& out, Instruction instruction) {
  for (Operand& input : std::span(instruction.operands).subspan(1)) {
    if (input.kind == Operand::Kind::name && out.register_size(input.name) == 8) {
      input = out.call("smemlab_untag", {argument64(input)});
    }
  }
  out.add(instruction);
}

}  // namespace smemlab::gpu
