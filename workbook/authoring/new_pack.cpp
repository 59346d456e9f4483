#include "authoring/new_pack.h"

#include <fmt/format.h>

#include "support/error.h"
#include "support/files.h"
#include "support/folders.h"

namespace smemlab::authoring {
namespace fs = std::filesystem;

void insist_on_new_files(const fs::path& root, const FolderContents& files) {
  std::error_code ignored;
  for (const auto& [name, bytes] : files) {
    if (fs::exists(fs::symlink_status(root / name, ignored)))
      throw Error(fmt::format("{} is already there; nothing was written", (root / name).string()));
  }
}

void write_new_files(const fs::path& root, const FolderContents& files) {
  insist_on_new_files(root, files);
  for (const auto& [name, bytes] : files) write_file(root / name, bytes);
}

std::vector<fs::path> write_new_pack(const fs::path& root) {
  const fs::path pattern = share_folder() / "assets" / "template";
  FolderContents files;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(pattern)) {
    if (entry.is_regular_file()) files[entry.path().lexically_relative(pattern)] = read_file(entry);
  }
  write_new_files(root, files);
  std::vector<fs::path> paths;
  for (const auto& [name, bytes] : files) paths.push_back(root / name);
  return paths;
}

}  // namespace smemlab::authoring
