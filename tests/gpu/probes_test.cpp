#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include <set>

#include "runner/runner.h"
#include "support/text.h"
#include "tests/common/paths.h"

namespace smemlab::gpu {
namespace {

using model::Engine;
using model::Problem;
using testing::HasSubstr;

model::Trace run_on(Engine engine, std::vector<std::string> arguments = {}, double seconds = 120) {
  return runner::run(
      {.sources = {.files = {test::data("gpu/everything.cu")}},
       .arguments = std::move(arguments),
       .settings = {.engine = engine, .timeout = std::chrono::duration<double>(seconds)}});
}

/// Each thread's events in its own order, in terms that don't depend on where arrays were placed.
std::map<unsigned, std::vector<std::string>> thread_stories(const model::Trace& run,
                                                            const model::Block& block) {
  std::map<unsigned, std::vector<std::string>> stories;
  const model::Launch& launch = *run.launch(block.launch);
  for (const model::Event& event : block.activity.events) {
    const std::string what = fmt::format("kind {} at line {}", static_cast<int>(event.kind),
                                         run.program.locate(event.site, event.path).line);
    if (event.is_shared_access()) {
      block.activity.for_each_access(event, [&](const model::Access& access) {
        const model::Id array = access.address.origin();
        stories[access.thread].push_back(
            fmt::format("{}: {} + {} = {}", what, run.program.arrays.at(array).name,
                        access.address.offset() - launch.placement(array)->offset, access.value));
      });
      continue;
    }
    for (unsigned lane = 0; lane < model::warp_size; ++lane) {
      if ((event.lanes >> lane & 1) != 0)
        stories[(event.warp * model::warp_size) + lane].push_back(what);
    }
  }
  return stories;
}

std::set<std::pair<model::FindingKind, std::vector<model::Location>>> places(
    const model::Trace& run) {
  std::set<std::pair<model::FindingKind, std::vector<model::Location>>> found;
  for (const model::Finding& finding : run.findings) found.emplace(finding.kind, finding.locations);
  return found;
}

class Probes : public testing::TestWithParam<Engine> {
 protected:
  void SetUp() override {
    if (GetParam() == Engine::gpu && runner::resolve({}) != Engine::gpu)
      GTEST_SKIP() << "needs a GPU";
  }

  /// The source line of the problem that ended the kernel, after checking what came before it.
  static std::string ending(const std::string& how, Problem::Kind kind, const std::string& words,
                            double seconds = 120) {
    const model::Trace run = run_on(GetParam(), {how}, seconds);
    EXPECT_TRUE(run.has(model::FindingKind::uninitialized_read));
    const auto problem = std::ranges::find(run.problems, kind, &Problem::kind);
    if (problem == run.problems.end() || !problem->location.known()) return "no such problem";
    EXPECT_THAT(problem->message, HasSubstr(words));
    return std::string(
        split_lines(run.program.files[problem->location.file].text).at(problem->location.line - 1));
  }
};

TEST_P(Probes, LogWhatTheSimulatorSees) {
  const model::Trace expected = run_on(Engine::sim);
  const model::Trace probed = run_on(GetParam());
  ASSERT_TRUE(probed.passed()) << probed.problems.at(0).message;
  EXPECT_THAT(probed.outcome.standard_output, HasSubstr("ok\n1 9 1 "));
  EXPECT_EQ(probed.outcome.standard_output, expected.outcome.standard_output);
  EXPECT_EQ(probed.coverage.blocks_checked, 310U);
  EXPECT_EQ(probed.coverage.shared_accesses, expected.coverage.shared_accesses);
  EXPECT_EQ(places(probed), places(expected));
  ASSERT_GE(expected.blocks.size(), 6U);
  for (const model::Block& block : expected.blocks) {
    SCOPED_TRACE(fmt::format("launch {}, block {}", block.launch, block.index));
    const model::Block* counterpart = probed.block(block.launch, block.index);
    ASSERT_NE(counterpart, nullptr);
    EXPECT_EQ(thread_stories(probed, *counterpart), thread_stories(expected, block));
    EXPECT_EQ(counterpart->activity.snapshots.size(), block.activity.snapshots.size());
  }
}

TEST_P(Probes, LoseNothingOfWhatRepeats) {
  const auto counts = [](const model::Trace& run) {
    std::map<unsigned, std::array<std::uint64_t, 3>> by_line;
    for (const model::LineTotals& line : run.lines)
      by_line[line.location.line] = {line.reads, line.writes, line.conflicts};
    return by_line;
  };
  const auto conflicts = [](const model::Trace& run) {
    return std::ranges::find(run.findings, model::FindingKind::bank_conflict, &model::Finding::kind)
        ->count;
  };
  // Blocks, threads, loads, rounds and a twist. A warp of the first remembers fewer loads than it
  // makes. Of the others, short blocks repeat as a whole, and long ones round by round.
  std::vector<std::vector<std::string>> runs{{"3", "288", "70", "6", "0"}};
  for (const char* twist : {"1", "2", "3", "4", "5", "6", "7"}) {
    runs.push_back({"20", "128", "8", "4", twist});
    runs.push_back({"2", "128", "8", "90", twist});
  }
  for (const std::vector<std::string>& arguments : runs) {
    SCOPED_TRACE(fmt::format("{}", arguments));
    const auto run_with = [&](Engine engine) {
      return runner::run({.sources = {.files = {test::data("gpu/rounds.cu")}},
                          .arguments = arguments,
                          .settings = {.engine = engine, .jobs = 1},
                          .detail = {.detailed = false}});
    };
    const model::Trace expected = run_with(Engine::sim);
    const model::Trace probed = run_with(GetParam());
    EXPECT_EQ(expected.has(model::Severity::error), arguments[4] >= "3");
    EXPECT_EQ(places(probed), places(expected));
    EXPECT_EQ(counts(probed), counts(expected));
    EXPECT_EQ(probed.coverage.shared_accesses, expected.coverage.shared_accesses);
    ASSERT_TRUE(probed.has(model::FindingKind::bank_conflict));
    EXPECT_EQ(conflicts(probed), conflicts(expected));
  }
}

TEST_P(Probes, SayWhereAnEndlessLoopIs) {
  EXPECT_THAT(ending("loop", Problem::Kind::not_done, "time limit", 1), HasSubstr("// endless"));
}

TEST_P(Probes, SayWhichAssertionFailed) {
  EXPECT_THAT(ending("assert", Problem::Kind::program_failed, "assert"), HasSubstr("// assertion"));
}

TEST_P(Probes, NameWhatTheyCannotCheck) {
  EXPECT_THAT(ending("named", Problem::Kind::not_done, "votes at a barrier"),
              HasSubstr("// partial vote"));
}

INSTANTIATE_TEST_SUITE_P(On, Probes, testing::Values(Engine::probes_on_sim, Engine::gpu),
                         [](const auto& each) {
                           return each.param == Engine::gpu ? "Gpu" : "Simulator";
                         });

}  // namespace
}  // namespace smemlab::gpu
