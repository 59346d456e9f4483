#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace smemlab::grading {

/// The first preprocessor directive that would make the compiler read a file other than a standard
/// or CUDA header, or give the code another file's name. It errs on the side of caution: a
/// directive counts even inside a block comment or a disabled `#if`.
std::optional<std::string> foreign_directive(std::string_view source);

}  // namespace smemlab::grading
