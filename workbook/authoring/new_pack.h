#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace smemlab::authoring {

/// Bytes, by relative paths.
using FolderContents = std::map<std::filesystem::path, std::string>;

/// Throws an `Error` if one of the files is already there.
void insist_on_new_files(const std::filesystem::path& root, const FolderContents& files);

/// The same, and then writes them.
void write_new_files(const std::filesystem::path& root, const FolderContents& files);

/// Writes a pack with one working lesson into `root`, and returns its files. Throws an `Error`,
/// before it writes anything, if one of them is already there.
std::vector<std::filesystem::path> write_new_pack(const std::filesystem::path& root);

}  // namespace smemlab::authoring
