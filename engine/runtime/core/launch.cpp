#include "runtime/core/launch.h"

#include <fmt/format.h>

#include <cstring>

#include "runtime/core/estimates.h"
#include "runtime/core/failures.h"
#include "runtime/core/frames.h"
#include "runtime/core/launch_limits.h"
#include "runtime/core/profiled_launch.h"
#include "runtime/core/require.h"
#include "support/text.h"

namespace smemlab::runtime {
namespace {

constexpr std::uint32_t most_timed_launches = 64;

Address address_in(const device::LaunchRequest& request, const auto& pointer) {
  Address address = 0;
  std::memcpy(&address, &request.arguments[pointer.parameter][pointer.offset], sizeof address);
  return address;
}

device::LaunchRequest make_request(Session& state, const Kernel& kernel,
                                   const Configuration& configuration, void** arguments,
                                   const Frames& place) {
  device::LaunchRequest request{
      .launch = {.index = state.launches,
                 .kernel = kernel.id,
                 .grid = shape(configuration.grid),
                 .block = shape(configuration.block),
                 .dynamic_bytes = static_cast<std::uint32_t>(configuration.dynamic_bytes)},
      .deadline = state.time.launch_deadline()};
  for (const std::uint64_t size : kernel.parameter_sizes) {
    const auto* bytes = static_cast<std::uint8_t*>((&given(arguments))[request.arguments.size()]);
    request.arguments.emplace_back(&given(bytes), bytes + size);
  }
  std::vector<check::Handle> handles;
  for (const Kernel::Pointer& pointer : kernel.pointers) {
    const Address address = address_in(request, pointer);
    state.memory.passed_to_kernel(address, pointer.name,
                                  state.engine.image->program.types[pointer.type].element);
    handles.push_back({address, pointer.name, pointer.type});
  }
  if (check::HostChecks* checks = state.reporter.host_checks()) {
    checks->regions().pass(handles);
    if (const auto& pointers = kernel.traits.writes_through) {
      std::vector<Address> addresses;
      for (const auto& pointer : *pointers) addresses.push_back(address_in(request, pointer));
      checks->regions().limit_writes(addresses);
    }
    request.launch.buffers = checks->regions().buffers();
    if (state.setup.simulator.detail.detailed || state.setup.second_looks.buffers ||
        !state.setup.expectations.list.empty()) {
      state.row_lengths.try_emplace(kernel.id, *state.engine.image, kernel.id)
          .first->second.add_to(request.launch, request.arguments);
    }
    state.judge.outputs().passed(checks->regions(), request.launch);
    checks->begin_launch(state.stream(configuration.stream).id, request.launch, stack_of(place));
  }
  return request;
}

std::optional<device::LaunchFailure> run(Session& state, const Kernel& kernel,
                                         const device::LaunchRequest& request) {
  if (!state.setup.timed || request.launch.index >= most_timed_launches) {
    return state.engine.device->launch(request, state.reporter.observer());
  }
  const model::Timing timing = state.engine.stopwatch->time(request);
  Notice notice = make_notice(Notice::Kind::timing, kernel.name);
  notice.launch = request.launch.index;
  notice.median_us = timing.median_us;
  notice.low_us = timing.low_us;
  notice.high_us = timing.high_us;
  notice.busy = timing.busy;
  state.reporter.send(notice);
  return std::nullopt;
}

/// While it lives, a crash or the time limit is not the host program's.
class InKernel {
 public:
  explicit InKernel(Session& state) : state_(state) {
    state_.launching = std::this_thread::get_id();
  }
  ~InKernel() { state_.launching = std::thread::id{}; }
  InKernel(const InKernel&) = delete;
  InKernel& operator=(const InKernel&) = delete;

 private:
  Session& state_;
};

class Launching {
 public:
  Launching(Reporter& reporter, const model::Launch& launch) : reporter_(reporter) {
    reporter_.begin_launch(launch);
  }
  ~Launching() { reporter_.end_launch(); }
  Launching(const Launching&) = delete;
  Launching& operator=(const Launching&) = delete;

