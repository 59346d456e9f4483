#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <string>

#include "process/descriptor.h"

namespace smemlab::toolchain {

/// The files that a folder had when it was opened. They can be read and run, by child processes
/// too, for as long as a copy of this object exists, even if the folder is deleted.
class OpenFiles {
 public:
  OpenFiles() = default;

  /// Leaves out what can't be opened.
  explicit OpenFiles(const std::filesystem::path& folder);

  [[nodiscard]] bool has(const std::string& name) const { return files_.contains(name); }

  /// Empty if there is no such file. Once the last copy is gone, it may name any other file.
  [[nodiscard]] std::filesystem::path path(const std::string& name) const;

  [[nodiscard]] std::uint64_t total_size() const;

  /// Makes a folder with copies of the files in one step, unless `target` is there already.
  void publish(const std::filesystem::path& target) const;

 private:
  std::map<std::string, std::shared_ptr<const process::Descriptor>> files_;
};

}  // namespace smemlab::toolchain
