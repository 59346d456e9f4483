#include "runtime/core/launch_limits.h"

#include "runtime/core/call_failure.h"
#include "runtime/core/occupancy.h"
#include "runtime/core/require.h"
#include "support/text.h"

namespace smemlab::runtime {
namespace {

cudaError_t bad_shape(const Session& state) {
  return state.setup.cuda_version < 13000 ? cudaErrorInvalidConfiguration : cudaErrorInvalidValue;
}

void check_shape(const Session& state, dim3 size, std::string_view name, cudaDeviceAttr x_limit,
                 model::Cause if_empty, model::Cause if_large) {
  const std::array sizes{size.x, size.y, size.z};
  for (std::size_t axis = 0; axis < sizes.size(); ++axis) {
    const std::uint64_t limit = state.attribute(static_cast<cudaDeviceAttr>(x_limit + axis));
    if (sizes[axis] >= 1 && sizes[axis] <= limit) continue;
    throw CallFailure(bad_shape(state),
                      fmt::format("`{}.{}` is {}, and must be from 1 to {}", name, "xyz"[axis],
                                  with_commas(sizes[axis]), with_commas(limit)),
                      sizes[axis] == 0 ? if_empty : if_large);
  }
}

void check_shapes(const Session& state, const Configuration& configuration) {
  using enum model::Cause;
  const std::uint64_t threads = shape(configuration.block).count();
  const std::uint64_t blocks = shape(configuration.grid).count();
  const std::uint64_t most_threads = state.attribute(cudaDevAttrMaxThreadsPerBlock);
  const model::Cause too_large = blocks % model::warp_size == 0 && blocks <= most_threads
                                     ? grid_and_block_swapped
                                     : block_too_large;
  check_shape(state, configuration.grid, "gridDim", cudaDevAttrMaxGridDimX, empty_grid, bad_launch);
  check_shape(state, configuration.block, "blockDim", cudaDevAttrMaxBlockDimX, bad_launch,
              too_large);
  if (threads <= most_threads) return;
  throw CallFailure(bad_shape(state),
                    fmt::format("a block has {} threads, and may have {}", with_commas(threads),
                                with_commas(most_threads)),
                    too_large);
}

void check_registers(Session& state, const Kernel& kernel, std::uint64_t threads) {
  // `__launch_bounds__` make the compiler leave room, and a small block has room for any kernel.
  if (kernel.has_launch_bounds ||
      std::cmp_less_equal(threads, threads_that_fit(state, state.setup.most_registers)))
    return;
  const int own = compute_capability(state);
  const auto resources = measured_resources(state, kernel, own);
  const int fitting = resources ? threads_that_fit(state, resources->registers) : 0;
  if (!resources || std::cmp_less_equal(threads, fitting)) return;
  const std::string reason =
      fmt::format("each of its {} threads needs {} registers on sm_{}, and a block may have {}",
                  with_commas(threads), resources->registers, own,
                  with_commas(state.attribute(cudaDevAttrMaxRegistersPerBlock)));
  // The simulator's default stands for a GPU that is not known, and others may need fewer.
  for (const int other : {86, 90}) {
    if (state.setup.on_gpu || own != model::default_architecture) break;
    const auto there = measured_resources(state, kernel, other);
    if (!there || std::cmp_greater(threads, threads_that_fit(state, there->registers))) continue;
    return state.reporter.note(
        fmt::format("the launch of `{}` fits on sm_{}, but would fail on older GPUs: {}",
                    kernel.name, other, reason));
  }
  throw CallFailure(cudaErrorLaunchOutOfResources, reason, model::Cause::too_many_registers,
                    {{"fitting", fmt::to_string(fitting)}, {"threads", fmt::to_string(threads)}});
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

}  // namespace

void check_launch(Session& state, const Kernel& kernel, const Configuration& configuration) {
  check_shapes(state, configuration);
  const std::uint64_t threads = shape(configuration.block).count();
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
  if (configuration.dynamic_bytes > kernel.dynamic_limit) {
    const bool can_be_raised =
        configuration.dynamic_bytes <=
        state.attribute(cudaDevAttrMaxSharedMemoryPerBlockOptin) - kernel.static_bytes;
    throw CallFailure(
        cudaErrorInvalidValue,
        fmt::format("it asks for {} bytes of dynamic shared memory, and may have {}",
                    with_commas(configuration.dynamic_bytes), with_commas(kernel.dynamic_limit)),
        can_be_raised ? model::Cause::too_much_shared_memory : model::Cause::bad_launch);
  }
  check_registers(state, kernel, threads);
  state.stream(configuration.stream);
  if (configuration.is_cooperative) check_residence(state, kernel, configuration);
}

}  // namespace smemlab::runtime
