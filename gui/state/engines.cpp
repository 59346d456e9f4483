#include "gui/state/engines.h"

#include <utility>

#include "gpu/gpu.h"
#include "toolchain/toolkit.h"

namespace smemlab::gui {
namespace {

TraceSource first_source(const Machine& machine, runner::Engine engine) {
  if (!machine.compiles()) return TraceSource::recording;
  return machine.has_gpu() && engine != runner::Engine::sim ? TraceSource::gpu
                                                            : TraceSource::simulator;
}

}  // namespace

Machine Machine::examine(const runner::Settings& settings) {
  Machine machine;
  int toolkit_version = 0;
  try {
    toolkit_version = toolchain::find_toolkit().version;
  } catch (const Error& error) {
    machine.no_toolkit = error.what();
  }
  try {
    gpu::usable_gpu(gpu::query_driver(), settings.device, toolkit_version);
  } catch (const Error& error) {
    machine.no_gpu = error.what();
  }
  if (settings.engine == runner::Engine::gpu && !machine.has_gpu()) {
    throw Error(machine.compiles() ? machine.no_gpu : machine.no_toolkit);
  }
  return machine;
}

Engines::Engines(Machine found, const runner::Settings& settings)
    : machine(std::move(found)),
      preferred(first_source(machine, settings.engine)),
      source(preferred),
      options{settings} {}

RunOptions Engines::in_force() const {
  RunOptions result = options;
  result.settings.engine = source == TraceSource::gpu ? runner::Engine::gpu : runner::Engine::sim;
  return result;
}

}  // namespace smemlab::gui
