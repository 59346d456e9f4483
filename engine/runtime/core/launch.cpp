#include "runtime/core/launch.h"

#include <cstring>

#include "runtime/core/estimates.h"
#include "runtime/core/occupancy.h"
#include "runtime/core/require.h"
#include "support/text.h"

namespace smemlab::runtime {
namespace {

constexpr std::uint32_t most_timed_launches = 64;

model::Dim3 shape(dim3 size) { return {size.x, size.y, size.z}; }

cudaError_t bad_shape(const Session& state) {
  return state.setup.cuda_version < 13000 ? cudaErrorInvalidConfiguration : cudaErrorInvalidValue;
}

void check_shape(const Session& state, dim3 size, std::string_view name, cudaDeviceAttr x_limit) {
  const std::array sizes{size.x, size.y, size.z};
  for (std::size_t axis = 0; axis < sizes.size(); ++axis) {
    const std::uint64_t limit = state.attribute(static_cast<cudaDeviceAttr>(x_limit + axis));
    require(sizes[axis] >= 1 && sizes[axis] <= limit, bad_shape(state),
            "`{}.{}` is {}, and must be from 1 to {}", name, "xyz"[axis], with_commas(sizes[axis]),
            with_commas(limit));
  }
}

/// All blocks of a cooperative launch must run at once.
void check_residence(Session& state, const Kernel& kernel, const Configuration& configuration) {
  const std::uint64_t threads = shape(configuration.block).count();
  const std::uint64_t blocks = shape(configuration.grid).count();
  const std::uint64_t checkable = state.engine.device->resident_blocks(threads);
  // The simulator has one multiprocessor, but takes the grids that are written for a large GPU.
  const std::uint64_t most = !state.setup.on_gpu
                                 ? checkable
                                 : state.attribute(cudaDevAttrMultiProcessorCount) *
                                       active_blocks(state, kernel, static_cast<int>(threads),
                                                     configuration.dynamic_bytes);
  require(blocks <= most, cudaErrorCooperativeLaunchTooLarge,
          "a cooperative launch of it may have {}, and this one has {}", counted(most, "block"),
          with_commas(blocks));
  if (blocks <= checkable || !state.setup.probed) return;
  throw Error(
      fmt::format("on this GPU smemlab can check a cooperative launch of up to {}, and this one "
                  "has {}: use --engine sim",
                  counted(checkable, "block"), with_commas(blocks)));
}

void check(Session& state, const Kernel& kernel, const Configuration& configuration) {
  check_shape(state, configuration.grid, "gridDim", cudaDevAttrMaxGridDimX);
  check_shape(state, configuration.block, "blockDim", cudaDevAttrMaxBlockDimX);
  const std::uint64_t threads = shape(configuration.block).count();
  const std::uint64_t most_threads = state.attribute(cudaDevAttrMaxThreadsPerBlock);
  require(threads <= most_threads, bad_shape(state), "a block has {} threads, and may have {}",
          with_commas(threads), with_commas(most_threads));
  require(threads <= kernel.thread_limit, cudaErrorInvalidValue,
          "a block has {} threads, and its `__launch_bounds__` allow {}", with_commas(threads),
          with_commas(kernel.thread_limit));

  const std::uint64_t most_static = state.attribute(cudaDevAttrMaxSharedMemoryPerBlock);
  if (kernel.static_bytes > most_static) {
    throw PastLimit(fmt::format(
        "`{}` declares {} bytes of shared memory, and `nvcc` refuses more than {}: use `extern "
        "__shared__`, and ask for the size with `cudaFuncSetAttribute`",
        kernel.name, with_commas(kernel.static_bytes), with_commas(most_static)));
  }
  require(configuration.dynamic_bytes <= kernel.dynamic_limit, cudaErrorInvalidValue,
          "it asks for {} bytes of dynamic shared memory, and may have {} until "
          "`cudaFuncSetAttribute` raises that",
          with_commas(configuration.dynamic_bytes), with_commas(kernel.dynamic_limit));
  state.stream(configuration.stream);
  if (configuration.is_cooperative) check_residence(state, kernel, configuration);
}

device::LaunchRequest make_request(Session& state, const Kernel& kernel,
                                   const Configuration& configuration, void** arguments) {
  device::LaunchRequest request{
      .launch = {.index = state.launches,
                 .kernel = kernel.id,
                 .grid = shape(configuration.grid),
                 .block = shape(configuration.block),
                 .dynamic_bytes = static_cast<std::uint32_t>(configuration.dynamic_bytes)},
      .deadline = state.deadline};
  for (const std::uint64_t size : kernel.parameter_sizes) {
    const auto* bytes = static_cast<std::uint8_t*>((&given(arguments))[request.arguments.size()]);
    request.arguments.emplace_back(&given(bytes), bytes + size);
  }
  std::vector<check::Handle> handles;
  for (const Kernel::Pointer& pointer : kernel.pointers) {
    Address address = 0;
    std::memcpy(&address, &request.arguments[pointer.parameter][pointer.offset], sizeof address);
    state.memory.passed_to_kernel(address, pointer.name,
                                  state.engine.image->program.types[pointer.type].element);
    handles.push_back({address, pointer.name, pointer.type});
  }
  if (check::HostChecks* checks = state.reporter.host_checks()) {
    checks->regions().pass(handles);
    request.launch.buffers = checks->regions().buffers();
    checks->begin_work(state.stream(configuration.stream).id, "`" + kernel.name + "`", {});
  }
  return request;
}

std::optional<device::LaunchFailure> run(Session& state, const Kernel& kernel,
                                         const device::LaunchRequest& request) {
  if (state.engine.stopwatch == nullptr || request.launch.index >= most_timed_launches) {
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

class Launching {
 public:
  Launching(Session& state, const model::Launch& launch) : state_(state) {
    state_.launching = std::this_thread::get_id();
    state_.reporter.begin_launch(launch);
  }
  ~Launching() {
    state_.reporter.end_launch();
    state_.launching = std::thread::id{};
  }
  Launching(const Launching&) = delete;
  Launching& operator=(const Launching&) = delete;

 private:
  Session& state_;
};

}  // namespace

namespace {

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

std::uint64_t accesses_in(const model::Coverage& coverage) {
  return coverage.shared_accesses + coverage.global_accesses;
}

}  // namespace

void launch(Session& state, const Kernel& kernel, const Configuration& configuration,
            void** arguments, const Frames& place) {
  if (std::chrono::steady_clock::now() > state.deadline) {
    stop(state.reporter, make_notice(Notice::Kind::interrupted, "", place));
  }
  check(state, kernel, configuration);
  if (kernel.traits.asks_for_grid) state.code.set_grid_workspace(configuration.is_cooperative);
  const device::LaunchRequest request = make_request(state, kernel, configuration, arguments);
  state.reporter.host_log().add({model::HostEvent::Kind::launch,
                                 state.stream(configuration.stream).id, true, state.launches});
  ++state.launches;
  state.memory.count_launch();

  if (may_be_repeated(state, kernel) && state.repeats.repeat(request))
    return state.reporter.count_repeat();

  const model::Coverage before = state.reporter.coverage();
  const auto started = std::chrono::steady_clock::now();
  const Launching launching(state, request.launch);
  const auto heap = state.limits.find(cudaLimitMallocHeapSize);
  state.saver.begin(kernel, request,
                    heap == state.limits.end() ? device::default_heap_bytes : heap->second);
  auto failure = run(state, kernel, request);
  const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - started;
  state.reporter.explain_blocks(*state.engine.replayer, request, *state.engine.device);
  state.reporter.settle_element(
      *state.engine.replayer, request, *state.engine.device,
      [&](Address address, std::uint32_t size) { return read_if_possible(state, address, size); });
  const model::Coverage after = state.reporter.coverage();
  const std::uint64_t accesses = accesses_in(after) - accesses_in(before);
  if (!failure || failure->problem.kind != model::Problem::Kind::not_done)
    state.saver.end(accesses, failure.has_value());
  if (!failure) {
    if (may_be_repeated(state, kernel)) state.repeats.learn(request.launch.index, accesses);
    return;
  }
  if (const std::uint64_t checked = after.blocks_checked - before.blocks_checked;
      failure->problem.past_limit && checked > 0) {
    const double by_pace = spent.count() * static_cast<double>(request.launch.grid.count()) /
                           static_cast<double>(checked);
    failure->problem.message +=
        ". " + advice_on_size(request.launch.grid, checked,
                              failure->seconds_needed.value_or(by_pace), state.setup.seconds);
  } else if (failure->code == cudaErrorLaunchFailure && kernel.traits.asks_for_grid &&
             !configuration.is_cooperative) {
    failure->problem.message +=
        ". If it calls `grid.sync()`, launch it with `cudaLaunchCooperativeKernel`";
  }
  state.reporter.add(failure->problem);
  if (failure->problem.kind == model::Problem::Kind::not_done) stop(state.reporter, std::nullopt);
  state.sticky_error = static_cast<cudaError_t>(failure->code);
}

}  // namespace smemlab::runtime
