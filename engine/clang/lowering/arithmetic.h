#pragma once

#include <optional>
#include <span>
#include <string>

#include "clang/lowering/code.h"

namespace smemlab::clang {

/// Adds an operation, a comparison or a cast on these registers or literals, and gives its result.
/// Nothing for any other instruction. Like nvcc's debug build, it fuses no product with a sum.
std::optional<std::string> add_arithmetic(Code& code, const ir::Instruction& instruction,
                                          std::span<const std::string> operands);

/// Whether it is an operation or a comparison of two values.
bool is_operator(const ir::Instruction& instruction);

/// An integer or a flag in another width.
std::string resized(Code& code, const std::string& value, const ir::Type& from, const ir::Type& to,
                    bool is_signed = false);

}  // namespace smemlab::clang
