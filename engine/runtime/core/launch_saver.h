#pragma once

#include <deque>

#include "runtime/core/code.h"
#include "runtime/core/memory_copies.h"
#include "runtime/launch_stream.h"

namespace smemlab::runtime {

/// Saves launches for a second run, and sends the runner those that it may want. Only its end tells
/// whether a launch is one of those, so memory is copied before each, for as long as that costs
/// little beside the checks. It only reads the program's state.
class LaunchSaver {
 public:
  LaunchSaver(const Setup& setup, Reporter& reporter, device::Device& device, Memory& memory,
              const Code& code);

  void begin(const Kernel& kernel, const device::LaunchRequest& request, std::uint64_t heap_bytes);
  /// The launch that is about to run, or null. It may yet use memory that was not saved.
  [[nodiscard]] const device::SavedLaunch* saved_so_far() const;
  /// The launch that has just run, until `end`; null if it can't run again.
  [[nodiscard]] const device::SavedLaunch* saved();
  /// The launch is too long to run again, whatever its accesses say.
  void give_up();
  /// Later launches of a kernel that `is_suspect` are saved too.
  void end(std::uint64_t accesses, bool failed, bool is_suspect);
  /// At the program's end: sends the last launches, if their buffers are wanted.
  void finish();

 private:
  struct KernelHistory {
    std::uint32_t launches = 0;
    bool was_racy = false;
    bool is_suspect = false;
  };

  /// Why the launch is not saved; empty if it is.
  std::string save_memory(const Kernel& kernel);
  [[nodiscard]] std::vector<const check::Region*> regions_to_save() const;
  [[nodiscard]] std::string obstacle() const;
  [[nodiscard]] bool has_room_for(std::uint64_t work) const;
  [[nodiscard]] bool is_small() const;
  void save_effect();
  void send_for_viewing();
  void send_racy();

  const model::SecondLooks wanted_;
  const std::uint64_t most_bytes_;  ///< of one launch
  Reporter& reporter_;
  device::Device& device_;
  const Code& code_;
  MemoryCopies copies_;
  LaunchWriter writer_;
  std::map<model::Id, KernelHistory> kernels_;
  std::uint64_t allowance_;  ///< see `MemoryCopies::cost`
  std::uint32_t suspects_ = 0;
  std::uint64_t suspects_work_ = 0;
  bool lost_race_ = false;

  std::uint32_t turns_ = 0;
  std::deque<LaunchReport> latest_;  ///< that have not been sent
  LaunchReport report_;              ///< of the launch under way
};

}  // namespace smemlab::runtime
