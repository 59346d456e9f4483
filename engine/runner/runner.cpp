#include "runner/runner.h"

#include <fmt/format.h>

#include "gpu/gpu.h"
#include "runner/child.h"

namespace smemlab::runner {
namespace {

bool first_gpu_works() {
  try {
    const toolchain::Toolkit toolkit = toolchain::find_toolkit();
    gpu::usable_gpu(gpu::query_driver(), 0, toolkit.version);
    return true;
  } catch (const Error&) {
    return false;
  }
}

}  // namespace

Engine resolve(const Settings& settings) {
  if (settings.engine != Engine::automatic) return settings.engine;
  if (settings.device != 0) return Engine::gpu;  // if it fails, `run` says why
  static const bool works = first_gpu_works();
  return works ? Engine::gpu : Engine::sim;
}

void prepare(const Request& request, const Job& job) { build(request, job); }

void prebuild(const Request& request, const Job& job) {
  build(request, job, toolchain::keep_prebuilt);
}

trace::Trace run(const Request& request, const Job& job) {
  const Program program = build(request, job);
  const auto run_on = [&](Engine engine) {
    return run_child(program, request, make_setup(program, request, engine), job);
  };
  const Engine engine = resolve(request.settings);
  try {
    return run_on(engine);
  } catch (const StartFailure& failure) {
    if (request.settings.engine != Engine::automatic || engine != Engine::gpu ||
        !is_traced(request.mode))
      throw;
    trace::Trace simulated = run_on(Engine::sim);
    simulated.problems.push_back(
        {.message = fmt::format("the simulator ran in place of the GPU: {}", failure.what())});
    return simulated;
  }
}

}  // namespace smemlab::runner
