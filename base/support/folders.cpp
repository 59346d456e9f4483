#include "support/folders.h"

#include <fmt/format.h>

#include "support/error.h"
#include "support/platform.h"

namespace smemlab {
namespace fs = std::filesystem;
namespace {

fs::path named_folder(const char* variable, const char* below_home) {
  const fs::path chosen = platform::variable(variable);
  if (chosen.is_absolute()) return chosen / "smemlab";
  const fs::path home = platform::variable("HOME");
  if (!home.is_absolute()) throw Error(fmt::format("neither {} nor HOME names a folder", variable));
  return home / below_home / "smemlab";
}

/// Others on a shared machine must not read a student's answers. If the folder can't be made,
/// whoever writes in it says why.
fs::path user_folder(const char* variable, const char* below_home) {
  fs::path folder = named_folder(variable, below_home);
  std::error_code ignored;
  fs::create_directories(folder, ignored);
  if (fs::is_directory(folder, ignored))
    fs::permissions(folder, fs::perms::group_all | fs::perms::others_all, fs::perm_options::remove,
                    ignored);
  return folder;
}

}  // namespace

fs::path install_prefix() { return platform::own_program().parent_path().parent_path(); }

fs::path share_folder() { return install_prefix() / "share" / "smemlab"; }

fs::path library_folder() { return install_prefix() / "lib" / "smemlab"; }
fs::path cache_folder() { return user_folder("XDG_CACHE_HOME", ".cache"); }

fs::path config_folder() { return user_folder("XDG_CONFIG_HOME", ".config"); }

fs::path data_folder() { return user_folder("XDG_DATA_HOME", ".local/share"); }

}  // namespace smemlab
