#include "toolchain/entry.h"

#include <array>

#include "support/folders.h"
#include "support/text.h"

namespace smemlab::toolchain {
namespace fs = std::filesystem;
namespace {

/// Its `ptxas` could not read the PTX that smemlab came with.
bool has_older_toolkit() {
  try {
    return find_toolkit().version < SMEMLAB_BUILT_WITH_CUDA;
  } catch (const MissingTool&) {
    return false;
  }
}

fs::path prebuilt_folder(const std::string& key) { return share_folder() / "prebuilt" / key; }

}  // namespace

Entry find_or_compile(const std::string& key, const Compile& compile) {
  std::error_code ignored;
  if (fs::exists(prebuilt_folder(key), ignored) && !has_older_toolkit())
    return {{OpenFiles(prebuilt_folder(key))}, key};
  const Toolkit toolkit = find_toolkit();
  return {user_cache().obtain(fingerprint(std::array{key, identity(toolkit)}),
                              [&](const fs::path& folder) { compile(toolkit, folder); }),
          key, toolkit.version};
}

void keep_prebuilt(const Entry& entry) {
  const fs::path kept = prebuilt_folder(entry.key);
  if (!fs::exists(kept)) entry.publish(kept);
}

}  // namespace smemlab::toolchain
