#include <gmock/gmock.h>

#include "tests/runner/requests.h"

namespace smemlab {
namespace {

model::Request copying(const std::string& name) {
  model::Request request = test::simulate(test::data("cases/" + name + ".cu"));
  request.sources.architecture = 80;
  return request;
}

/// What the host got, and what the first block's shared memory held after each barrier.
std::vector<std::vector<std::uint8_t>> data_of(const model::Trace& run) {
  std::vector<std::vector<std::uint8_t>> all;
  all.reserve(run.readbacks.size());
  for (const model::Readback& copy : run.readbacks) all.push_back(copy.bytes);
  for (const model::Snapshot& snapshot : run.blocks.at(0).activity.snapshots)
    all.push_back(snapshot.bytes);
  return all;
}

TEST(AsyncCopies, LandAtTheSameTimeWithAndWithoutProbes) {
  // A copy that is tied to an `mbarrier` lands when its thread says so, which is early enough here.
  for (const auto& [name, passes] :
       {std::pair("commit-after-wait", false), {"barrier-instead-of-wait", true}}) {
    model::Request request = copying(name);
    const model::Trace simulated = runner::run(request);
    request.settings.engine = model::Engine::probes_on_sim;
    const model::Trace probed = runner::run(request);
    EXPECT_EQ(probed.passed(), passes) << name;
    EXPECT_EQ(data_of(probed), data_of(simulated)) << name;
  }
}

TEST(AsyncCopies, AReadThatRacesWithAWaitIsARaceInEveryOrder) {
  model::Request request = copying("barrier-before-copy-wait");
  for (const std::string_view schedule : model::schedule_names) {
    request.settings.schedule = model::schedule_named(schedule).value();
    const model::Trace run = runner::run(request);
    EXPECT_TRUE(run.has(model::FindingKind::race)) << schedule;
    EXPECT_FALSE(run.has(model::FindingKind::missing_sync)) << schedule;
  }
}

}  // namespace
}  // namespace smemlab
