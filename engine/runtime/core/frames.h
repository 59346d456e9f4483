#pragma once

#include <algorithm>

#include "runtime/protocol.h"

namespace smemlab::runtime {

/// The calls in the program's own code that led here. Safe in a signal handler after its first use.
Frames current_frames();

/// The same as a finding holds them.
inline model::HostStack stack_of(const Frames& frames) {
  return {frames.begin(), std::ranges::find(frames.begin() + 1, frames.end(), 0U)};
}
inline model::HostStack current_stack() { return stack_of(current_frames()); }

/// A call of the program's own that is under way.
struct StackFrame {
  std::uint64_t code = 0;  ///< where it stands, like one of `Frames`; zero if there is none
  std::uint64_t base = 0;  ///< DWARF's canonical frame address
};

/// Of this thread, the innermost first.
std::vector<StackFrame> active_frames();
/// The one of this thread that has the address among its variables.
StackFrame frame_around(std::uint64_t address);
std::uint64_t executable_base();

/// The one call that returns to `address`.
Frames frame_before(const void* address);

}  // namespace smemlab::runtime
