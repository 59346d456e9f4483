#pragma once

#include <string>
#include <string_view>

namespace smemlab::source {

/// The source with what only the host can use overwritten by spaces: host functions and variables,
/// declarations that need the host's library, the includes of its headers, and a notebook's first
/// `%%` line. Lines and columns stay as they are. In doubt a declaration stays, for the compiler to
/// judge.
std::string device_part(std::string_view source);

/// Whether two sources differ only in comments, in spacing, and in the bodies of functions that are
/// marked `__global__` or `__device__` but not `__host__`. In doubt they differ in more.
bool differ_only_on_device(std::string_view one, std::string_view other);

}  // namespace smemlab::source
