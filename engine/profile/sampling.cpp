#include "profile/sampling.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "profile/grid_traffic.h"
#include "sim/simulator.h"

namespace smemlab::profile {
namespace {

/// Once blocks have taken so many ops, only neighbours are still run, and then none.
constexpr std::uint64_t usual_ops = 1'500'000;
constexpr std::uint64_t most_ops = 12'000'000;
constexpr std::size_t most_blocks = 32;
constexpr std::uint64_t rough_ops = 100'000;
constexpr std::size_t rough_blocks = 4;

/// Runs the blocks, one at a time and in any order.
class Blocks {
 public:
  Blocks(const std::shared_ptr<const ptx::Image>& image, const device::SavedLaunch& saved,
         Sampler::Conditions conditions, std::chrono::steady_clock::time_point deadline)
      : sampler(std::move(conditions)), request_(saved.request()) {
    request_.deadline = deadline;
    simulator_ = sim::make_simulator(
        {.schedule = model::Schedule::sequential,
         .detail = {.detailed = false, .watched_blocks = 0}},
        image, saved, {.printed = &printed_, .only_block = &next_, .follower = &sampler});
  }

  /// Null if it did not end.
  const Sample* run(std::uint64_t block, double weight) {
    next_ = block;
    const auto failed = simulator_->launch(request_, nobody_);
    Sample sample = sampler.end_block(failed ? 0 : weight);
    ops += sample.ops;
    printed_.clear();
    if (!failed) return &(samples[block] = std::move(sample));
    failure = failed->problem.message;
    return nullptr;
  }

  Sampler sampler;
  std::map<std::uint64_t, Sample> samples;
  std::uint64_t ops = 0;
  std::string failure;

 private:
  device::LaunchRequest request_;
  std::unique_ptr<device::Device> simulator_;
  std::uint64_t next_ = 0;
  model::Unobserved nobody_;
  std::string printed_;
};

/// Each is far from those before it, along every axis. The first is the middle.
std::uint64_t spread_block(model::Dim3 grid, std::size_t number) {
  const auto along = [&](std::uint32_t length, double step) {
    const auto place = static_cast<std::uint64_t>(
        length * std::fmod(0.5 + (step * static_cast<double>(number)), 1));
    // Between an odd block and the one before it lies no border of a sector or a tile.
    return number == 0 && (place | 1) < length ? place | 1 : place;
  };
  return along(grid.x, std::numbers::phi) +
         (grid.x *
          (along(grid.y, std::numbers::sqrt2) + (grid.y * along(grid.z, std::numbers::sqrt3))));
}

}  // namespace

Sampled sample_launch(const std::shared_ptr<const ptx::Image>& image,
                      const device::SavedLaunch& saved, Sampler::Conditions conditions,
                      double resident_blocks, std::chrono::steady_clock::time_point deadline,
                      bool is_rough) {
  const model::Dim3 grid = saved.launch.grid;
  const model::GpuTable& gpu = conditions.gpu;
  Sampled sampled{.work = {.blocks = static_cast<double>(grid.count()),
                           .threads = static_cast<double>(saved.launch.block.count()),
                           .resident_blocks = resident_blocks}};
  Work& work = sampled.work;
  Blocks blocks(image, saved, std::move(conditions), deadline);
  std::vector<const Sample*> counted;
  const auto count = [&](std::uint64_t block) {
    const Sample* sample = blocks.samples.contains(block) ? nullptr : blocks.run(block, 1);
    if (sample != nullptr) counted.push_back(sample);
    return sample;
  };

  const Sample* middle = count(spread_block(grid, 0));
  // A block that waits for earlier ones can run after them.
  const bool is_in_order = middle == nullptr && blocks.sampler.has_waited;
  if (is_in_order) middle = count(0);
  if (middle == nullptr) throw Error(blocks.failure);

  std::array<const Footprints*, 3> beside{};
  const std::array<std::uint64_t, 3> strides{1, grid.x, std::uint64_t{grid.x} * grid.y};
  const bool is_small = grid.count() <= most_blocks && middle->ops * grid.count() <= usual_ops;
  for (std::size_t axis = 0; const std::uint32_t length : {grid.x, grid.y, grid.z}) {
    if (length > 1 && blocks.ops < most_ops && (!is_in_order || axis == 0)) {
      const std::uint64_t block = is_in_order ? 1 : spread_block(grid, 0) - strides[axis];
      const Sample* sample = blocks.run(block, is_small ? 1 : 0);
      if (sample != nullptr && is_small) counted.push_back(sample);
      if (sample != nullptr) beside[axis] = &sample->footprints;
    }
    ++axis;
  }

  // Later waves find in the L2 cache what earlier ones have fetched.
  const bool has_waves = work.blocks > resident_blocks * gpu.multiprocessors;
  const Overlaps near(grid, middle->footprints, beside, nullptr);
  for (const auto& [buffer, footprint] : middle->footprints) {
    const auto pieces = static_cast<double>(footprint.pieces.size());
    const auto size = static_cast<double>(footprint.buffer_bytes);
    const Reach all = near.reach(buffer, {0, pieces}, size, work.blocks);
    if (has_waves && size < gpu.l2_bytes)
      blocks.sampler.fresh[buffer] = all.pieces / (pieces * work.blocks);
  }
  const std::size_t cold = counted.size();
  for (std::size_t number = 1; number < most_blocks; ++number) {
    const bool has_enough =
        is_rough ? blocks.ops > rough_ops || number >= rough_blocks : blocks.ops > usual_ops;
    if (!is_small && (number == 1 ? blocks.ops > most_ops : has_enough)) break;
    count(is_small || is_in_order ? number % grid.count() : spread_block(grid, number));
  }
  if (is_small) count(0);

  const auto weights = static_cast<double>(counted.size());
  blocks.sampler.add_counts(weights, work);
  const std::span timed = std::span(counted).subspan(has_waves && counted.size() > cold ? cold : 0);
  for (const Sample* sample : timed) {
    // One wave lasts as long as its longest block.
    work.cycles_alone =
        has_waves ? work.cycles_alone + (sample->cycles_alone / static_cast<double>(timed.size()))
                  : std::max(work.cycles_alone, sample->cycles_alone);
  }
  std::vector<const Footprints*> footprints;
  for (const Sample* sample : counted) {
    footprints.push_back(&sample->footprints);
    sampled.ops += static_cast<double>(sample->ops) * work.blocks / weights;
  }
  add_grid_traffic(footprints, Overlaps(grid, middle->footprints, beside, footprints.back()), gpu,
                   work);
  sampled.blocks = counted.size();
  return sampled;
}

}  // namespace smemlab::profile
