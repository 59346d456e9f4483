#include "support/folder_lock.h"

#include <fmt/format.h>

#include <thread>

#include "support/error.h"

namespace smemlab {

namespace fs = std::filesystem;

FolderLock::FolderLock(fs::path path) : path_(std::move(path)) {
  using namespace std::chrono_literals;
  std::error_code cause;
  fs::create_directories(path_.parent_path(), cause);
  // A holder may let go between `create_directory` finding the name taken and looking at it.
  while (!fs::create_directory(path_, cause)) {
    if (cause && cause != std::errc::file_exists) {
      throw Error(
          fmt::format("cannot write in {}: {}", path_.parent_path().string(), cause.message()));
    }
    const auto taken = fs::last_write_time(path_, cause);
    if (!cause && std::chrono::abs(fs::file_time_type::clock::now() - taken) > 3s) {
      fs::remove(path_, cause);
      if (cause) throw Error(fmt::format("cannot remove {}: {}", path_.string(), cause.message()));
    }
    std::this_thread::sleep_for(1ms);
  }
}

FolderLock::~FolderLock() {
  std::error_code ignored;
  fs::remove(path_, ignored);
}

}  // namespace smemlab
