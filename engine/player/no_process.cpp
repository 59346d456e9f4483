// What runtime/process defines for a program that runs.

#include "player/no_process.h"

#include "runtime/core/frames.h"
#include "runtime/core/profiled_launch.h"
#include "runtime/core/session.h"

namespace smemlab::player {

PresentCall& present_call() {
  thread_local PresentCall call;
  return call;
}

}  // namespace smemlab::player

namespace smemlab::runtime {

void stop(Reporter& reporter, const std::optional<Notice>& reason) {
  if (reason) reporter.send(*reason);
  throw player::Stopped();  // NOLINT(hicpp-exception-baseclass)
}

model::StreamId default_stream() { return model::legacy_stream; }
Frames current_frames() { return {player::present_call().number}; }

// The host has no variables, no heap and no mapped memory.
std::vector<StackFrame> active_frames() { return {}; }
std::uint64_t executable_base() { return 0; }
std::uint64_t pointer_at(std::uint64_t /*address*/) { return 0; }
bool is_host_address(std::uint64_t /*address*/) { return false; }
void watch_frees() {}
const std::vector<toolchain::HostVariable>& HostBuffers::variables() { return variables_; }
// NOLINTBEGIN(readability-convert-member-functions-to-static)
std::optional<HostRoom> HostBuffers::room_at(std::uint64_t /*address*/) {
  const std::uint64_t bytes = player::present_call().host_bytes;
  return bytes == 0 ? std::nullopt : std::optional(HostRoom{bytes});
}
void HostWatch::lift() {}
void HostWatch::arm() {}
std::vector<HostWatch::Busy> HostWatch::protected_among(std::uint64_t /*address*/,
                                                        std::uint64_t /*size*/) {
  return {};
}

// A profile needs `ptxas`, and `play` asks for none.
std::optional<model::Profile> Profiler::take(const Kernel& /*kernel*/,
                                             const device::LaunchRequest& /*request*/) {
  return std::nullopt;
}
// NOLINTEND(readability-convert-member-functions-to-static)
std::optional<device::LaunchFailure> launch_for_profile(Session& /*state*/,
                                                        const Kernel& /*kernel*/,
                                                        const device::LaunchRequest& /*request*/) {
  throw NotDone("a profile needs the CUDA toolkit");
}

}  // namespace smemlab::runtime
