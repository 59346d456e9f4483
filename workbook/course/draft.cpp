#include "course/draft.h"

#include <algorithm>
#include <array>

#include "support/files.h"
#include "support/folder_lock.h"
#include "support/text.h"

namespace smemlab::course {

namespace fs = std::filesystem;

namespace {

Draft::Text text_of(const fs::path& file) {
  std::error_code ignored;
  if (!fs::is_regular_file(file, ignored)) return std::nullopt;
  return normalise_text(read_file(file));
}

}  // namespace

fs::path Draft::beside(const char* suffix) const { return fs::path(path_).concat(suffix); }

Draft::Text Draft::read() const { return text_of(path_); }

void Draft::replace(const Text& seen, const Text& text) const {
  const FolderLock lock(beside(".lock"));
  if (const Text found = read(); found && found != seen && found != text) set_aside(*found);
  if (text) return write_file(path_, *text);
  fs::remove(path_);
  fs::remove(beside(".base"));
}

std::optional<bool> Draft::is_based_on(const std::string& original) const {
  const Text noted = text_of(beside(".base"));
  if (!noted) return std::nullopt;
  return *noted == fingerprint(std::array{original});
}

void Draft::note_base(const std::string& original) const {
  if (is_based_on(original) != true) write_file(beside(".base"), fingerprint(std::array{original}));
}

std::vector<fs::path> Draft::other_versions() const {
  const std::string prefix = beside(".other-").filename();
  std::vector<std::pair<fs::file_time_type, fs::path>> found;
  std::error_code missing;
  for (const fs::directory_entry& file : fs::directory_iterator(path_.parent_path(), missing)) {
    const std::string name = file.path().filename();
    if (name.starts_with(prefix)) found.emplace_back(file.last_write_time(missing), file.path());
  }
  std::ranges::sort(found);
  std::vector<fs::path> files;
  files.reserve(found.size());
  for (const auto& [time, file] : found) files.push_back(file);
  return files;
}

void Draft::set_aside(const std::string& text) const {
  if (std::ranges::count(other_versions(), text, text_of) == 0) {
    write_file(unused_name(path_, "other"), text);
  }
}

void Draft::add_other_version(const std::string& text) const {
  const FolderLock lock(beside(".lock"));
  set_aside(text);
}

fs::path Draft::retire(const std::string& text) const {
  const FolderLock lock(beside(".lock"));
  for (int number = 1; const Text old = text_of(beside(".old-").concat(std::to_string(number)));
       ++number) {
    if (old == text) return beside(".old-").concat(std::to_string(number));
  }
  const fs::path file = unused_name(path_, "old");
  write_file(file, text);
  return file;
}

void Draft::retire_other_versions() const {
  const FolderLock lock(beside(".lock"));
  for (const fs::path& file : other_versions()) fs::rename(file, unused_name(path_, "old"));
}

}  // namespace smemlab::course
