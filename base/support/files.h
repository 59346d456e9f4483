#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace smemlab {

/// The file's bytes. Like everything here, throws an `Error` that names the path and the cause.
std::string read_file(const std::filesystem::path& path, std::uint64_t max_bytes = 256U << 20);

/// Replaces the file in one step, so that a kill or a full disk leaves the old contents whole.
/// Keeps its permissions, and creates missing folders.
void write_file(const std::filesystem::path& path, std::string_view bytes);

/// Writes a small file in the folder and removes it. Gives the cause if that fails.
std::error_code try_writing_in(const std::filesystem::path& folder);

/// "notes.txt.old-1", or the first such name beside `path` that nothing has.
std::filesystem::path unused_name(const std::filesystem::path& path, std::string_view tag);

/// A new private folder that is removed, with its contents, by the destructor.
class TemporaryFolder {
 public:
  TemporaryFolder();  ///< in the system's folder for temporary files
  explicit TemporaryFolder(const std::filesystem::path& parent);
  ~TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

}  // namespace smemlab
