#include <gmock/gmock.h>

#include <algorithm>
#include <csignal>

#include "runner/output.h"
#include "support/files.h"
#include "tests/runner/requests.h"

namespace smemlab {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;
using Kind = model::Problem::Kind;

model::Request mishap(std::vector<std::string> arguments) {
  return test::simulate(test::data("runner/programs/mishaps.cu"), std::move(arguments));
}

struct Mishap {
  std::string name;
  Kind kind;
  std::string words;
};

TEST(Runner, SaysWhatWentWrongAndWhereAndKeepsWhatWasFound) {
  for (const auto& [name, kind, words] : std::vector<Mishap>{
           {"null", Kind::program_failed, "null"},
           {"device-pointer", Kind::program_failed, "pointer to device memory"},
           {"stack", Kind::program_failed, "stack overflowed"},
           {"assert", Kind::program_failed, "aborted"},
           {"kernel-assert", Kind::program_failed, "value == 1"},
#ifndef SMEMLAB_SANITIZE  // The sanitizer replaces the C library's heap, whose words these are.
           {"heap", Kind::program_failed, "found its heap damaged"},
#endif
           {"flood", Kind::not_done, "after printing 32 MB"},
           {"host-loop", Kind::not_done, "time limit"},
           {"kernel-loop", Kind::not_done, "time limit"},
       }) {
    SCOPED_TRACE(name);
    model::Request request = mishap({name});
    if (name.ends_with("loop")) request.settings.timeout = 2s;
    const model::Trace run = runner::run(request);
    const model::Problem& problem = run.problems.at(0);
    EXPECT_EQ(problem.kind, kind);
    EXPECT_THAT(problem.message, HasSubstr(words));
    EXPECT_THAT(test::line_of(run, problem), testing::EndsWith("here: " + name));
    EXPECT_TRUE(run.has(model::FindingKind::race));
    EXPECT_EQ(run.readbacks.size(), 1U);
    EXPECT_EQ(run.outcome.standard_output.substr(0, 6), "so far");
    EXPECT_LT(run.outcome.standard_output.size(), 2 * runner::Output::head_size);
  }
}

TEST(Runner, KeepsFindingsThroughAKillAndCountsThroughALateCrash) {
  const model::Trace killed = runner::run(mishap({"killed"}));
  EXPECT_EQ(killed.outcome.exit_code, 128 + SIGKILL);
  EXPECT_TRUE(killed.has(Kind::not_done));
  EXPECT_TRUE(killed.has(model::FindingKind::race));
  EXPECT_EQ(runner::run(mishap({"late"})).coverage.launches, 2001U);
}

TEST(Runner, AFailedLaunchIsAFindingWhetherOrNotTheProgramAsks) {
  for (const char* name : {"asked", "ignored"}) {
    const model::Trace run = runner::run(mishap({name}));
    EXPECT_EQ(run.verdict(), "FAIL");
    const auto failed =
        std::ranges::find(run.findings, model::FindingKind::failed_call, &model::Finding::kind);
    ASSERT_NE(failed, run.findings.end());
    EXPECT_THAT(failed->message, HasSubstr("`blockDim.x` is 2,048"));
    EXPECT_THAT(test::line_of(run, {.location = failed->locations.at(0)}), HasSubstr("<<<"));
  }
}

TEST(Runner, GivesTheProgramTheCallersFolderItsArgumentsAndNoInput) {
  const model::Trace run = runner::run(mishap({"idle", "a b $(c) 'd'"}));
  EXPECT_EQ(run.outcome.standard_output,
            std::filesystem::current_path().string() + "|a b $(c) 'd'|-1|0");
  EXPECT_EQ(run.outcome.exit_code, 3);
  EXPECT_THAT(run.problems.at(0).message, HasSubstr("ran no kernel"));
}

TEST(Runner, LeavesNoProcessBehind) {
  const model::Trace run = runner::run(mishap({"orphan"}));
  EXPECT_FALSE(
      std::filesystem::exists("/proc/" + std::to_string(std::stoi(run.outcome.standard_error))));
}

TEST(Runner, ReportsProgressAndCanBeCancelled) {
  std::stop_source stop;
  const Job job{stop.get_token(), [&](const Progress& progress) {
                  if (progress.activity == "launch 2: spin") stop.request_stop();
                }};
  EXPECT_THROW(runner::run(mishap({"kernel-loop"}), job), Cancelled);
}

TEST(Runner, NeverTimesTheSimulatorOrFallsBackFromAGpuThatWasAskedFor) {
  model::Request request = mishap({"none"});
  request.mode = model::Mode::timed;
  EXPECT_THROW(runner::run(request), Error);
  request.mode = model::Mode::traced;
  request.settings = {.engine = model::Engine::gpu, .device = 999};
  EXPECT_THROW(runner::run(request), Error);
}

// That is what lets `auto` go on with the simulator.
TEST(Runner, RunsNoneOfAProgramWhoseEngineCannotStart) {
  const TemporaryFolder folder;
  const std::filesystem::path mark = folder.path() / "mark";
  write_file(folder.path() / "early.cpp", "#include <cstdio>\nauto* file = std::fopen(\"" +
                                              mark.string() + "\", \"w\");\nint main() {}\n");
  model::Request request = test::simulate(folder.path() / "early.cpp");
  request.settings = {.engine = model::Engine::gpu, .device = 999};
  EXPECT_THROW(runner::run(request), Error);
  EXPECT_FALSE(std::filesystem::exists(mark));
  request.settings = {.engine = model::Engine::sim};
  EXPECT_TRUE(runner::run(request).passed());
  EXPECT_TRUE(std::filesystem::exists(mark));
}

TEST(Output, KeepsTheStartAndTheEndHoweverTheBytesArrive) {
  using runner::Output;
  const std::string head(Output::head_size, 'a');
  const std::string tail(Output::tail_size, 'z');
  const std::string whole = head + std::string(500'000, 'm') + tail;
  for (const std::size_t piece : {std::size_t{977}, Output::tail_size, whole.size()}) {
    Output output;
    for (std::size_t at = 0; at < whole.size(); at += piece) output.add(whole.substr(at, piece));
    EXPECT_TRUE(output.text() == head + "\n[500,000 bytes left out]\n" + tail) << piece;
  }
}

}  // namespace
}  // namespace smemlab
