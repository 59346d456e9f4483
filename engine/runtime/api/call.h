#pragma once

#include <driver_types.h>

#include <functional>
#include <string>

#include "runtime/core/require.h"
#include "runtime/process/start.h"

/// Marks a function of the CUDA runtime API. `cuda_runtime_api.h` is not included, because some of
/// its declarations differ between the toolkits that a checked program may come from.
#define CUDA_API extern "C" [[gnu::visibility("default")]]

namespace smemlab::runtime {

/// As on an H100. The least is 0.
constexpr int greatest_stream_priority = -5;

using Work = std::function<void(Session&)>;

/// Does the work of the API function `name` under the session's lock. A `device::CudaError` becomes
/// the result, the thread's last error and a finding or a note; any other exception ends the run.
/// After a kernel's fault, the result is that error and nothing is done.
cudaError_t call(const Work& work, const char* name = __builtin_FUNCTION());

/// The same for a function that still works after a fault.
cudaError_t query(const Work& work, const char* name = __builtin_FUNCTION());

/// `call` for a function of a library, whose failure is not the runtime's last error.
inline cudaError_t library_call(const Work& work, const char* name) {
  const cudaError_t before = last_error();
  const cudaError_t code = call(work, name);
  last_error() = before;
  return code;
}

/// For the `...Async` function `name`: checks the stream, and does there what `plain` does.
template <typename Plain, typename... Arguments>
cudaError_t on_stream(const char* name, cudaStream_t stream, Plain plain, Arguments... arguments) {
  const std::scoped_lock lock(session().mutex);
  cudaError_t code =
      call([&](Session& state) { state.memory.queued_on = state.stream(stream).id; }, name);
  session().asynchronous_call = name;
  if (code == cudaSuccess) code = plain(arguments...);
  session().asynchronous_call = nullptr;
  session().memory.queued_on.reset();
  return code;
}

/// For a hint or a setting that changes speed at most.
inline cudaError_t no_effect() {
  return call([](Session& /*state*/) {});
}

inline void check_device(int device) {
  require(device == 0, cudaErrorInvalidDevice, "a checked program sees one device, number 0");
}

}  // namespace smemlab::runtime
