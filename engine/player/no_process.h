#pragma once

#include <cstdint>

/// A script has no process, so the runtime learns from this what it would find out from one.
namespace smemlab::player {

struct PresentCall {
  std::uint64_t number = 0;      ///< from 1, of the first call from its line; stands for its stack
  std::uint64_t host_bytes = 0;  ///< of the buffer on the host's side of a copy; 0 if not known
};

/// Of this thread.
PresentCall& present_call();

/// What `runtime::stop` throws. It is no `std::exception`, so that nothing on its way catches it.
struct Stopped {};

}  // namespace smemlab::player