 private:
  Reporter& reporter_;
};

/// Under the random schedule, each launch has an order of its own.
bool may_be_repeated(const Session& state, const Kernel& kernel) {
  return state.setup.checked && !kernel.traits.has_effects && !kernel.traits.has_own_memory &&
         state.setup.simulator.schedule != model::Schedule::random;
}

/// A fault takes a GPU's memory with it.
std::vector<std::uint8_t> read_if_possible(Session& state, Address address, std::uint32_t size) {
  try {
    std::vector<std::uint8_t> bytes(size);
    state.memory.read(address, bytes);
    return bytes;
  } catch (const Error&) {
    return {};
  }
}

void look_again(Session& state, const device::LaunchRequest& request, std::uint64_t accesses,
                bool is_whole, const std::optional<device::LaunchFailure>& failure) {
  check::Checker& checker = *state.reporter.checker();
  const device::SavedLaunch* saved = state.saver.saved();
  // The launch is larger than its checked accesses tell.
  const bool is_suspect =
      !request.is_unchecked() && state.follow_up.take(checker, request.launch, saved,
                                                      is_whole ? accesses : UINT64_MAX, failure);
  state.nans.remember(checker.host(), is_whole ? saved : nullptr);
  state.judge.outputs().launched(checker.host(), request.launch);
  if (!is_whole) {
    checker.host().assume_all_used();
    checker.leave_unchecked(
        "whether global memory was written or read, around launches that were too large to check "
        "whole");
    state.saver.give_up();
  }
  const std::shared_ptr<const check::Work>& work = checker.host().work();
  if (state.engine.device->has_printed()) state.printers[work->turn.stream] = work;
  if (!failure || failure->problem.kind != model::Problem::Kind::not_done)
    state.saver.end(accesses, failure.has_value(), is_suspect);
}

void add_profile(Session& state, const Kernel& kernel, const device::LaunchRequest& request) {
  if (const auto profile = state.profiler.take(kernel, request)) state.reporter.add(*profile);
}

void settle(Session& state, const std::optional<device::LaunchFailure>& failure) {
  if (!failure) return;
  state.reporter.add(failure->problem);
  if (failure->problem.kind == model::Problem::Kind::not_done) stop(state.reporter, std::nullopt);
  state.sticky_error = static_cast<cudaError_t>(failure->code);
}

std::uint64_t accesses_in(const model::Coverage& coverage) {
  return coverage.shared_accesses + coverage.global_accesses;
}

void record_launch(Session& state, const Kernel& kernel, const Configuration& configuration,
                   void** arguments, const Frames& place) {
  model::ScriptCall call{.kind = model::ScriptCall::Kind::launch,
                         .name = kernel.symbol,
                         .stream = state.stream(configuration.stream).id,
                         .grid = shape(configuration.grid),
                         .block = shape(configuration.block),
                         .dynamic_bytes = configuration.dynamic_bytes,
                         .dynamic_limit = kernel.has_own_limit ? kernel.dynamic_limit : 0,
                         .is_cooperative = configuration.is_cooperative,
                         .stack = stack_of(place)};
  for (const std::uint64_t size : kernel.parameter_sizes)
    call.arguments.emplace_back(static_cast<char*>((&given(arguments))[call.arguments.size()]),
                                size);
  for (const Kernel::Pointer& pointer : kernel.pointers) {
    Address address = 0;
    std::memcpy(&address, &call.arguments[pointer.parameter][pointer.offset], sizeof address);
    if (is_host_address(address)) state.reporter.spoil_script("a pointer to the host's memory");
  }
  state.reporter.record(std::move(call));
}

void launch_or_throw(Session& state, const Kernel& kernel, const Configuration& configuration,
                     void** arguments, const Frames& place) {
  if (std::chrono::steady_clock::now() > state.time.deadline()) {
    const std::string why = fmt::format(
        "the program was stopped at its time limit of {:g} s (`--timeout`), at its launch number "
        "{}. Use fewer launches or a smaller input, or raise the limit",
        state.setup.seconds, with_commas(state.launches + 1));
    stop(state.reporter, make_notice(Notice::Kind::past_limit, why, place));
  }
  if (state.reporter.wants_script()) record_launch(state, kernel, configuration, arguments, place);
  check_launch(state, kernel, configuration);
  if (kernel.traits.asks_for_grid) state.code.set_grid_workspace(configuration.is_cooperative);
  device::LaunchRequest request = make_request(state, kernel, configuration, arguments, place);
  state.reporter.host_log().add({model::HostEvent::Kind::launch,
                                 state.stream(configuration.stream).id, true, state.launches});
  ++state.launches;
  state.memory.count_launch();

  const InKernel in_kernel(state);
  if (state.setup.only_profiled) return settle(state, launch_for_profile(state, kernel, request));
  using Profiles = model::SecondLooks::Profiles;
  const Profiles profiles = state.setup.second_looks.profiles;
  if (profiles == Profiles::all) add_profile(state, kernel, request);

  // A GPU runs a launch sooner than its memory can be compared.
  const bool may_repeat =
      may_be_repeated(state, kernel) && (!state.setup.probed || state.time.has_spare());
  if (may_repeat && state.repeats.repeat(request)) return state.reporter.count_repeat();

  const model::Coverage before = state.reporter.coverage();
  const auto started = std::chrono::steady_clock::now();
  const Launching launching(state.reporter, request.launch);
  state.repeats.forget_fingerprints();
  const auto heap = state.limits.find(cudaLimitMallocHeapSize);
  // An element's story needs every block.
  if (state.setup.probed && state.reporter.element_watch() == nullptr) state.time.allow(request);
  state.reporter.extend_time(state.time.extension(request.deadline));
  if (state.setup.checked) {
    state.saver.begin(kernel, request,
                      heap == state.limits.end() ? device::default_heap_bytes : heap->second);
    if (const device::SavedLaunch* saved = state.saver.saved_so_far())
      state.follow_up.begin(*saved);
  }

  auto failure = run(state, kernel, request);
  const device::Checking checking = state.engine.device->last_checking();
  state.time.note(request.launch, checking);
  const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - started;
  // Whoever limits a run's work wants a loop to cost little, and its sources would cost most.
  if (!failure || !failure->problem.past_limit ||
      state.setup.simulator.most_ops == sim::Options().most_ops)
    state.reporter.explain_blocks(*state.engine.replayer, request, *state.engine.device);
  state.reporter.settle_element(
      *state.engine.replayer, request, *state.engine.device,
      [&](Address address, std::uint32_t size) { return read_if_possible(state, address, size); });
  const model::Coverage after = state.reporter.coverage();
  const std::uint64_t accesses = accesses_in(after) - accesses_in(before);
  if (profiles == Profiles::with_advice && !failure &&
      state.reporter.checker()->last_launch_has_advice())
    add_profile(state, kernel, request);
  if (state.setup.checked) look_again(state, request, accesses, checking.is_whole, failure);
  if (!failure) {
    if (may_repeat && checking.is_whole)
      state.repeats.learn(request.launch.index, accesses, state.setup.on_gpu);
    return;
  }
  if (const std::uint64_t checked = after.blocks_checked - before.blocks_checked;
      failure->problem.past_limit && checked > 0 && !request.allowance) {
    const double by_pace = spent.count() * static_cast<double>(request.launch.grid.count()) /
                           static_cast<double>(checked);
    failure->problem.message +=
        ". " + advice_on_size(request.launch.grid, checked,
                              failure->seconds_needed.value_or(by_pace), state.setup.seconds);
  } else if (failure->problem.past_limit && std::chrono::steady_clock::now() > request.deadline) {
    failure->problem.message += ". If it does end, use a smaller input or raise --timeout";
  } else if (failure->code == cudaErrorLaunchFailure && kernel.traits.asks_for_grid &&
             !configuration.is_cooperative) {
    failure->problem.message +=
        ". If it calls `grid.sync()`, launch it with `cudaLaunchCooperativeKernel`";
  }
  settle(state, failure);
}

}  // namespace

cudaError_t launch(Session& state, const Kernel& kernel, const Configuration& configuration,
                   void** arguments, const Frames& place) {
  try {
    launch_or_throw(state, kernel, configuration, arguments, place);
    return cudaSuccess;
  } catch (const device::CudaError& failure) {
    report_failure(state, kernel.name, failure, model::Cause::bad_launch, place);
    return static_cast<cudaError_t>(failure.code());
  } catch (const PastLimit& failure) {
    stop(state.reporter, make_notice(Notice::Kind::past_limit, failure.what(), place));
  } catch (const Error& failure) {
    stop(state.reporter, make_notice(Notice::Kind::not_done, failure.what(), place));
  }
}

}  // namespace smemlab::runtime
