#pragma once

#include <set>
#include <string_view>

#include "model/sources.h"
#include "toolchain/source_map.h"

namespace smemlab::toolchain {

/// The errors in the output of `nvcc`, `g++` or NVRTC. One inside a toolkit or system header is
/// placed at the user's line that led to it, where the output tells. Throws `NotDone` if there
/// are none: the compiler failed for a reason that is not in the code.
model::CompileError compile_error(std::string_view output, const SourceMap& map);

/// The names that the linker missed.
std::set<std::string> undefined_names(std::string_view output);

/// The linker's errors in plain words: no `main`, or another undefined function.
model::CompileError link_error(std::string_view output, const SourceMap& map);

}  // namespace smemlab::toolchain
