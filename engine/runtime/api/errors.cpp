#include "runtime/api/call.h"
#include "runtime/core/failures.h"
#include "runtime/core/frames.h"

namespace smemlab::runtime {

cudaError_t query(const Work& work, const char* name) {
  Session& state = session();
  const std::scoped_lock lock(state.mutex);
  const auto started = CheckingTime::Clock::now();
  state.watch.lift();
  try {
    work(state);
    state.end_call(started);
    return cudaSuccess;
  } catch (const device::CudaError& failure) {
    state.end_call(started);
    report_failure(state, state.asynchronous_call != nullptr ? state.asynchronous_call : name,
                   failure, model::Cause::bad_argument, current_frames());
    return last_error() = static_cast<cudaError_t>(failure.code());
  } catch (const std::bad_alloc&) {
    stop(state.reporter,
         make_notice(Notice::Kind::not_done, "this computer ran out of memory", current_frames()));
  } catch (const std::exception& failure) {
    stop(state.reporter, make_notice(Notice::Kind::not_done, failure.what(), current_frames()));
  }
}

cudaError_t call(const Work& work, const char* name) {
  Session& state = session();
  const std::scoped_lock lock(state.mutex);
  if (state.sticky_error != cudaSuccess) return last_error() = state.sticky_error;
  return query(work, name);
}

/// Ends the run as not done, at the line that called.
CUDA_API void smemlab_refuse(const char* cause) {
  query([&](Session& /*state*/) { throw Error(cause); });
}

CUDA_API cudaError_t cudaPeekAtLastError() {
  Session& state = session();
  const std::scoped_lock lock(state.mutex);
  return state.sticky_error != cudaSuccess ? state.sticky_error : last_error();
}

CUDA_API cudaError_t cudaGetLastError() {
  const cudaError_t code = cudaPeekAtLastError();
  last_error() = cudaSuccess;
  return code;
}

CUDA_API const char* cudaGetErrorName(int code) { return error_text(code).name; }

CUDA_API const char* cudaGetErrorString(int code) { return error_text(code).text; }

}  // namespace smemlab::runtime
