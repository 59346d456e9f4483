#include <thread>

#include "runtime/core/checking_time.h"
#include "support/files.h"
#include "tests/runner/requests.h"

namespace smemlab {
namespace {

using model::Engine;
using model::Mode;
using testing::HasSubstr;

model::Request program(const std::string& name, std::vector<std::string> arguments = {}) {
  return test::simulate(test::data("runtime/programs") / name, std::move(arguments));
}

void expect_no_failures(model::Request request, Engine engine, Mode mode = Mode::traced) {
  request.settings.engine = engine;
  request.mode = mode;
  const model::Trace run = runner::run(request);
  EXPECT_EQ(run.outcome.standard_output, "0 failures\n")
      << (run.problems.empty() ? "" : run.problems.back().message);
  // A program may make a call fail on purpose.
  for (const model::Finding& finding : run.findings)
    EXPECT_TRUE(severity(finding.kind) != model::Severity::error ||
                finding.kind == model::FindingKind::failed_call)
        << finding.message;
}

model::Request tensor_cores(std::vector<std::string> arguments = {}) {
  model::Request request = program("tensor_cores.cu", std::move(arguments));
  request.sources.architecture = 80;
  request.detail.detailed = false;
  return request;
}

TEST(TensorCores, MultiplyInEveryShapeAndInsistOnAlignment) {
  expect_no_failures(tensor_cores(), Engine::sim);
  expect_no_failures(tensor_cores(), Engine::sim, Mode::traced_optimised);
  expect_no_failures(tensor_cores(), Engine::probes_on_sim);
  const model::Trace run = runner::run(tensor_cores({"badly padded"}));
  EXPECT_THAT(run.problems.at(0).message, HasSubstr("multiples of 16 bytes"));
  EXPECT_THAT(test::line_of(run, run.problems[0]), HasSubstr("a, 18"));
}

TEST(TensorCores, LoadEightRowsAtATimeFromTheArrayThatWasMeant) {
  const auto run_with = [](Engine engine, std::vector<std::string> arguments) {
    model::Request request = program("matrix_tiles.cu", std::move(arguments));
    request.sources.architecture = 80;
    request.settings.engine = engine;
    return runner::run(request);
  };
  for (const Engine engine : {runner::resolve({}), Engine::probes_on_sim}) {
    std::vector<std::uint64_t> wavefronts;
    for (const model::LineTotals& line : run_with(engine, {}).lines) {
      if (line.reads != 0) wavefronts.push_back(line.wavefronts);
    }
    EXPECT_THAT(wavefronts, testing::ElementsAre(8, 8, 32, 32));
    for (const char* stray : {"copy", "load"})
      EXPECT_THAT(run_with(engine, {stray}).findings.at(0).message,
                  HasSubstr("past the end of `tile`"));
  }
}

TEST(TensorCores, AgreeWithTheHardwareOnAGpu) {
  if (runner::examine_machine(0).compute_capability < 80) GTEST_SKIP() << "needs a GPU of sm_80";
  expect_no_failures(tensor_cores(), Engine::gpu, Mode::plain);
  expect_no_failures(tensor_cores(), Engine::gpu);
}

TEST(Libraries, GiveReferenceResultsAndRefuseTheRestOnlyWhenItIsReached) {
  expect_no_failures(program("libraries.cu"), runner::resolve({}));
  const model::Trace run = runner::run(program("libraries.cu", {"texture"}));
  EXPECT_THAT(run.unchecked(), testing::Contains(HasSubstr("cuBLAS")));
  EXPECT_EQ(run.problems.back().kind, model::Problem::Kind::not_done);
  EXPECT_EQ(run.problems.back().message,
            "smemlab does not support textures (`cudaCreateTextureObject`)");
  EXPECT_THAT(test::line_of(run, run.problems.back()), HasSubstr("if (argc > 1)"));
}

TEST(HostHeap, HoldsNothingThatTheChecksHaveLeft) {
  const TemporaryFolder folder;
  write_file(folder.path() / "heap.cu", R"(#include <cstdlib>
int main() {
  int left = 0;
  for (int size = 16; size < 100000; size += size / 2) {
    const char *by_malloc = (char*)malloc(size), *by_new = new char[size];
    for (int at = 0; at < size; ++at) left |= by_malloc[at] | by_new[at];
  }
  return left != 0;
})");
  EXPECT_TRUE(runner::run({.sources = {.files = {folder.path() / "heap.cu"}}}).passed());
}

TEST(Repeats, AreSparedOnlyWhileTheDataIsTheSame) {
  const unsigned most = runner::resolve({}) == Engine::gpu ? 8 : 9;  // a GPU always runs two
  for (const auto& [loop, printed, repeated] : {std::tuple("timing", "1\n", most),
                                                {"cleared", "32768\n", 8U},
                                                {"constant", "10\n", 0U},
                                                {"input", "11\n", 0U},
                                                {"in turns", "19\n", 0U},
                                                {"unordered", "1\n", most}}) {
    model::Request request = program("loops.cu", {loop});
    request.settings.engine = runner::resolve({});
    const model::Trace run = runner::run(request);
    EXPECT_EQ(run.outcome.standard_output, printed) << loop;
    EXPECT_EQ(run.coverage.launches_repeated, repeated) << loop;
    EXPECT_EQ(run.has(model::Severity::error), loop == std::string("unordered")) << loop;
  }
}

TEST(Aliases, ALateWriteRacesWithEarlierReadsHoweverItsPointerCame) {
  for (const char* way : {"twice", "before its start", "in a struct", "in memory", "by name",
                          "as a number", "by distance"})
    EXPECT_TRUE(runner::run(program("aliases.cu", {way})).has(model::FindingKind::race)) << way;
  EXPECT_THAT(runner::run(program("aliases.cu", {"by overrun"})).coverage.unchecked,
              testing::Contains(HasSubstr("races between the reads")));
}

TEST(LargeLaunch, GetsItsTellingBlocksCheckedAndASizeThatFits) {
  const model::Trace run = runner::run(program("loops.cu", {"large"}));
  EXPECT_TRUE(run.has(model::FindingKind::out_of_bounds));
  EXPECT_THAT(run.problems.at(0).message,
              testing::ContainsRegex("can't end within the time limit.* of this launch's 4,194,304 "
                                     "blocks .* A grid of [0-9]+ x [0-9]+ blocks would fit"));
}

TEST(TimeLimit, IsNamedWhenLaunchesUseItUpOrOneBlockDoes) {
  for (const auto& [loop, words] : {std::pair{"endless", "time limit of 1 s (`--timeout`)"},
                                    std::pair{"one block", "or raise --timeout"}}) {
    model::Request request = program("loops.cu", {loop});
    request.settings.timeout = std::chrono::seconds(1);
    EXPECT_THAT(runner::run(request).problems.at(0).message, HasSubstr(words));
  }
}

TEST(LargeLaunch, HasTimeForThatWhateverCameBefore) {
  const runtime::CheckingTime time(std::chrono::milliseconds(20));
  std::this_thread::sleep_until(time.deadline());
  const auto now = std::chrono::steady_clock::now();
  EXPECT_GE(time.launch_deadline(), now + std::chrono::milliseconds(10));

  const runtime::CheckingTime ample(std::chrono::hours(1));
  EXPECT_EQ(ample.launch_deadline(), ample.deadline());
}

TEST(Limits, RefuseWhatNvccWould) {
  const TemporaryFolder folder;
  write_file(folder.path() / "table.cu",
             "__constant__ int table[32768];\n__global__ void k(int* p) { *p = table[*p]; }\nint "
             "main() {}\n");
  EXPECT_THAT([&] { runner::run(test::simulate(folder.path() / "table.cu")); },
              testing::ThrowsMessage<Error>(HasSubstr("131,072 bytes of `__constant__`")));
}

}  // namespace
}  // namespace smemlab
