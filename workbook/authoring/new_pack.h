#pragma once

#include <filesystem>
#include <vector>

namespace smemlab::authoring {

/// Writes a pack with one working lesson into `root`, and returns its files. Throws an `Error`,
/// before it writes anything, if one of them is already there.
std::vector<std::filesystem::path> write_new_pack(const std::filesystem::path& root);

}  // namespace smemlab::authoring
