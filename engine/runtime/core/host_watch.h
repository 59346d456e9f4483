#pragma once

#include <ucontext.h>

#include <atomic>
#include <mutex>
#include <vector>

#include "runtime/core/reporter.h"

namespace smemlab::runtime {

/// Sees the host touch managed or pinned memory that a kernel or a copy may still be using. Between
/// CUDA calls the pages of such memory are protected, so that touching one raises a signal.
class HostWatch {
 public:
  /// `calls` is the session's lock.
  HostWatch(Reporter& reporter, std::recursive_mutex& calls) : reporter_(reporter), calls_(calls) {}

  // For the thread that holds the session's lock, before and after its work.
  void lift();
  void arm();
  [[nodiscard]] bool protects(std::uint64_t address, std::uint64_t size) {
    return !protected_among(address, size).empty();
  }

  /// Returns whether the fault was the watch's, so that the instruction can run again.
  bool on_fault(std::uint64_t address, ucontext_t& context);
  /// The same for the trap after an instruction that `on_fault` let through.
  bool on_step(ucontext_t& context);

  /// The system raises no signal for a protected buffer, and fails the call. Safe at any time.
  static void before_system_call(const void* buffer, std::size_t size, bool writes);

 private:
  using Busy = check::HostChecks::Busy;

  /// Those that have any of the bytes.
  std::vector<Busy> protected_among(std::uint64_t address, std::uint64_t size);
  void look_at(std::uint64_t address, std::uint64_t size, bool writes);

  Reporter& reporter_;
  std::recursive_mutex& calls_;
  std::mutex mutex_;  ///< guards `protected_`; taken last
  std::vector<Busy> protected_;
  std::uint64_t steps_ = 0;
};

}  // namespace smemlab::runtime
