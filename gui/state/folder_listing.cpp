#include "gui/state/folder_listing.h"

#include <algorithm>
#include <tuple>

#include "support/text.h"

namespace smemlab::gui {
namespace fs = std::filesystem;

FolderListing list_folder(const fs::path& folder) {
  FolderListing listing{folder};
  try {
    listing.folder = fs::canonical(folder);
    for (const fs::directory_entry& entry : fs::directory_iterator(listing.folder)) {
      std::error_code unknown;
      const bool is_folder = entry.is_directory(unknown);
      const std::string extension = lower_case(entry.path().extension().string());
      std::string name = entry.path().filename().string();
      if (name.starts_with('.')) continue;
      if (is_folder || extension == ".cu" || extension == ".smemtrace") {
        listing.entries.push_back({std::move(name), is_folder});
      }
    }
  } catch (const fs::filesystem_error& error) {
    listing.error = error.code().message();
  }
  std::ranges::sort(listing.entries, {}, [](const FolderListing::Entry& entry) {
    return std::tuple<bool, const std::string&>(!entry.is_folder, entry.name);
  });
  return listing;
}

}  // namespace smemlab::gui
