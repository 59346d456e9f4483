#pragma once

#include <map>
#include <string>
#include <string_view>

namespace smemlab::clang {

/// Where Clang finds `own_headers`.
inline constexpr std::string_view header_folder = "smemlab-include/";
/// The one of them that comes before the user's code.
inline constexpr std::string_view prelude_header = "smemlab/prelude.h";

/// Our CUDA headers and the stand-ins for C's, by the names that include them.
std::map<std::string, std::string> own_headers();

}  // namespace smemlab::clang
