#include "support/output_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <fstream>

#include "support/error.h"
#include "support/files.h"
#include "support/folders.h"
#include "support/platform.h"
#include "support/text.h"

namespace smemlab {

namespace fs = std::filesystem;

namespace {

std::string extension_of(const fs::path& path) { return lower_case(path.extension().string()); }

std::string start_of(const fs::path& path) {
  std::string start(std::size_t{64} << 10, '\0');
  std::ifstream file(path, std::ios::binary);
  if (!file) throw Error(fmt::format("cannot read {}, so it is not replaced", path.string()));
  start.resize(file.read(start.data(), std::ssize(start)).gcount());
  return start;
}

/// An empty file that says that smemlab has written these bytes, wherever they are now.
fs::path receipt_for(std::string_view bytes) {
  return data_folder() / "written" / fingerprint(std::array{std::string(bytes)});
}

bool was_written(std::string_view bytes) {
  try {
    std::error_code ignored;
    return fs::exists(receipt_for(bytes), ignored);
  } catch (const Error&) {
    return false;
  }
}

void note_written(std::string_view bytes) {
  try {
    write_file(receipt_for(bytes), "");
  } catch (const Error&) {
    return;  // Without its receipt, a file is kept once more than it need be.
  }
}

/// A file is replaced by a new one from the same folder, which is made if it is missing.
void insist_on_writable(const fs::path& path) {
  std::error_code cause;
  const auto insist = [&] {
    if (cause) throw Error(fmt::format("cannot write {}: {}", path.string(), cause.message()));
  };
  std::error_code ignored;
  if (fs::is_directory(path, ignored) || !path.has_filename()) {
    cause = std::make_error_code(std::errc::is_a_directory);
  } else if (fs::exists(path, cause)) {
    cause = platform::write_access(path);
  }
  insist();
  if (fs::is_other(path, ignored)) return;
  fs::path folder = fs::weakly_canonical(fs::absolute(path), cause).parent_path();
  insist();
  while (!fs::exists(folder, ignored) && folder.has_relative_path()) folder = folder.parent_path();
  // Only a real write tells of a full disk, a quota, or a file system that takes no files.
  cause = try_writing_in(folder);
  insist();
}

}  // namespace

bool is_named_as_source(const fs::path& path) {
  constexpr std::array extensions{".cu", ".cuh", ".c",   ".cc",  ".cpp", ".cxx",
                                  ".h",  ".hh",  ".hpp", ".hxx", ".inc", ".inl"};
  return std::ranges::count(extensions, extension_of(path)) > 0;
}

OutputFile::OutputFile(fs::path path, FileKind kind, std::vector<fs::path> inputs)
    : path_(std::move(path)), kind_(kind), inputs_(std::move(inputs)) {
  check();
  insist_on_writable(path_);
}

bool OutputFile::occupied() const {
  std::error_code ignored;
  return fs::is_regular_file(path_, ignored) && fs::file_size(path_, ignored) != 0;
}

void OutputFile::check() const {
  std::error_code ignored;
  if (!fs::is_regular_file(path_, ignored)) return;
  for (const fs::path& input : inputs_) {
    if (!fs::equivalent(path_, input, ignored)) continue;
    throw Error(fmt::format(
        "this would overwrite {}, which is one of the inputs; name another file", path_.string()));
  }
  // An empty file has no contents to go by. It may come from `mktemp`, or be an empty submission.
  const bool named_as_input = extension_of(path_) != kind_.extension &&
                              (is_named_as_source(path_) ||
                               std::ranges::count(inputs_, extension_of(path_), extension_of) > 0);
  if (occupied() ? kind_.recognises(start_of(path_)) : !named_as_input) return;
  throw Error(fmt::format("this would overwrite {}, which is not {}; name another file",
                          path_.string(), kind_.name));
}

std::optional<fs::path> OutputFile::keep_contents(std::string_view successor) const {
  if (kind_.replace == Replace::always || !occupied()) return std::nullopt;
  const std::string held = read_file(path_);
  if (held == successor || (kind_.replace == Replace::if_unchanged && was_written(held)))
    return std::nullopt;
  fs::path copy = unused_name(path_, "old");
  std::error_code cause;
  // Unlike a new file, a copy is as private as the original.
  if (!fs::copy_file(path_, copy, cause)) {
    std::error_code ignored;
    fs::remove(copy, ignored);
    throw Error(fmt::format("cannot keep what {} holds, so it is not replaced: {}", path_.string(),
                            cause.message()));
  }
  return copy;
}

std::optional<fs::path> OutputFile::write(std::string_view bytes) const {
  check();
  std::optional<fs::path> copy = keep_contents(bytes);
  write_file(path_, bytes);
  if (kind_.replace == Replace::if_unchanged) note_written(bytes);
  return copy;
}

}  // namespace smemlab
