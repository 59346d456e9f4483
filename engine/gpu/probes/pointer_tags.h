#pragma once

#include <span>

#include "gpu/probes/probe_writer.h"

/// Code that keeps a pointer's array in its top bits, unseen by the program
/// (docs/contributing/architecture.md).
namespace smemlab::gpu {

/// Tags the pointer in a register as coming from `array`, which may be `log::unknown_origin`.
void write_tag(ProbeWriter& out, const ptx::Operand& pointer, model::Id array);

/// Whether a 64-bit register holds a tagged pointer, as a new predicate.
ptx::Operand write_is_tagged(ProbeWriter& out, const ptx::Operand& pointer);

/// Whether the first instruction of `code` could show a tag to the program.
bool reveals_tag(std::span<const ptx::Instruction> code);

/// Writes an instruction whose 64-bit inputs have lost their tags.
void write_untagged(ProbeWriter& out, ptx::Instruction instruction);

}  // namespace smemlab::gpu
