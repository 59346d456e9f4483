#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "clang/compile.h"

namespace smemlab::clang {

/// Throws the `Unsupported` for something, such as "`wmma`". `line` is 0 if it has none.
[[noreturn]] inline void refuse(std::string_view what, std::uint32_t line) {
  throw Unsupported((line == 0 ? "" : "line " + std::to_string(line) + ": ") + std::string(what) +
                    " can't be compiled in a browser");
}

}  // namespace smemlab::clang
