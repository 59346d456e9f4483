#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

namespace smemlab {

/// What a command writes.
struct FileKind {
  std::string_view name;                       ///< "a smemlab trace"
  std::string_view extension;                  ///< ".smemtrace"
  bool (*recognises)(std::string_view start);  ///< from a file's first 64 KiB
};

/// The only way in which a command writes to a path that the user named.
class OutputFile {
 public:
  /// Make it before the work starts. Throws an `Error` if the path is one of the `inputs`, holds a
  /// file of another kind, or can't be written. Changes nothing.
  OutputFile(std::filesystem::path path, FileKind kind,
             std::vector<std::filesystem::path> inputs = {});

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

  /// Whether writing would replace something.
  [[nodiscard]] bool occupied() const;

  /// Checks again, and replaces the file in one step.
  void write(std::string_view bytes) const;

 private:
  void check() const;

  std::filesystem::path path_;
  FileKind kind_;
  std::vector<std::filesystem::path> inputs_;
};

/// Whether its extension is that of C, C++ or CUDA code, in either case.
bool is_named_as_source(const std::filesystem::path& path);

}  // namespace smemlab
