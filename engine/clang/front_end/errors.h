#pragma once

#include <string_view>

#include "clang/compile.h"

namespace smemlab::clang {

/// Throws what Clang's messages about the code come to: `Unsupported` if the first error is about
/// something that nvcc accepts, and else a `model::CompileError`.
[[noreturn]] void throw_errors(std::string_view messages, const DeviceCode& code);

}  // namespace smemlab::clang
