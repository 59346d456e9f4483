#pragma once

#include <cstdint>
#include <string_view>

#include "ptx/module.h"

/// The one table of PTX instructions. Both engines refuse an instruction that is not in it.
namespace smemlab::ptx {

enum class Family : std::uint8_t {
  unknown,
  bitwise,     ///< a bit of an operand can only raise, or only lower, bits of the result
  carrying,    ///< on integers, a bit of an operand changes no lower bit of the result
  arithmetic,  ///< any other that only makes registers of registers
  access,
  control,
  barrier,
  fence,
  exchange,   ///< a shuffle, a vote, a match or a warp reduction
  hint,       ///< it changes no value
  gpu_only,   ///< a GPU runs it unseen by the checks, which is safe; the simulator lacks most
  unchecked,  ///< no engine can check it
};

struct Opcode {
  Family family = Family::unknown;
  std::string_view feature;  ///< of the last two families, in the user's terms
};

Opcode classify(const Instruction& instruction);

}  // namespace smemlab::ptx
