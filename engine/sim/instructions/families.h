#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "sim/decode/decoder.h"

namespace smemlab::sim {

// Each family decodes the current instruction, or returns false if it belongs to another.
bool decode_access(Decoder& decoder, std::string_view opcode);
bool decode_atomic(Decoder& decoder, std::string_view opcode);
bool decode_bits(Decoder& decoder, std::string_view opcode);
bool decode_call(Decoder& decoder, std::string_view opcode);
bool decode_compare(Decoder& decoder, std::string_view opcode);
bool decode_control(Decoder& decoder, std::string_view opcode);
bool decode_convert(Decoder& decoder, std::string_view opcode);
bool decode_float(Decoder& decoder, std::string_view opcode);
bool decode_integer(Decoder& decoder, std::string_view opcode);
bool decode_mark(Decoder& decoder, std::string_view opcode);
bool decode_move(Decoder& decoder, std::string_view opcode);
bool decode_warp_wide(Decoder& decoder, std::string_view opcode);

// Ops that other families, and the decoder itself, build on.
Op duplication(Slot to, Slot from);
/// Between integer types: cuts down, then extends as the narrower type asks.
Op conversion(Slot to, Slot from);
Op addition(Slot sum, Slot a, Slot b);
/// `base` plus `index`, extended to 64 bits as its type asks, times `size`.
Op element_address(Slot address, Slot base, Slot index, std::int32_t size);
Op equality(Slot result, Slot a, Slot b);
Op negation(Slot result, Slot predicate);
/// PTX's `.and`, `.or` and `.xor` of two predicates.
enum class Logic : std::uint8_t { both, either, differing };
Op combination(Logic logic, Slot result, Slot a, Slot b);
/// The bits of `from` that start at `shift`, extended as `to`'s type asks.
Op extraction(Slot to, Slot from, unsigned shift);
/// `base`, with `field` in place of the bits that start at `shift`.
Op insertion(Slot to, Slot base, Slot field, unsigned shift);
Op local_address(Slot to, std::int64_t offset);
Op local_store(Slot address, Slot value);

// The `immediate` of these is the distance to the target op.
Op jump();
Op branch(Slot predicate, bool taken_if);

Op trap();
/// Ends the launch, naming an entry of `Routine::refusals`.
Op refusal(std::size_t index);

Slot read_special_register(Decoder& decoder, const std::string& name, Type type);

/// Copies the parameters whose address is taken to the stack, as PTX has it.
void spill_parameters(Decoder& decoder);

/// `ld.param` and `st.param` of a variable that is named; false for any other operand.
bool decode_parameter_access(Decoder& decoder, bool loads, Type type, const ptx::Operand& address,
                             const std::vector<ptx::Operand>& values);

/// Whether the op loads from the kernel's own parameters.
bool is_argument_load(const Op& op);

/// The handler for a call of a function that CUDA provides, such as `vprintf`; null for any other.
Handler builtin(const Call& call);

}  // namespace smemlab::sim
