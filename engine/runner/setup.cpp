#include "runner/setup.h"

#include "support/text.h"

namespace smemlab::runner {

runtime::Setup setup_for(const model::Request& request, model::Engine engine) {
  constexpr std::uint64_t readback_bytes = std::uint64_t{1} << 20;
  constexpr std::chrono::duration<double> longest_timeout = std::chrono::years(1);
  const bool traced = is_traced(request.mode);
  const model::Settings& settings = request.settings;
  runtime::Setup setup{
      .optimised = request.mode != model::Mode::traced,
      .on_gpu = engine == model::Engine::gpu,
      .gpu_index = settings.device,
      .simulator = {.schedule = settings.schedule,
                    .seed = settings.seed,
                    .detail = request.detail,
                    .threads = settings.jobs,
                    .architecture = request.sources.architecture,
                    .most_ops = settings.most_ops},
      .probed = traced && engine != model::Engine::sim,
      .checked = traced,
      .timed = request.mode == model::Mode::timed,
      .only_profiled = request.mode == model::Mode::profiled,
      .first_needless_launch = request.needs_outcome ? 0
                               : request.lesson
                                   ? 1
                                   : static_cast<std::uint32_t>(request.sources.launches.size()),
      .second_looks = traced ? request.second_looks
                             : model::SecondLooks{.line_code = request.second_looks.line_code},
      .expectations = request.expectations,
      .readback_bytes = traced && request.detail.detailed ? readback_bytes : 0,
      .seconds = std::min(settings.timeout, longest_timeout).count()};
  for (const std::string_view flag : request.sources.flags) {
    constexpr std::string_view limit = "-maxrregcount=";
    if (flag.starts_with(limit))
      setup.most_registers = parse_integer<int>(flag.substr(limit.size())).value();
  }
  // Only the simulator runs a block twice in the same way.
  setup.second_looks.blocks &= engine == model::Engine::sim && request.detail.detailed;
  return setup;
}

}  // namespace smemlab::runner
