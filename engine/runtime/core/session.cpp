#include "runtime/core/session.h"

#include "runtime/core/require.h"

namespace smemlab::runtime {

Session::Session(const Setup& run, Reporter& reports, Engine started)
    : setup(run),
      reporter(reports),
      engine(std::move(started)),
      memory(*engine.device, reports, run, engine.image->program),
      code(engine.image, *engine.device, memory, reports),
      watch(reports, mutex),
      time(device::Seconds(run.seconds)) {}

void Session::begin() {
  model::Provenance provenance = engine.device->provenance();
  provenance.optimised = setup.optimised;
  reporter.begin(provenance, engine.image->program, setup);
  check::HostChecks* checks = reporter.host_checks();
  if (checks == nullptr) return;
  checks->regions().history = [this](Address address) { return memory.history_of(address); };
  memory.on_arrival = [this, checks](std::span<const ArrivedRow> rows) {
    nans.look_at(*checks, rows);
    judge.fetched(rows);
    watch_frees();
  };
  memory.on_upload = [this](Address from) {
    judge.uploaded(from);
    watch_frees();
  };
  memory.on_release = [this](const Allocation& allocation) {
    judge.freeing(allocation.start, allocation.size);
  };
}

void Session::check_end(int status) {
  const std::unique_lock lock(mutex, std::try_to_lock);
  check::HostChecks* checks = reporter.host_checks();
  if (lock) saver.finish();
  if (!lock || checks == nullptr || sticky_error != cudaSuccess) return;
  for (const auto& [stream, launch] : printers) {
    if (!checks->order().is_done(launch->turn))
      reporter.add(check::finding_at(launch->call, model::Cause::print_not_awaited,
                                     {{"kernel", launch->name}}));
  }
  checks->end_program();
  watch.lift();
  judge.judge();
  // A program that gives up has no need to tidy.
  if (status == 0) memory.check_leaks();
}

void Session::reset_device() {
  reporter.add(model::HostEvent{model::HostEvent::Kind::wait_device});
  reporter.record({.kind = model::ScriptCall::Kind::reset});
  streams.clear();
  events.clear();
  cache_preference = cudaFuncCachePreferNone;
  if (std::exchange(limits, {}).contains(cudaLimitMallocHeapSize) && !setup.on_gpu)
    engine.device->set_limit(cudaLimitMallocHeapSize, device::default_heap_bytes);
  code.reset();
  if (sticky_error == cudaSuccess) memory.reset();
}

std::uint64_t Session::attribute(cudaDeviceAttr which) const {
  return engine.device->attribute(which).value_or(0);
}

Stream Session::stream(cudaStream_t handle) {
  if (handle == nullptr)
    handle = defaults_to_thread_streams ? cudaStreamPerThread : cudaStreamLegacy;
  if (handle == cudaStreamLegacy) return {};
  if (handle == cudaStreamPerThread) {
    const auto [own, is_new] =
        thread_streams.try_emplace(std::this_thread::get_id(), model::per_thread_stream);
    if (is_new && thread_streams.size() > 1) {
      own->second = next_stream++;
      reporter.add(model::HostEvent{model::HostEvent::Kind::create_stream, own->second});
    }
    return {.id = own->second};
  }
  const auto found = streams.find(handle);
  require(found != streams.end(), cudaErrorInvalidResourceHandle,
          "the stream was not created, or was destroyed");
  return found->second;
}

void Session::end_call(CheckingTime::Clock::time_point started) {
  if (!setup.probed) return watch.arm();
  if (time.is_used_up()) {
    reporter.observer().leave_unchecked(
        "the host's use of managed and pinned memory, once the time for checks was used up");
  } else {
    watch.arm();
  }
  time.spend(CheckingTime::Clock::now() - started);
  reporter.extend_time(time.extension(time.deadline()));
}

void Session::waited(const model::HostEvent& wait) {
  reporter.add(wait);
  memory.read_back_mapped();
}

}  // namespace smemlab::runtime
