#pragma once

#include <string>
#include <string_view>

/// Zstandard, with a checksum.
namespace smemlab::model {

std::string compress(std::string_view bytes);
/// Takes several times as long, and finds repeats that lie far apart.
std::string compress_well(std::string_view bytes);
/// Throws an `Error` for anything damaged.
std::string decompress(std::string_view packed);

}  // namespace smemlab::model
