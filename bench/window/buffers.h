#pragma once

#include <filesystem>

namespace smemlab::bench {

/// Prints the time of a frame of `buffers` at 4,096 x 4,096 while it is still, zoomed and dragged,
/// and of a click's formula, each beside that at 256 x 256. The program's argument is that size.
void measure_buffers(const std::filesystem::path& program);

}  // namespace smemlab::bench
