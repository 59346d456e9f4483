#include "runtime/core/profiled_launch.h"

#include <fmt/format.h>

namespace smemlab::runtime {
namespace {

std::vector<device::Symbol> writable_memory(Session& state) {
  std::vector<device::Symbol> regions;
  for (const auto& [start, allocation] : state.memory.allocations()) {
    if (allocation.kind != Allocation::Kind::symbol) regions.push_back({start, allocation.size});
  }
  for (const auto& [start, variable] : state.code.variables()) {
    if (!variable.is_constant) regions.push_back({start, variable.size});
  }
  return regions;
}

std::optional<device::LaunchFailure> measure(Session& state, const device::LaunchRequest& request,
                                             model::Profile& profile) {
  try {
    const model::Timing timing =
        state.engine.stopwatch->time_afresh(request, writable_memory(state));
    profile.measured_us = timing.median_us;
    profile.measured_on = state.engine.device->provenance().device;
    profile.was_busy = timing.busy;
    return std::nullopt;
  } catch (const device::CudaError& error) {
    const bool is_late = error.code() == cudaErrorLaunchTimeout;
    return {{error.code(),
             {is_late ? model::Problem::Kind::not_done : model::Problem::Kind::program_failed,
              error.what(),
              {},
              is_late}}};
  }
}

/// A profile needs no whole launch, so one that turns out to be long is no failure.
std::optional<device::LaunchFailure> simulate_if_short(Session& state, const Kernel& kernel,
                                                       device::LaunchRequest request) {
  if (state.profiler.can_afford(request.launch)) {
    const auto now = std::chrono::steady_clock::now();
    request.deadline = now + ((request.deadline - now) / 6);
    auto failure = state.engine.device->launch(request, state.reporter.observer());
    if (!failure || !failure->problem.past_limit) return failure;
    state.profiler.afford_no_more();
  }
  state.reporter.note(
      fmt::format("the simulator ran only a sample of `{}`, so what follows sees its outputs "
                  "unwritten, and the program's own test of them may fail",
                  kernel.name));
  return std::nullopt;
}

std::optional<device::LaunchFailure> launch_on_gpu(Session& state,
                                                   const device::LaunchRequest& request,
                                                   std::optional<model::Profile>& profile) {
  if (!profile) return state.engine.device->launch(request, state.reporter.observer());
  auto failure = measure(state, request, *profile);
  state.reporter.add(*profile);
  return failure;
}

std::optional<device::LaunchFailure> launch_on_simulator(
    Session& state, const Kernel& kernel, const device::LaunchRequest& request,
    const std::optional<model::Profile>& profile) {
  if (profile) state.reporter.add(*profile);
  const bool is_late = std::chrono::steady_clock::now() > request.deadline;
  if (is_late && profile && !profile->failure.empty())
    return {{cudaErrorLaunchTimeout, {model::Problem::Kind::not_done, profile->failure, {}, true}}};
  const std::uint32_t first_needless = state.setup.first_needless_launch;
  if (first_needless != 0 && state.launches >= first_needless) return std::nullopt;
  return simulate_if_short(state, kernel, request);
}

}  // namespace

std::optional<device::LaunchFailure> launch_for_profile(Session& state, const Kernel& kernel,
                                                        const device::LaunchRequest& request) {
  std::optional<model::Profile> profile = state.profiler.take(kernel, request);
  if (!profile)
    state.reporter.note(fmt::format("later launches of `{}` have no profile", kernel.name));
  return state.engine.stopwatch != nullptr ? launch_on_gpu(state, request, profile)
                                           : launch_on_simulator(state, kernel, request, profile);
}

}  // namespace smemlab::runtime
