#include "runtime/core/engine.h"

#include <future>

#include "toolchain/assemble.h"

namespace smemlab::runtime {
namespace {

std::unique_ptr<gpu::Gpu> open_gpu(const Setup& setup) {
  return gpu::open_gpu(
      setup.gpu_index, setup.toolkit.version, [&setup](const std::string& ptx, int capability) {
        return toolchain::assemble(
            setup.toolkit, ptx, capability,
            setup.probed ? std::vector<std::string>() : setup.ptxas_options(), setup.helpers);
      });
}

gpu::PlainBuild plain_build(const Setup& setup) {
  Setup plain = setup;
  plain.optimised = true;
  plain.probed = false;
  return {link_units(plain), open_gpu(setup)};
}

}  // namespace

Engine start_engine(const Setup& setup) {
  std::future<std::unique_ptr<gpu::Gpu>> starting;
  if (setup.on_gpu) starting = std::async(std::launch::async, open_gpu, std::cref(setup));
  Engine engine{.image = std::make_shared<ptx::Image>(link_units(setup))};
  if (setup.on_gpu) {
    std::unique_ptr<gpu::Gpu> gpu = starting.get();
    if (!setup.probed) engine.stopwatch = gpu.get();
    engine.device = std::move(gpu);
  } else {
    engine.device = sim::make_simulator(setup.simulator);
  }
  engine.replayer = sim::make_replayer(engine.image);
  if (setup.probed) {
    gpu::ProbeOptions options{
        setup.simulator.detail, sim::make_replayer, {}, setup.simulator.threads};
    if (setup.on_gpu) options.make_plain = [&setup] { return plain_build(setup); };
    engine.device = gpu::with_probes(std::move(engine.device), std::move(options));
  }
  return engine;
}

}  // namespace smemlab::runtime
