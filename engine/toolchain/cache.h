#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>

namespace smemlab::toolchain {

/// A folder of files that stays as it is for as long as a copy of this object exists.
struct Held {
  std::filesystem::path folder;
  std::string not_kept;  ///< why the folder is a temporary one; empty if it is in the cache
  std::shared_ptr<const void> hold;
};

/// Folders of files, found by a `fingerprint` of all that went into them. Any number of processes
/// can share a cache: an entry appears whole, never changes, and is not removed while it is held.
class Cache {
 public:
  using Fill = std::function<void(const std::filesystem::path& empty_folder)>;

  Cache(std::filesystem::path folder, std::uint64_t most_bytes);

  /// The entry, made by `fill` if it is missing or has lost a file. Adding one removes the least
  /// recently used ones beyond the size limit. A cache that can't be written is no error.
  [[nodiscard]] Held obtain(const std::string& key, const Fill& fill) const;

 private:
  std::filesystem::path folder_;
  std::uint64_t most_bytes_;
};

/// The cache in the user's `cache_folder`.
Cache user_cache();

/// Copies a folder to `target` in one step, unless that is there already.
void publish(const std::filesystem::path& folder, const std::filesystem::path& target);

}  // namespace smemlab::toolchain
