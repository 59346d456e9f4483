#include <gmock/gmock.h>

#include <algorithm>
#include <cstring>

#include "tests/runner/requests.h"

namespace smemlab {
namespace {

using model::Engine;
using testing::HasSubstr;

constexpr std::array parts{"memory",  "pitched",  "symbols", "reset",        "streams",
                           "threads", "device",   "errors",  "fault",        "managed",
                           "limits",  "settings", "queues",  "queued copies"};

model::Request part(const std::string& name) {
  model::Request request = test::simulate(test::data("runtime/programs/api.cu"), {name});
  request.sources.defines = {"MANAGED"};
  return request;
}

void expect_every_part_right(Engine engine, model::Mode mode) {
  for (const std::string name : parts) {
    model::Request request = part(name);
    request.settings.engine = engine;
    request.mode = mode;
    const model::Trace run = runner::run(request);
    EXPECT_EQ(run.outcome.standard_output, "0 failures\n") << name;
    EXPECT_EQ(run.outcome.exit_code, 0) << name;
    EXPECT_EQ(run.has(model::Problem::Kind::program_failed), name == "fault") << name;
    // The program makes calls fail on purpose.
    for (const model::Finding& finding : run.findings)
      EXPECT_TRUE(severity(finding.kind) != model::Severity::error ||
                  finding.kind == model::FindingKind::failed_call)
          << finding.message;
    EXPECT_EQ(run.provenance.optimised, mode != model::Mode::traced);
  }
}

TEST(Runtime, AnswersAsCudaDoesOnTheSimulator) {
  expect_every_part_right(Engine::sim, model::Mode::traced);
  expect_every_part_right(Engine::sim, model::Mode::traced_optimised);
  expect_every_part_right(Engine::probes_on_sim, model::Mode::traced);
}

TEST(Runtime, AnswersAsCudaDoesOnAGpu) {
  if (runner::resolve({}) != Engine::gpu) GTEST_SKIP() << "needs a GPU";
  expect_every_part_right(Engine::gpu, model::Mode::traced);
  expect_every_part_right(Engine::gpu, model::Mode::plain);
}

TEST(Runtime, NamesAndTypesWhatIsCopiedBack) {
  const model::Trace run = runner::run(part("streams"));
  ASSERT_EQ(run.readbacks.size(), 1U);
  const model::Readback& copy = run.readbacks[0];
  EXPECT_EQ(copy.name, "matrix.elements");
  EXPECT_EQ(run.program.types.at(copy.element_type).name, "float");
  EXPECT_EQ(copy.after_launches, 1U);
  std::array<float, 4> values{};
  ASSERT_EQ(copy.bytes.size(), sizeof values);
  std::memcpy(values.data(), copy.bytes.data(), sizeof values);
  EXPECT_THAT(values, testing::ElementsAre(0, 3, 6, 9));
  EXPECT_THAT(run.problems.back().message, HasSubstr("times are the simulator's"));

  EXPECT_EQ(runner::run(part("symbols")).readbacks.at(0).name, "total");
  EXPECT_EQ(runner::run(part("managed")).readbacks.at(0).name, "data");
}

TEST(Runtime, ExplainsAFailedCallAtItsLine) {
  const model::Trace run = runner::run(part("errors"));
  const auto overrun =
      std::ranges::find(run.findings, model::Cause::copy_too_large, &model::Finding::cause);
  ASSERT_NE(overrun, run.findings.end());
  EXPECT_THAT(overrun->message, HasSubstr("needs 68 bytes, but the destination has 64"));
  EXPECT_THAT(test::line_of(run, {.location = overrun->locations.at(0)}),
              HasSubstr("cudaMemcpy(data, host, 68"));
}

}  // namespace
}  // namespace smemlab
