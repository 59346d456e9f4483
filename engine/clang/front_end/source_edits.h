#pragma once

#include <string>
#include <string_view>

/// Changes to the user's text for Clang's sake. None moves a line.
namespace smemlab::clang {

/// Without what nvcc takes no notice of and Clang may refuse: `#pragma unroll`, `__syncthreads`
/// without its brackets, `__device__` beside `__shared__`, and the `extern` of a `__shared__`
/// variable that has a size. No column moves either.
std::string as_clang_accepts(std::string_view source);

/// Clang writes no debug info for an `extern __shared__` array. So each gets a witness: a variable
/// that could point to it, and whose debug info has its type and its line.
std::string with_extern_witnesses(std::string_view source);

/// By its name, which may be mangled.
bool is_extern_witness(std::string_view name);
/// The array's name, from the witness's as the source has it.
std::string_view witnessed_name(std::string_view witness);

}  // namespace smemlab::clang
