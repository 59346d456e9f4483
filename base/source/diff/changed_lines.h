#pragma once

#include <cstddef>
#include <cstdint>

/// Sets to 1 the mark of each line that a diff of two texts deletes or adds. Every line ends in a
/// line feed. libgit2 does it, which has no WebAssembly package, so there web/wasm/imports.js does.
extern "C" void smemlab_mark_changed_lines(const char* before, std::size_t before_size,
                                           const char* after, std::size_t after_size,
                                           std::uint8_t* deleted, std::uint8_t* added);
