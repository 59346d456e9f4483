#pragma once

#include <memory>
#include <string>

#include "sim/simulator.h"
#include "tests/sim/rig.h"

namespace smemlab::sim {

enum class Build : std::uint8_t { debug, optimised };

std::shared_ptr<const ptx::Image> kernels_image(Build build);

/// A simulator that has kernels.cu loaded.
class Kernels {
 public:
  explicit Kernels(const Options& options = {}, Build build = Build::debug);

  std::unique_ptr<device::Device> device;
  Rig rig;

  /// The line that ends with "// <name>".
  [[nodiscard]] std::uint32_t line(const std::string& name) const;
  [[nodiscard]] std::uint32_t line_of(const model::Event& event) const;

  device::Address zeros(std::size_t words) { return rig.upload(std::vector<int>(words)); }
};

inline constexpr std::array all_schedules{model::Schedule::lockstep, model::Schedule::sequential,
                                          model::Schedule::reversed, model::Schedule::random};

}  // namespace smemlab::sim
