#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace smemlab::source {

enum class Syntax : std::uint8_t {
  plain,
  keyword,
  type,
  number,
  string,
  comment,
  preprocessor,
  builtin,  ///< what CUDA adds to C++
};

/// One entry for each byte of CUDA C++ text.
std::vector<Syntax> classify(std::string_view text);

}  // namespace smemlab::source
