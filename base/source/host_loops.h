#pragma once

#include <string>

namespace smemlab::source {

/// The source with an attribute that has GCC optimise each host function which only computes, as a
/// reference does. The functions that hold buffers or call CUDA stay plain, so their variables can
/// still be read. Every line keeps its number.
std::string with_optimised_host_loops(const std::string& source);

}  // namespace smemlab::source
