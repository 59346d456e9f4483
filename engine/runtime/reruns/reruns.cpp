#include "runtime/reruns/reruns.h"

#include <set>

#include "device/telling_blocks.h"

namespace smemlab::runtime {
namespace {

constexpr std::uint64_t most_listed_blocks = 1 << 16;

class ValueListener final : public model::Observer {
 public:
  explicit ValueListener(const Reruns::Listener& listener) : listener_(listener) {}

  void begin_launch(const model::Launch& /*launch*/) override {}
  std::unique_ptr<model::BlockObserver> begin_block(std::uint64_t index,
                                                    std::uint32_t /*processor*/) override {
    return std::make_unique<InBlock>(*this, index);
  }
  void end_launch() override {}

  std::stop_source enough;
  std::uint64_t ended_blocks = 0;

 private:
  class InBlock final : public model::BlockObserver {
   public:
    InBlock(ValueListener& launch, std::uint64_t index) : launch_(launch), index_(index) {}

    void observe(const model::Activity& /*activity*/) override {}
    void observe(const model::StrayAccess& /*access*/) override {}
    void observe(const model::BadValue& value) override {
      if (!launch_.enough.stop_requested() && launch_.listener_(index_, value))
        launch_.enough.request_stop();
    }
    void finish(model::BlockEnd end) override {
      launch_.ended_blocks += end == model::BlockEnd::stopped ? 0 : 1;
    }

   private:
    ValueListener& launch_;
    std::uint64_t index_;
  };

  const Reruns::Listener& listener_;
};

}  // namespace

Reruns::Outcome Reruns::follow(const device::SavedLaunch& saved, sim::Rerun how,
                               const Listener& listener) const {
  ValueListener observer(listener);
  std::string printed;
  how.printed = &printed;
  how.stop = observer.enough.get_token();
  sim::Options options = setup_.simulator;
  options.detail = {.detailed = false, .watched_blocks = 0};
  options.threads = 1;
  const auto simulator = sim::make_simulator(options, image_, saved, std::move(how));
  simulator->launch(saved.request(), observer);
  return {observer.enough.stop_requested() || observer.ended_blocks == saved.launch.grid.count(),
          observer.ended_blocks, simulator->leftovers().clock - saved.leftovers.clock};
}

bool Reruns::observe(const device::SavedLaunch& saved, model::Schedule schedule, std::uint64_t seed,
                     std::uint64_t most_ops, model::Observer& observer) const {
  const sim::Options options{.schedule = schedule,
                             .seed = seed,
                             .detail = {.detailed = false},
                             .architecture = setup_.simulator.architecture};
  std::string printed;
  const auto failure =
      sim::make_simulator(options, image_, saved, {.printed = &printed, .most_ops = most_ops})
          ->launch(saved.request(), observer);
  return !failure || failure->problem.kind != model::Problem::Kind::not_done;
}

std::vector<std::uint64_t> Reruns::blocks_by_interest(const model::Launch& launch,
                                                      std::vector<std::uint64_t> first) const {
  if (image_->program.kernels[launch.kernel].traits.releases) return {};
  first.push_back(0);
  std::ranges::copy(device::TellingBlocks(launch.grid).edges, std::back_inserter(first));
  std::set<std::uint64_t> listed;
  std::erase_if(first, [&](std::uint64_t block) { return !listed.insert(block).second; });
  for (std::uint64_t block = 0; block < std::min(launch.grid.count(), most_listed_blocks);
       ++block) {
    if (!listed.contains(block)) first.push_back(block);
  }
  return first;
}

}  // namespace smemlab::runtime
