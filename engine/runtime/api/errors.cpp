#include <algorithm>
#include <array>

#include "runtime/api/call.h"
#include "runtime/core/frames.h"

namespace smemlab::runtime {
namespace {

struct ErrorText {
  int code;
  const char* name;
  const char* text;
};

constexpr auto error_texts = std::to_array<ErrorText>({
#include "error_table.inc"
});

ErrorText error_text(int code) {
  const auto* found = std::ranges::find(error_texts, code, &ErrorText::code);
  constexpr const char* unknown = "unrecognized error code";
  return found == error_texts.end() ? ErrorText{code, unknown, unknown} : *found;
}

}  // namespace

std::string describe_failure(std::string_view subject, const device::CudaError& failure) {
  return fmt::format("{} failed with {}: {}", subject, error_text(failure.code()).name,
                     failure.what());
}

cudaError_t query(const Work& work, const char* name) {
  Session& state = session();
  const std::scoped_lock lock(state.mutex);
  state.watch.lift();
  try {
    work(state);
    state.watch.arm();
    return cudaSuccess;
  } catch (const device::CudaError& failure) {
    state.watch.arm();
    state.reporter.note(describe_failure(fmt::format("`{}`", name), failure));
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
  if (last_error() != cudaSuccess && !state.unread_launch_errors.empty()) {
    state.unread_launch_errors.clear();
    state.reporter.send(make_notice(Notice::Kind::errors_read, ""));
  }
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
