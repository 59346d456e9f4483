#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "process/process.h"
#include "support/files.h"
#include "toolchain/source_tree.h"

namespace smemlab::toolchain {

/// A temporary folder in which a tree's safe names are real: its files are copies, and its folders
/// are links.
class Workspace {
 public:
  explicit Workspace(const SourceTree& tree);

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  /// Holds `path`, and a compiler's temporary files.
  [[nodiscard]] const std::filesystem::path& root() const { return root_.path(); }

  /// A compiler that runs in this folder, leaves nothing outside it, and speaks English.
  [[nodiscard]] process::Command command(std::vector<std::string> arguments) const;

  /// A compiler's output without this folder's path, which differs from build to build.
  [[nodiscard]] std::string relative(std::string_view text) const;

 private:
  TemporaryFolder root_;
  std::filesystem::path path_;
};

}  // namespace smemlab::toolchain
