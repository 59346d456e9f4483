#pragma once

#include "model/buffer_state.h"
#include "runtime/launch_stream.h"

namespace smemlab::runner {

/// The buffers that a launch is given, and the variables that its kernel names.
std::vector<model::BufferState> buffer_states(const runtime::LaunchReport& report,
                                              const ptx::Image& image);

/// Up to eight bytes of saved memory.
struct SavedValue {
  std::uint64_t bits = 0;
  bool is_written = true;
};
/// Nothing unless one region holds them all.
std::optional<SavedValue> value_at(const device::SavedMemory& memory, device::Address address,
                                   unsigned size);

}  // namespace smemlab::runner
