// Streams and events. All work is done at once and in the order of the calls, which is one of the
// orders that CUDA allows.

#include <algorithm>

#include "runtime/api/call.h"
#include "runtime/core/call_failure.h"

namespace smemlab::runtime {
namespace {

using HostCall = model::HostEvent::Kind;

template <typename Handle, typename Value>
Handle add(Session& state, std::map<Handle, Value>& table, const Value& value) {
  return table.emplace(reinterpret_cast<Handle>(state.next_handle++), value).first->first;
}

Event& event_of(Session& state, cudaEvent_t handle) {
  const auto found = state.events.find(handle);
  require(found != state.events.end(), cudaErrorInvalidResourceHandle,
          "the event was not created, or was destroyed");
  return found->second;
}

/// A function in a stream sees that stream's results. It runs at once, so the host counts as having
/// waited for them.
cudaError_t reach_host_function(cudaStream_t stream, const char* name = __builtin_FUNCTION()) {
  const auto work = [&](Session& state) {
    state.waited({HostCall::wait_stream, state.stream(stream).id});
  };
  return call(work, name);
}

std::chrono::steady_clock::time_point time_of(const Event& event) {
  require((event.flags & cudaEventDisableTiming) == 0, cudaErrorInvalidResourceHandle,
          "an event was created without timing");
  require(event.recorded.has_value(), cudaErrorInvalidResourceHandle, "an event was not recorded");
  return *event.recorded;
}

}  // namespace

CUDA_API cudaError_t cudaStreamCreateWithPriority(cudaStream_t* stream, unsigned flags,
                                                  int priority) {
  return call([&](Session& state) {
    cudaStream_t& created = given(stream);
    require((flags & ~cudaStreamNonBlocking) == 0, cudaErrorInvalidValue, "a flag is not known");
    state.reporter.add(model::HostEvent{HostCall::create_stream, state.next_stream,
                                        (flags & cudaStreamNonBlocking) != 0});
    created = add(state, state.streams,
                  {flags, std::clamp(priority, greatest_stream_priority, 0), state.next_stream++});
  });
}

CUDA_API cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned flags) {
  return cudaStreamCreateWithPriority(stream, flags, 0);
}

CUDA_API cudaError_t cudaStreamCreate(cudaStream_t* stream) {
  return cudaStreamCreateWithFlags(stream, cudaStreamDefault);
}

CUDA_API cudaError_t cudaStreamDestroy(cudaStream_t stream) {
  return call([&](Session& state) {
    require(state.streams.erase(stream) == 1, cudaErrorInvalidResourceHandle,
            "the stream was not created, or was destroyed before");
  });
}

CUDA_API cudaError_t cudaStreamGetFlags(cudaStream_t stream, unsigned* flags) {
  return call([&](Session& state) { given(flags) = state.stream(stream).flags; });
}

CUDA_API cudaError_t cudaStreamGetPriority(cudaStream_t stream, int* priority) {
  return call([&](Session& state) { given(priority) = state.stream(stream).priority; });
}

CUDA_API cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
  return call(
      [&](Session& state) { state.waited({HostCall::wait_stream, state.stream(stream).id}); });
}

CUDA_API cudaError_t cudaStreamIsCapturing(cudaStream_t stream, cudaStreamCaptureStatus* status) {
  return call([&](Session& state) {
    state.stream(stream);
    given(status) = cudaStreamCaptureStatusNone;
  });
}

CUDA_API void smemlab_use_per_thread_streams() {
  query([](Session& state) { state.defaults_to_thread_streams = true; });
}

CUDA_API cudaError_t cudaStreamQuery(cudaStream_t stream) { return cudaStreamSynchronize(stream); }

CUDA_API cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event,
                                         unsigned /*flags*/) {
  return call([&](Session& state) {
    state.reporter.add(model::HostEvent{HostCall::stream_wait_event, state.stream(stream).id, true,
                                        event_of(state, event).number});
  });
}

CUDA_API cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void* data) {
  const cudaError_t code = reach_host_function(stream);
  if (code == cudaSuccess) function(data);
  return code;
}

CUDA_API cudaError_t cudaStreamAddCallback(cudaStream_t stream,
                                           void (*function)(cudaStream_t, cudaError_t, void*),
                                           void* data, unsigned /*flags*/) {
  const cudaError_t code = query([&](Session& state) { state.stream(stream); });
  if (code == cudaSuccess) function(stream, reach_host_function(stream), data);
  return code;
}

CUDA_API cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned flags) {
  return call([&](Session& state) {
    constexpr unsigned known =
        cudaEventBlockingSync | cudaEventDisableTiming | cudaEventInterprocess;
    require((flags & ~known) == 0, cudaErrorInvalidValue, "a flag is not known");
    given(event) = add(state, state.events, {flags, state.next_event++});
  });
}

CUDA_API cudaError_t cudaEventCreate(cudaEvent_t* event) {
  return cudaEventCreateWithFlags(event, cudaEventDefault);
}

CUDA_API cudaError_t cudaEventDestroy(cudaEvent_t event) {
  return call([&](Session& state) {
    event_of(state, event);
    state.events.erase(event);
  });
}

CUDA_API cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
  return call([&](Session& state) {
    state.reporter.add(model::HostEvent{HostCall::record, state.stream(stream).id, true,
                                        event_of(state, event).number});
    event_of(state, event).recorded = std::chrono::steady_clock::now();
  });
}

CUDA_API cudaError_t cudaEventRecordWithFlags(cudaEvent_t event, cudaStream_t stream,
                                              unsigned /*flags*/) {
  return cudaEventRecord(event, stream);
}

CUDA_API cudaError_t cudaEventSynchronize(cudaEvent_t event) {
  return call([&](Session& state) {
    state.waited({.kind = HostCall::wait_event, .number = event_of(state, event).number});
  });
}

CUDA_API cudaError_t cudaEventQuery(cudaEvent_t event) { return cudaEventSynchronize(event); }

CUDA_API cudaError_t cudaEventElapsedTime(float* milliseconds, cudaEvent_t start, cudaEvent_t end) {
  return call([&](Session& state) {
    const auto elapsed = time_of(event_of(state, end)) - time_of(event_of(state, start));
    if (const check::HostChecks* checks = state.reporter.host_checks();
        checks != nullptr && !(checks->order().is_done(event_of(state, start).number) &&
                               checks->order().is_done(event_of(state, end).number)))
      throw CallFailure(cudaErrorNotReady, "", model::Cause::event_not_awaited);
    given(milliseconds) = std::chrono::duration<float, std::milli>(elapsed).count();
    state.reporter.note(state.setup.on_gpu
                            ? "the program's times include the checking: time a plain build"
                            : "the program's times are the simulator's, and say nothing of a GPU");
  });
}

CUDA_API cudaError_t cudaEventElapsedTime_v2(float* milliseconds, cudaEvent_t start,
                                             cudaEvent_t end) {
  return cudaEventElapsedTime(milliseconds, start, end);
}

}  // namespace smemlab::runtime
