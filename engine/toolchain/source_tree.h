#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "model/sources.h"
#include "toolchain/source_map.h"

namespace smemlab::toolchain {

/// The user's files as they are now, with every header of theirs that an `#include` line names,
/// under names that are safe to hand to `nvcc`, which hands them to a shell.
class SourceTree {
 public:
  struct File {
    std::string name;    ///< "smemlab-file-0/scan.cu"
    std::string folder;  ///< "smemlab-folder-0": stands for the folder that it came from
  };

  /// Reads the files. Throws an `Error` for a missing or huge one, or a malformed definition.
  /// `label` becomes part of each safe name, and keeps two trees of one run apart.
  explicit SourceTree(const model::Sources& sources, std::string_view label = "");

  [[nodiscard]] const std::vector<File>& files() const { return files_; }
  [[nodiscard]] const std::vector<File>& pre_includes() const { return pre_includes_; }
  [[nodiscard]] const std::vector<std::string>& include_folders() const { return include_folders_; }
  [[nodiscard]] const std::vector<std::string>& defines() const { return defines_; }
  /// "compute_75"
  [[nodiscard]] const std::string& architecture() const { return architecture_; }
  [[nodiscard]] const SourceMap& map() const { return map_; }
  /// The texts of the user's headers, by path.
  [[nodiscard]] const std::map<std::filesystem::path, std::string>& headers() const {
    return headers_;
  }

  /// Covers the files' names, all contents and the flags, but not the folders that they lie in. It
  /// is new each time if a macro names a header, since that header is then unknown.
  [[nodiscard]] std::string fingerprint() const;

  /// Throws an `Error` if a header was saved again since it was read.
  void check_unchanged() const;

 private:
  File add_file(const std::filesystem::path& path, const model::Sources& sources);
  std::string add_folder(std::string_view role, const std::filesystem::path& path);
  void add_headers(const std::string& text, const std::filesystem::path& folder);

  std::string prefix_;
  std::vector<File> files_;
  std::vector<File> pre_includes_;
  std::vector<std::string> include_folders_;
  std::vector<std::string> defines_;
  std::string architecture_;
  SourceMap map_;
  std::vector<std::filesystem::path> searched_;  ///< every folder that has an alias
  std::set<std::filesystem::path> seen_;         ///< headers' canonical paths
  std::map<std::filesystem::path, std::string> headers_;
  std::vector<std::string> contents_;
};

}  // namespace smemlab::toolchain
