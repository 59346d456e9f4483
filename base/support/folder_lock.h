#pragma once

#include <filesystem>

namespace smemlab {

/// Keeps other windows out while a file is read and written back. Creating a folder is atomic on
/// every system. A lock that has outlasted any honest holder was left by a kill, and is broken.
class FolderLock {
 public:
  explicit FolderLock(std::filesystem::path path);
  ~FolderLock();
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;

 private:
  std::filesystem::path path_;
};

}  // namespace smemlab
