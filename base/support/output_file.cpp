#include "support/output_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <fstream>

#include "support/error.h"
#include "support/files.h"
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

void OutputFile::write(std::string_view bytes) const {
  check();
  write_file(path_, bytes);
}

}  // namespace smemlab
