#include <algorithm>
#include <array>

#include "runtime/api/call.h"
#include "runtime/core/call_failure.h"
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

/// Others depend on the machine: its memory, its devices, and what they support.
bool is_from_arguments(int code) {
  constexpr std::array codes{cudaErrorInvalidValue,
                             cudaErrorInvalidConfiguration,
                             cudaErrorInvalidPitchValue,
                             cudaErrorInvalidSymbol,
                             cudaErrorInvalidMemcpyDirection,
                             cudaErrorInvalidDeviceFunction,
                             cudaErrorInvalidResourceHandle,
                             cudaErrorLaunchOutOfResources,
                             cudaErrorCooperativeLaunchTooLarge,
                             cudaErrorHostMemoryNotRegistered};
  return std::ranges::count(codes, static_cast<cudaError_t>(code)) != 0;
}

}  // namespace

void report_failure(Session& state, std::string_view function, const device::CudaError& failure,
                    model::Cause cause, const Frames& place) {
  const char* error = error_text(failure.code()).name;
  const auto* known = dynamic_cast<const CallFailure*>(&failure);
  if (!state.setup.checked || (known == nullptr && !is_from_arguments(failure.code())))
    return state.reporter.note(
        fmt::format("`{}` failed with {}: {}", function, error, failure.what()));
  model::Finding finding = check::finding_at(
      stack_of(place), cause,
      {{"function", fmt::format("`{}`", function)}, {"error", error}, {"reason", failure.what()}});
  if (known != nullptr) {
    finding.explain(known->cause, known->facts);
    std::ranges::copy(known->host_places, std::back_inserter(finding.host_places));
  }
  state.reporter.add(std::move(finding));
}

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
