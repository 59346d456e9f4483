#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace smemlab::course {

/// The user's unsaved version of one source file, as a plain file that windows and outside editors
/// share. Where two versions meet, one is kept beside the draft, as `NAME.other-1`, until the user
/// has chosen. A change that can't be written throws an `Error`.
class Draft {
 public:
  using Text = std::optional<std::string>;  ///< nothing for no draft

  explicit Draft(std::filesystem::path path) : path_(std::move(path)) {}

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] Text read() const;

  /// Writes or removes the draft. If it holds neither `seen`, which the caller last read or wrote,
  /// nor `text`, that becomes another version.
  void replace(const Text& seen, const Text& text) const;

  /// Whether the draft was made from this text of its file; nothing if that was not noted.
  [[nodiscard]] std::optional<bool> is_based_on(const std::string& original) const;
  void note_base(const std::string& original) const;

  /// Oldest first.
  [[nodiscard]] std::vector<std::filesystem::path> other_versions() const;

  /// Unless one of them has that text already.
  void add_other_version(const std::string& text) const;

  /// Keeps a text that the user gives up as the next `NAME.old-1`, unless one of those has it.
  std::filesystem::path retire(const std::string& text) const;  // NOLINT(modernize-use-nodiscard)

  /// The user has chosen: the other versions become `NAME.old-1` and so on, which nothing reads.
  void retire_other_versions() const;

 private:
  [[nodiscard]] std::filesystem::path beside(const char* suffix) const;
  void set_aside(const std::string& text) const;

  std::filesystem::path path_;
};

}  // namespace smemlab::course
