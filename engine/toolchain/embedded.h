#pragma once

#include <map>
#include <string>
#include <string_view>

/// Source text that is compiled together with the user's.
namespace smemlab::toolchain {

/// The part of the CUDA runtime that depends on the toolkit's version, as C.
std::string_view glue_source();

/// What a program can include if nothing else has that name, by file name.
std::map<std::string, std::string> own_headers();

/// What NVRTC gets in place of the standard headers, by file name. `prelude.h` holds what `nvcc`
/// declares unasked.
std::map<std::string, std::string> stand_in_headers();

}  // namespace smemlab::toolchain
