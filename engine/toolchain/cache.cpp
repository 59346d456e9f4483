#include "toolchain/cache.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <optional>
#include <vector>

#include "support/error.h"
#include "support/files.h"
#include "support/folders.h"
#include "toolchain/descriptor.h"

namespace smemlab::toolchain {
namespace fs = std::filesystem;
namespace {

/// A key's first digit picks a shelf, so that adding an entry need only weigh a part of the cache.
constexpr std::uint64_t shelves = 16;
constexpr std::uint64_t user_cache_bytes = std::uint64_t{1} << 30;

/// Holds the total size of an entry's other files. Whoever uses the entry has a shared lock on it,
/// and whoever removes the entry an exclusive one. A process that is killed loses its locks.
constexpr const char* size_file = "size";

/// Another process may remove the entry meanwhile.
std::uint64_t size_of(const fs::path& entry) {
  std::uint64_t total = 0;
  std::error_code gone;
  for (fs::directory_iterator file(entry, gone); !gone && file != end(file); file.increment(gone)) {
    std::error_code no_size;
    const std::uint64_t size = file->file_size(no_size);
    if (!no_size && file->path().filename() != size_file) total += size;
  }
  return total;
}

/// Null if the entry is not there, or a lock is in the way. A file system without locks grants all.
std::shared_ptr<Descriptor> lock_entry(const fs::path& entry, int open_flags, int operation) {
  const fs::path path = entry / size_file;
  auto file = std::make_shared<Descriptor>(open(path.c_str(), open_flags | O_CLOEXEC, 0666));
  if (file->number() < 0) return nullptr;
  if (flock(file->number(), operation | LOCK_NB) != 0 && errno == EWOULDBLOCK) return nullptr;
  // Between opening and locking, the entry may have been removed, and even made again.
  struct stat locked{};
  struct stat named{};
  const bool current = fstat(file->number(), &locked) == 0 && stat(path.c_str(), &named) == 0 &&
                       locked.st_ino == named.st_ino;
  return current ? file : nullptr;
}

/// Nothing if the entry is missing, or a power cut or a cleaner of old files has damaged it.
std::optional<Held> hold_entry(const fs::path& entry) {
  const auto lock = lock_entry(entry, O_RDONLY, LOCK_SH);
  std::uint64_t size = 0;
  if (!lock || !(std::ifstream(entry / size_file) >> size) || size != size_of(entry)) {
    return std::nullopt;
  }
  std::error_code read_only;
  fs::last_write_time(entry, fs::file_time_type::clock::now(), read_only);
  return Held{.folder = entry, .hold = lock};
}

void remove_unless_held(const fs::path& entry) {
  const auto lock = lock_entry(entry, O_RDWR | O_CREAT, LOCK_EX);
  if (!lock) return;
  const fs::path aside = unused_name(entry, "old");
  std::error_code failure;
  fs::rename(entry, aside, failure);
  if (!failure) fs::remove_all(aside, failure);
}

/// What a killed run left on the shelf is weighed, and removed in its turn, like any entry.
void trim_shelf(const fs::path& shelf, std::uint64_t most_bytes) {
  std::error_code gone;
  std::vector<std::pair<fs::file_time_type, fs::path>> entries;
  for (const auto& entry : fs::directory_iterator(shelf, gone)) {
    const auto used = entry.last_write_time(gone);
    if (!gone) entries.emplace_back(used, entry.path());
  }
  std::ranges::sort(entries, std::greater{});
  std::uint64_t total = 0;
  for (const auto& [used, entry] : entries) {
    total += size_of(entry);
    if (total > most_bytes) remove_unless_held(entry);
  }
}

}  // namespace

Cache::Cache(fs::path folder, std::uint64_t most_bytes)
    : folder_(std::move(folder)), most_bytes_(most_bytes) {}

Held Cache::obtain(const std::string& key, const Fill& fill) const {
  const fs::path entry = folder_ / key.substr(0, 1) / key;
  if (const auto held = hold_entry(entry)) return *held;

  const auto scratch = std::make_shared<const TemporaryFolder>();
  fill(scratch->path());
  if (const auto held = hold_entry(entry)) return *held;  // another run was quicker
  const std::uint64_t size = size_of(scratch->path());
  write_file(scratch->path() / size_file, fmt::to_string(size));
  Held temporary{.folder = scratch->path(), .hold = scratch};
  try {
    const std::uint64_t room = most_bytes_ / shelves;
    remove_unless_held(entry);
    trim_shelf(entry.parent_path(), room - std::min(size, room));
    publish(scratch->path(), entry);
  } catch (const Error& failure) {
    temporary.not_kept = failure.what();
  }
  return hold_entry(entry).value_or(temporary);
}

Cache user_cache() { return {cache_folder() / "compiled", user_cache_bytes}; }

void publish(const fs::path& folder, const fs::path& target) {
  const fs::path parent = target.parent_path();
  const TemporaryFolder draft(parent);
  std::error_code cause;
  fs::copy(folder, draft.path(), cause);
  if (!cause) fs::permissions(draft.path(), fs::status(parent, cause).permissions(), cause);
  if (!cause) fs::rename(draft.path(), target, cause);
  if (std::error_code ignored; cause && !fs::exists(target, ignored)) {
    throw Error(fmt::format("cannot write in {}: {}", parent.string(), cause.message()));
  }
}

}  // namespace smemlab::toolchain
