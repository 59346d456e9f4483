#pragma once

#include <driver_types.h>

#include <atomic>
#include <chrono>
#include <map>
#include <mutex>
#include <optional>
#include <thread>

#include "ptx/passes/row_lengths.h"
#include "runtime/core/checking_time.h"
#include "runtime/core/code.h"
#include "runtime/core/engine.h"
#include "runtime/core/host_watch.h"
#include "runtime/core/launch_saver.h"
#include "runtime/core/memory.h"
#include "runtime/core/profiler.h"
#include "runtime/core/repeats.h"
#include "runtime/core/reporter.h"
#include "runtime/expect/output_judge.h"
#include "runtime/reruns/follow_up.h"
#include "runtime/reruns/nan_search.h"

namespace smemlab::runtime {

struct Event {
  unsigned flags = 0;
  std::uint32_t number = 0;
  std::optional<std::chrono::steady_clock::time_point> recorded;
};

/// Work is done when it is queued, so a stream has no state but this.
struct Stream {
  unsigned flags = 0;
  int priority = 0;
  model::StreamId id = model::legacy_stream;
};

/// The runtime's one state object.
struct Session {
  Session(const Setup& run, Reporter& reports, Engine started);

  /// Starts the trace and the checks.
  void begin();
  /// Reports what only the program's end shows.
  void check_end(int status);
  /// `cudaDeviceReset`
  void reset_device();

  const Setup& setup;
  Reporter& reporter;
  std::atomic<std::thread::id> launching;  ///< the thread that is inside a launch

  std::recursive_mutex mutex;  ///< held by each call, for all that follows
  Engine engine;
  Memory memory;
  Code code;
  HostWatch watch;
  Repeats repeats{memory, reporter};
  LaunchSaver saver{setup, reporter, *engine.device, memory, code};
  Profiler profiler{setup, memory, code, engine.image->program};
  Reruns reruns{setup, engine.image};
  FollowUp follow_up{setup, reruns};
  NanSearch nans{reruns};
  OutputJudge judge{setup, reporter, memory, watch, engine.image->program};
  std::map<model::Id, ptx::RowLengths> row_lengths;  ///< by kernel
  CheckingTime time;                                 ///< counted from when `code` was loaded
  std::map<cudaStream_t, Stream> streams;
  std::map<cudaEvent_t, Event> events;
  std::map<cudaLimit, std::size_t> limits;
  // These two are only given back.
  unsigned device_flags = 0;
  cudaFuncCache cache_preference = cudaFuncCachePreferNone;
  std::uintptr_t next_handle = 0x1000;
  model::StreamId next_stream = model::per_thread_stream + 1;
  std::map<std::thread::id, model::StreamId> thread_streams;  ///< `cudaStreamPerThread`
  bool defaults_to_thread_streams = false;
  const char* asynchronous_call = nullptr;  ///< whose work its plain form is doing
  std::uint32_t next_event = 0;
  std::uint32_t launches = 0;
  cudaError_t sticky_error = cudaSuccess;  ///< of a kernel's fault: fails every later call
  /// The last launch of each stream that has called `printf`.
  std::map<model::StreamId, std::shared_ptr<const check::Work>> printers;

  [[nodiscard]] std::uint64_t attribute(cudaDeviceAttr which) const;

  /// Throws `device::CudaError` if there is no such stream.
  Stream stream(cudaStream_t handle);

  /// Watches the host's memory again, and counts the call's time among that of the checks.
  void end_call(CheckingTime::Clock::time_point started);

  /// The host has waited for the device, a stream or an event, and may now read what kernels wrote.
  void waited(const model::HostEvent& wait);
};

/// From now on, the judge hears of each block of the heap that the program frees.
void watch_frees();

/// Ends a program that can't be checked any further, with what was found so far.
[[noreturn]] void stop(Reporter& reporter, const std::optional<Notice>& reason);

}  // namespace smemlab::runtime
