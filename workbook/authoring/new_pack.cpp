#include "authoring/new_pack.h"

#include <fmt/format.h>

#include <algorithm>

#include "support/error.h"
#include "support/files.h"
#include "support/folders.h"

namespace smemlab::authoring {
namespace fs = std::filesystem;

std::vector<fs::path> write_new_pack(const fs::path& root) {
  const fs::path pattern = share_folder() / "assets" / "template";
  std::vector<fs::path> files;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(pattern)) {
    if (entry.is_regular_file()) files.push_back(root / entry.path().lexically_relative(pattern));
  }
  std::ranges::sort(files);
  std::error_code ignored;
  for (const fs::path& file : files) {
    if (!fs::exists(fs::symlink_status(file, ignored))) continue;
    throw Error(fmt::format("{} is already there; nothing was written", file.string()));
  }
  for (const fs::path& file : files) {
    write_file(file, read_file(pattern / file.lexically_relative(root)));
  }
  return files;
}

}  // namespace smemlab::authoring
