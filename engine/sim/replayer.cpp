#include "sim/follow/source_follower.h"
#include "sim/kernel_code.h"
#include "sim/loaded_image.h"
#include "sim/run/float_environment.h"
#include "sim/run/logged_values.h"
#include "sim/run/machine.h"
#include "sim/run/scheduler.h"
#include "sim/simulator.h"

namespace smemlab::sim {
namespace {

/// Passes on only what the first run could not tell.
class ShuffleListener final : public model::BlockObserver {
 public:
  explicit ShuffleListener(model::BlockObserver& observer) : observer_(observer) {}
  void observe(const model::Activity& /*activity*/) override {}
  void observe(const model::StrayAccess& /*access*/) override {}
  void observe(const model::BadValue& value) override {
    if (value.origin <= model::BadValue::Origin::no_partner) observer_.observe(value);
  }
  void finish(model::BlockEnd /*end*/) override {}

 private:
  model::BlockObserver& observer_;
};

/// Gives the block the replay's samples, in the order of their positions and with its own
/// addresses.
void adopt_samples(const std::vector<model::Sample>& samples, const model::Launch& replayed,
                   const model::Launch& original, model::Block& block) {
  std::vector<std::uint32_t> order(samples.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::uint32_t index) { return samples[index].position; });
  block.activity.samples.clear();
  const std::vector<std::uint32_t> steps = std::exchange(block.replay.sample_steps, {});
  for (const std::uint32_t index : order) {
    model::Sample& sample = block.activity.samples.emplace_back(samples[index]);
    block.replay.sample_steps.push_back(steps[index]);
    const auto address = std::bit_cast<model::MemoryAddress>(sample.bits);
    if (!sample.points_to_shared || original.placement(address.origin()) == nullptr) continue;
    const std::int64_t moved = std::int64_t{original.placement(address.origin())->offset} -
                               replayed.placement(address.origin())->offset;
    sample.bits = std::bit_cast<std::uint64_t>(
        model::MemoryAddress(address.origin(), address.offset() + moved));
  }
}

class Replayer final : public device::BlockReplayer {
 public:
  explicit Replayer(std::shared_ptr<const ptx::Image> image) : image_(std::move(image)) {
    memory_.heap_capacity = Memory::capacity;  // it never frees
  }

  bool replay(const device::LaunchRequest& request, std::uint64_t block, const model::Activity& log,
              device::Device& origin, model::BlockObserver& observer) override {
    model::Launch launch = request.launch;
    LoggedValues values(log, launch.block.count());
    ShuffleListener listener(observer);
    return run(request, launch, block, origin, values, nullptr, listener);
  }

  void explain(const device::LaunchRequest& request, model::Block& block,
               device::Device& origin) override {
    model::Launch launch = request.launch;
    LoggedValues values(block.activity, launch.block.count());
    SourceFollower follower(block, values, constants_);
    model::Unobserved nobody;
    const bool whole =
        run(request, launch, block.index, origin, values, &follower, nobody) && values.is_used_up();
    block.replay = follower.finish();
    block.replay.whole = whole;
    if (whole) return adopt_samples(follower.samples, launch, request.launch, block);
    block.replay.lines.clear();
    block.replay.sample_steps.clear();
  }

 private:
  /// Gives `launch` the simulator's placements.
  bool run(const device::LaunchRequest& request, model::Launch& launch, std::uint64_t block,
           device::Device& origin, LoggedValues& values, SourceFollower* follower,
           model::BlockObserver& observer) {
    if (!loaded_) loaded_.emplace(image_, memory_);
    copy_constants(origin, *loaded_);
    KernelCode& code = kernels_
                           .try_emplace(launch.kernel, *loaded_,
                                        image_->program.kernels.at(launch.kernel), memory_, false)
                           .first->second;
    code.set_arguments(request.arguments);
    code.layout().complete(launch);

    const DefaultFloatEnvironment environment;
    Frames frames;
    std::vector<std::uint8_t> shared(launch.shared_bytes);
    Machine machine(code, frames, memory_, launch, shared, {follower != nullptr, UINT32_MAX},
                    request.deadline);
    machine.logged = &values;
    machine.rerun.follower = follower;
    try {
      return !Scheduler(model::Schedule::lockstep, 0).run_block(machine, block, observer);
    } catch (const LeftTheLog&) {
      return false;
    }
  }

  /// No log holds the loads from constant memory, and no kernel changes it.
  void copy_constants(device::Device& origin, const LoadedImage& loaded) {
    for (const ptx::Variable& variable : image_->module.variables) {
      const Allocation* own = loaded.variable(variable.name);
      if (own == nullptr || variable.space != ptx::Space::constant || !variable.relocations.empty())
        continue;
      if (const auto symbol = origin.symbol(variable.name)) {
        origin.read(symbol->address, {own->bytes, std::min(own->size, symbol->size)});
      }
      // The name of a `__managed__` variable is a constant too, which holds its address.
      const auto source = image_->symbol_variables.find(variable.name);
      if (source != image_->symbol_variables.end() &&
          std::ranges::count(image_->managed, variable.name, &ptx::Variable::name) == 0)
        constants_[own] = source->second;
    }
  }

  std::shared_ptr<const ptx::Image> image_;
  Memory memory_;
  std::optional<LoadedImage> loaded_;
  ConstantVariables constants_;
  std::map<model::Id, KernelCode> kernels_;
};

}  // namespace

std::unique_ptr<device::BlockReplayer> make_replayer(std::shared_ptr<const ptx::Image> image) {
  return std::make_unique<Replayer>(std::move(image));
}

}  // namespace smemlab::sim
