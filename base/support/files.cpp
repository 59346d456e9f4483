#include "support/files.h"

#include <fmt/format.h>

#include <array>
#include <cerrno>
#include <fstream>
#include <random>

#include "support/error.h"

namespace smemlab {
namespace fs = std::filesystem;
namespace {

std::string unique_suffix() {
  std::random_device random;
  return fmt::format("{:08x}{:08x}", random(), random());
}

std::error_code last_error() { return {errno, std::generic_category()}; }

Error file_error(std::string_view verb, const fs::path& path, std::error_code cause) {
  return Error{fmt::format("cannot {} {}: {}", verb, path.string(), cause.message())};
}

std::error_code write_in_place(const fs::path& path, std::string_view bytes) {
  std::ofstream file(path, std::ios::binary);
  file.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
  file.close();
  return file ? std::error_code{} : last_error();
}

fs::path system_temporary_folder() {
  std::error_code cause;
  fs::path folder = fs::temp_directory_path(cause);
  if (cause) throw Error("TMPDIR names no folder for temporary files: " + cause.message());
  return fs::absolute(folder);
}

}  // namespace

std::string read_file(const fs::path& path, std::uint64_t max_bytes) {
  std::error_code ignored;
  if (fs::is_directory(path, ignored)) {
    throw file_error("read", path, std::make_error_code(std::errc::is_a_directory));
  }
  std::ifstream file(path, std::ios::binary);
  if (!file) throw file_error("read", path, last_error());
  bool too_large = fs::is_regular_file(path, ignored) && fs::file_size(path) > max_bytes;
  std::string bytes;
  for (std::array<char, 1U << 16> piece; file && !too_large; too_large = bytes.size() > max_bytes) {
    file.read(piece.data(), piece.size());
    bytes.append(piece.data(), static_cast<std::size_t>(file.gcount()));
  }
  if (too_large) {
    throw Error(
        fmt::format("{} is larger than the limit of {} MiB", path.string(), max_bytes >> 20));
  }
  if (file.bad()) throw file_error("read", path, last_error());
  return bytes;
}

void write_file(const fs::path& path, std::string_view bytes) {
  std::error_code ignored;
  std::error_code cause;
  if (fs::is_other(path, ignored)) {  // renaming would replace the device or the pipe itself
    cause = write_in_place(path, bytes);
  } else {
    const fs::path target = fs::is_symlink(path, ignored) ? fs::weakly_canonical(path) : path;
    const fs::path draft = target.parent_path() / (".smemlab-" + unique_suffix());
    fs::create_directories(target.parent_path(), ignored);
    cause = write_in_place(draft, bytes);
    const fs::file_status old = fs::status(target, ignored);
    if (fs::is_regular_file(old)) fs::permissions(draft, old.permissions(), ignored);
    if (!cause) fs::rename(draft, target, cause);
    if (cause) fs::remove(draft, ignored);
  }
  if (cause) throw file_error("write", path, cause);
}

std::error_code try_writing_in(const fs::path& folder) {
  const fs::path trial = folder / (".smemlab-" + unique_suffix());
  const std::error_code cause = write_in_place(trial, "\n");
  std::error_code ignored;
  fs::remove(trial, ignored);
  return cause;
}

fs::path unused_name(const fs::path& path, std::string_view tag) {
  std::error_code ignored;
  for (unsigned number = 1;; ++number) {
    fs::path name = fs::path(path).concat(fmt::format(".{}-{}", tag, number));
    if (!fs::exists(fs::symlink_status(name, ignored))) return name;
  }
}

TemporaryFolder::TemporaryFolder() : TemporaryFolder(system_temporary_folder()) {}

TemporaryFolder::TemporaryFolder(const fs::path& parent)
    : path_(parent / ("smemlab-" + unique_suffix())) {
  std::error_code cause;
  fs::create_directories(path_, cause);
  if (!cause) fs::permissions(path_, fs::perms::owner_all, cause);
  if (cause) throw file_error("create", path_, cause);
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace smemlab
