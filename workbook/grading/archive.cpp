#include "grading/archive.h"

#include <fmt/format.h>
#include <zip.h>

#include <algorithm>
#include <memory>

#include "support/files.h"
#include "support/text.h"

namespace smemlab::grading {
namespace fs = std::filesystem;
namespace {

constexpr std::size_t most_entries = 20'000;
constexpr std::size_t longest_entry_name = 1024;
constexpr std::uintmax_t most_zip_bytes = std::uintmax_t{1} << 30;
constexpr std::size_t most_inner_entries = 2'000;
constexpr std::size_t most_inner_zip_bytes = std::size_t{20} << 20;

using Zip = std::shared_ptr<zip_t>;

void check_count(const fs::path& root, std::size_t entries, std::size_t most) {
  if (entries > most)
    throw Error(fmt::format("{} has more than {} entries, which is the limit", root.string(),
                            with_commas(most)));
}

std::optional<std::string> read_zipped(const Zip& zip, zip_uint64_t index, std::size_t most,
                                       const fs::path& name) {
  const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(
      zip_fopen_index(zip.get(), index, 0), zip_fclose);
  std::string bytes;
  // The checksum is compared by the read that finds the end.
  for (std::array<char, 1 << 14> piece{}; bytes.size() <= most;) {
    const zip_int64_t size = file ? zip_fread(file.get(), piece.data(), piece.size()) : -1;
    if (size < 0)
      throw DamagedZip(fmt::format("cannot read {}: {}", name.string(),
                                   file ? zip_file_strerror(file.get()) : zip_strerror(zip.get())));
    if (size == 0) return bytes;
    bytes.append(piece.data(), size);
  }
  return std::nullopt;
}

/// `path` is for messages, and `prefix` starts each name.
std::vector<Entry> entries_in(const Zip& zip, const fs::path& path, const fs::path& prefix,
                              std::size_t most) {
  const auto count = static_cast<zip_uint64_t>(zip_get_num_entries(zip.get(), 0));
  check_count(path, count, most);
  std::vector<Entry> entries;
  for (zip_uint64_t index = 0; index < count; ++index) {
    const char* stored = zip_get_name(zip.get(), index, ZIP_FL_ENC_GUESS);
    const std::string text = replace_all(stored != nullptr ? stored : "", "\\", "/");
    if (text.size() > longest_entry_name)
      throw Error(path.string() + " has an entry whose name is longer than 1,024 bytes");
    if (text.empty() || text.ends_with('/')) continue;
    const fs::path name = fs::path(text).relative_path();
    entries.push_back({prefix / name, [zip, index, whole = path / name](std::size_t bytes) {
                         return read_zipped(zip, index, bytes, whole);
                       }});
  }
  std::ranges::stable_sort(entries, {}, &Entry::name);
  return entries;
}

}  // namespace

Entry entry_of_file(const fs::path& file) {
  return {file.filename(), [file](std::size_t most) -> std::optional<std::string> {
            std::error_code missing;
            if (fs::is_other(file, missing)) throw Error("It is not a regular file.");
            if (fs::file_size(file, missing) > most && !missing) return std::nullopt;
            return read_file(file);
          }};
}

std::vector<Entry> entries_of_folder(const fs::path& folder) {
  std::vector<Entry> entries;
  std::error_code failure;
  for (fs::recursive_directory_iterator at(folder, failure), end; !failure && at != end;
       at.increment(failure)) {
    // A class of repositories would use up the limit on these.
    if (at->path().filename() == ".git") at.disable_recursion_pending();
    if (at->is_directory() && !at->is_symlink()) continue;
    Entry& entry = entries.emplace_back(entry_of_file(at->path()));
    entry.name = at->path().lexically_relative(folder);
    // It might lead to another's answer.
    if (at->is_symlink())
      entry.read = [](std::size_t) -> std::string { throw Error("It is a link, not a file."); };
    check_count(folder, entries.size(), most_entries);
  }
  if (failure) throw Error(fmt::format("cannot read {}: {}", folder.string(), failure.message()));
  std::ranges::sort(entries, {}, &Entry::name);
  return entries;
}

std::vector<Entry> entries_of_zip(const fs::path& file) {
  std::error_code missing;
  if (fs::file_size(file, missing) > most_zip_bytes && !missing)
    throw Error(file.string() + " is larger than 1 GB, which is the limit for a zip");
  zip_t* opened = zip_open(file.c_str(), ZIP_RDONLY, nullptr);
  if (opened == nullptr)
    throw Error(fmt::format("cannot read {}: {}", file.string(),
                            missing ? missing.message() : "it is not a whole zip file"));
  return entries_in({opened, zip_discard}, file, {}, most_entries);
}

std::vector<Entry> entries_of_zip(const Entry& zip) {
  const auto bytes = std::make_shared<std::optional<std::string>>(zip.read(most_inner_zip_bytes));
  if (!*bytes) throw Error("The zip is larger than 20 MB.");
  zip_source_t* source = zip_source_buffer_create((*bytes)->data(), (*bytes)->size(), 0, nullptr);
  zip_t* opened = zip_open_from_source(source, ZIP_RDONLY, nullptr);
  if (opened == nullptr) {
    zip_source_free(source);
    throw Error("The zip is not whole.");
  }
  std::vector<Entry> entries = entries_in({opened, [bytes](zip_t* own) { zip_discard(own); }},
                                          zip.name.filename(), zip.name, most_inner_entries);
  // Damage in a student's own zip concerns no one else.
  for (Entry& entry : entries) {
    entry.read = [read = entry.read](std::size_t most) {
      try {
        return read(most);
      } catch (const DamagedZip&) {
        throw Error("The zip is damaged, or has a password.");
      }
    };
  }
  return entries;
}

std::string zip_of(const std::map<std::string, std::string>& files) {
  const TemporaryFolder folder;
  const fs::path path = folder.path() / "files.zip";
  zip_t* zip = zip_open(path.c_str(), ZIP_CREATE, nullptr);
  if (zip == nullptr) throw Error("cannot write " + path.string());
  const bool has_all = std::ranges::all_of(files, [&](const auto& file) {
    zip_source_t* bytes = zip_source_buffer(zip, file.second.data(), file.second.size(), 0);
    if (zip_file_add(zip, file.first.c_str(), bytes, ZIP_FL_ENC_GUESS) >= 0) return true;
    zip_source_free(bytes);
    return false;
  });
  if (has_all && zip_close(zip) == 0) return read_file(path);
  const std::string cause = zip_strerror(zip);
  zip_discard(zip);
  throw Error(fmt::format("cannot write {}: {}", path.string(), cause));
}

bool is_zip(const fs::path& name) { return lower_case(name.extension().string()) == ".zip"; }

}  // namespace smemlab::grading
