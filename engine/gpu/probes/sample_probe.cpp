#include "gpu/probes/sample_probe.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace smemlab::gpu {
namespace {

using ptx::Operand;

/// Reads a piece of a variable into registers.
Argument write_piece(ProbeWriter& out, const ptx::VariablePiece& piece) {
  const ptx::Variable* home = out.variable(piece.storage);
  if (!piece.storage_offset) return {{bits_type(ptx::type_size(home->type)), named(piece.storage)}};
  const std::string_view space = home->space == ptx::Space::param ? "param" : "local";
  const unsigned unit = std::gcd(std::gcd(*piece.storage_offset, unsigned{piece.size}),
                                 std::min(home->alignment, 8U));
  const std::string type = fmt::format("u{}", 8 * unit);
  Argument parts;
  for (unsigned offset = 0; offset < piece.size; offset += unit) {
    const Operand from = memory_at(piece.storage, *piece.storage_offset + offset);
    parts.push_back(
        {type, out.compute(unit == 8 ? "b64" : "b32", fmt::format("ld.{}.{}", space, type), {from}),
         offset});
  }
  return parts;
}

}  // namespace

void write_samples(const ProbeContext& context, const ptx::Instruction& instruction) {
  const auto wanted = [&](const ptx::VariablePiece& piece) {
    return context.detail.detailed || piece.is_pointer;
  };
  if (std::ranges::none_of(instruction.variables, wanted)) return;
  ProbeWriter& out = context.out;
  const std::string done = out.new_label();
  out.add("bra", {named(done)}, {context.watching.name, true});
  for (const ptx::VariablePiece& piece : instruction.variables) {
    if (!wanted(piece)) continue;
    const Argument value = write_piece(out, piece);
    const log::Word key = piece.offset | (piece.is_pointer ? log::sample_is_pointer : 0);
    out.call("smemlab_sample",
             {argument64(record_header(log::Record::sample, piece.size, 8, piece.variable)),
              argument64(number(key)), value});
  }
  out.place(done);
}

}  // namespace smemlab::gpu
