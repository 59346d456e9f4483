#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string_view>
#include <vector>

namespace smemlab {

/// When a file of the right kind may be replaced. Any other is kept beside its successor.
enum class Replace : std::uint8_t {
  if_unchanged,  ///< since smemlab wrote it
  always,        ///< nothing but smemlab writes or changes this kind
  never,         ///< it may be the only copy of someone's work, even as smemlab wrote it
};

/// What a command writes.
struct FileKind {
  std::string_view name;                       ///< "a smemlab trace"
  std::string_view extension;                  ///< ".smemtrace"
  bool (*recognises)(std::string_view start);  ///< from a file's first 64 KiB
  Replace replace = Replace::if_unchanged;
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

  /// Checks again, and replaces the file in one step. Gives the copy of what it held, if its kind
  /// says to keep that, for the user to be told of.
  [[nodiscard]] std::optional<std::filesystem::path> write(std::string_view bytes) const;

 private:
  void check() const;
  [[nodiscard]] std::optional<std::filesystem::path> keep_contents(
      std::string_view successor) const;

  std::filesystem::path path_;
  FileKind kind_;
  std::vector<std::filesystem::path> inputs_;
};

/// Whether its extension is that of C, C++ or CUDA code, in either case.
bool is_named_as_source(const std::filesystem::path& path);

}  // namespace smemlab
