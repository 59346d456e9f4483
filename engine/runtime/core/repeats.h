#pragma once

#include <map>

#include "runtime/core/memory.h"

namespace smemlab::runtime {

/// Spares a timing loop all but its first launches. A launch with the same shape and arguments as
/// an earlier one, which finds the same bytes in all that the earlier one used, would do the same
/// again.
class Repeats {
 public:
  Repeats(Memory& memory, Reporter& reporter) : memory_(memory), reporter_(reporter) {}

  /// Gives memory and the checks the launch's effect, if that is known. Else the launch must be
  /// run.
  bool repeat(const device::LaunchRequest& request);

  /// Before a launch runs, which may change any region.
  void forget_fingerprints() { fingerprints_.clear(); }

  /// The launch that `repeat` refused has run to its end, with so many accesses.
  void learn(std::uint32_t launch, std::uint64_t accesses, bool is_on_gpu);

 private:
  /// A fingerprint of each region's bytes, by its start.
  using State = std::map<Address, std::string>;

  struct Known {
    std::uint32_t launch = 0;
    std::vector<Address> regions;  ///< that it used
    std::vector<check::HostChecks::PageRun> uses;
    State before;                            ///< empty until its effect is known
    std::map<Address, std::string> changed;  ///< those regions' bytes afterwards
    unsigned misses = 0;
  };

  void read(Address from, std::uint64_t size, std::string& bytes) const;
  [[nodiscard]] std::uint64_t size_of(Address region) const;
  [[nodiscard]] std::string take_fingerprint(Address region) const;
  const std::string& fingerprint_at(Address start);

  Memory& memory_;
  Reporter& reporter_;
  std::map<std::string, Known> known_;  ///< by shape and arguments
  std::uint64_t frees_ = 0;             ///< when those were valid
  std::uint64_t kept_bytes_ = 0;
  /// By a region's start, with its version then.
  std::map<Address, std::pair<std::uint64_t, std::string>> fingerprints_;
  // Of the launch under way.
  std::string key_;
  State found_;
};

}  // namespace smemlab::runtime
