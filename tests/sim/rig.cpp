#include "tests/sim/rig.h"

#include <gtest/gtest.h>

#include <algorithm>

namespace smemlab::sim {
namespace {

class BlockCollector final : public model::BlockObserver {
 public:
  explicit BlockCollector(SeenBlock& block) : block_(block) {}

  void observe(const model::Activity& activity) override {
    EXPECT_EQ(activity.start, block_.activity.end());
    block_.activity.append(activity);
    ++block_.batches;
  }
  void observe(const model::BadValue& value) override { block_.bad_values.push_back(value); }
  void observe(const model::StrayAccess& access) override { block_.strays.push_back(access); }
  void finish(model::BlockEnd end) override { block_.end = end; }

 private:
  SeenBlock& block_;
};

class Collector final : public model::Observer {
 public:
  explicit Collector(Seen& seen) : seen_(seen) {}

  void begin_launch(const model::Launch& launch) override { seen_.launch = launch; }
  std::unique_ptr<model::BlockObserver> begin_block(std::uint64_t /*index*/,
                                                    std::uint32_t /*processor*/) override {
    return std::make_unique<BlockCollector>(seen_.blocks.emplace_back());
  }
  void end_launch() override {
    for (const SeenBlock& block : seen_.blocks) EXPECT_TRUE(block.end.has_value());
  }

 private:
  Seen& seen_;
};

}  // namespace

std::shared_ptr<const ptx::Image> link_ptx(const std::string& ptx, bool is_plain) {
  const std::array units{ptx::Unit{.ptx = ptx, .is_plain = is_plain}};
  return std::make_shared<ptx::Image>(ptx::link(units, [](const auto&) { return std::nullopt; }));
}

std::vector<model::Event> SeenBlock::events(model::EventKind kind) const {
  std::vector<model::Event> found = activity.events;
  std::erase_if(found, [&](const model::Event& event) { return event.kind != kind; });
  return found;
}

Rig::Rig(device::Device& device, std::shared_ptr<const ptx::Image> image)
    : device_(device), image_(std::move(image)) {
  device_.load(image_);
}

device::LaunchRequest Rig::make_request(const std::string& kernel, const Shape& shape,
                                        std::vector<std::vector<std::uint8_t>> arguments) {
  const auto& kernels = program().kernels;
  const auto index = std::ranges::find(kernels, kernel, &model::Kernel::name) - kernels.begin();
  return {{.index = launches_++,
           .kernel = static_cast<model::Id>(index),
           .grid = shape.grid,
           .block = shape.block,
           .dynamic_bytes = shape.dynamic_bytes},
          std::move(arguments),
          std::chrono::steady_clock::now() + shape.time_limit};
}

Seen Rig::collect(const device::LaunchRequest& request) {
  Seen seen;
  Collector collector(seen);
  seen.failure = device_.launch(request, collector);
  return seen;
}

}  // namespace smemlab::sim
