// Setting a bit-field loads its word, clears the field with a constant, perhaps sets some bits, and
// stores the word. The neighbouring bits that this carries along need not have been written.
#include <bit>
#include <set>

#include "ptx/instructions.h"
#include "ptx/passes/flow.h"
#include "ptx/passes/passes.h"

namespace smemlab::ptx {
namespace {

/// Whether the instructions after a load do nothing with its value but set as many bits as
/// some bit-field has.
bool only_sets_bits(std::span<const Instruction> code, const std::set<unsigned>& field_widths) {
  constexpr std::size_t longest = 12;
  const Instruction& load = code.front();
  std::string value = load.operands[0].name;
  bool cleared = false;
  for (const Instruction& next : code.subspan(1, std::min(longest, code.size() - 1))) {
    if (ends_block(next)) break;
    if (std::ranges::count(next.operands, value, &Operand::name) == 0) continue;
    if (next.opcode == "st") return cleared && next.operands[0] == load.operands[1];
    const bool clears =
        next.opcode == "and" && next.operands[2].kind == Operand::Kind::integer &&
        field_widths.contains(std::popcount(~static_cast<std::uint64_t>(next.operands[2].value)
                                            << (64 - (8 * access_width(load)))));
    if (cleared ? next.opcode != "or" : !clears) break;
    cleared = true;
    value = next.operands[0].name;
  }
  return false;
}

}  // namespace

void note_bit_fields(Image& image) {
  std::set<unsigned> widths;
  for (const model::Type& type : image.program.types) {
    for (const model::Member& member : type.members) {
      if (member.bits != 0) widths.insert(member.bits);
    }
  }
  if (widths.empty()) return;
  for (Function& function : image.module.functions) {
    for (std::size_t at = 0; at < function.body.size(); ++at) {
      Instruction& load = function.body[at];
      if (load.opcode != "ld" || load.has("param") || load.operands.size() != 2 ||
          load.operands[0].name.empty() ||
          !only_sets_bits(std::span(function.body).subspan(at), widths)) {
        continue;
      }
      load.semantics.number = static_cast<std::uint8_t>(model::Operation::keep_bits);
    }
  }
}

}  // namespace smemlab::ptx
