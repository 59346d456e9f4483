#pragma once

#include <span>
#include <string>

/// `--launch`: a host program for a file that has none (docs/programs.md).
namespace smemlab::toolchain {

/// The source with a `main` that makes the buffers, runs the launches and prints what they changed.
/// Its lines stay where they are. It needs `launch.cuh` before it. Throws an `Error` for a
/// malformed launch.
std::string with_launches(const std::string& source, std::span<const std::string> launches);

}  // namespace smemlab::toolchain
