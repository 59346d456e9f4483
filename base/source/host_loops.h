#pragma once

#include <string>

/// Has GCC optimise the host code that only computes, as a reference does. The functions that hold
/// buffers or call CUDA stay plain, so their variables can still be read. Every line keeps its
/// number.
namespace smemlab::source {

/// Gives each host function that only computes an attribute.
std::string with_optimised_host_loops(const std::string& source);

/// Makes each nest of loops that only computes, in any other host function, an optimised lambda.
/// The result may not compile, as in C or where a loop uses an array of variable length.
std::string with_optimised_nests(const std::string& source);

}  // namespace smemlab::source
