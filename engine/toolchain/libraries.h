#pragma once

#include <optional>
#include <string>
#include <string_view>

/// CUDA's libraries and the parts of its runtime that smemlab lacks.
namespace smemlab::toolchain {

/// Whether `-lNAME` is one of CUDA's, which smemlab's runtime stands in for.
bool is_cuda_library(std::string_view name);

/// C source that defines a function of CUDA's which the runtime lacks; nothing for any other name.
/// Most end the run with their name when they are called.
std::optional<std::string> stand_in_function(std::string_view name);

/// What to do about a header that was not found, if it is a well-known one.
std::optional<std::string> advice_on_header(std::string_view header);

}  // namespace smemlab::toolchain
