#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include <cmath>
#include <ranges>

#include "tests/labs/formula_reader.h"
#include "tests/labs/labs.h"

namespace smemlab::test {
namespace {

using model::BufferState;
using model::Engine;
using testing::HasSubstr;

struct Lab {
  std::string name;
  std::string output;
  std::string first_wrong;
  std::string words;  ///< of its formula or notes, which give the slip away
  std::map<std::string, double> arguments;
};

std::ostream& operator<<(std::ostream& stream, const Lab& lab) { return stream << lab.name; }

const std::vector<Lab> faulty_labs{
    {"blur", "out", "out[1][1]", "does not fit in 1 byte"},
    {"dot", "result", "result[0]", "a[32·i + j] · b[32·i + j] for i = 0 … 31, j = 0 … 15"},
    {"grey", "grey", "grey[0][0]", "Integers are divided"},
    {"heat", "next", "next[1][1]", "2 · now[0][1]"},
    {"histogram", "bins", "bins[0]", "Σ 2 · (1 due to in[k])"},
    {"long-scan", "result", "result[64]", "= result[64] + carry[1]"},
    {"matmul", "C", "C[0][0]", "= Σ A[0][k] · B[k][0] for k = 0 … 31"},
    {"matrix-vector", "y", "y[1]", "A[3][0] · x[48]"},
    {"row-maximum", "out", "out[16]", "= max(0, (max in[16][k] for k = 0 … 69))"},
    {"transpose", "out", "out[0][1]", "= in[0][1]"},
    {"two-pass-sum", "out", "out[0]", "= Σ in[k] for k = 0, 2 … 14"},
    {"variance", "var", "var[0]", "where t1 = Σ x[0][k] for k = 0 … 39", {{"cols", 40}}},
    {"window", "out", "out[58]", "= in[6] + (Σ in[k] for k = 58 … 63)"}};

/// What the last launch found in its buffers. Those that it writes first start as zeros in a lab.
std::map<std::string, double> values_before_last(const model::Trace& trace) {
  const std::uint32_t last = inspectable_launches(trace).back();
  std::map<std::uint64_t, double> earlier;
  for (std::uint32_t launch = 0; launch < last; ++launch) {
    for (const BufferState& state : trace.saved_launches->buffers(launch)) {
      for (std::uint64_t index = 0; index < state.size(); ++index)
        earlier[state.address_of(index)] = static_cast<double>(state.values[index]);
    }
  }
  std::map<std::string, double> values;
  for (const BufferState& state : trace.saved_launches->buffers(last)) {
    for (std::uint64_t index = 0; index < state.size(); ++index) {
      values[state.element(trace.program, index).name] =
          (state.marks[index] & BufferState::written) != 0
              ? earlier[state.address_of(index)]
              : static_cast<double>(state.values[index]);
    }
  }
  return values;
}

/// Of up to `most` numbers that the last launch wrote.
void expect_true_formulas(const model::Trace& trace, std::map<std::string, double> values,
                          std::uint64_t most) {
  values.merge(values_before_last(trace));
  const std::uint32_t last = inspectable_launches(trace).back();
  unsigned tried = 0;
  for (const BufferState& state : trace.saved_launches->buffers(last)) {
    for (std::uint64_t index = 0; index < state.size(); index += (state.size() / most) + 1) {
      if ((state.marks[index] & BufferState::written) == 0) continue;
      const model::Formula formula = trace.saved_launches->formula(
          last, state.element(trace.program, index), model::Terms::all, {});
      SCOPED_TRACE(fmt::format("{} {}", index, fmt::join(formula.lines, "\n")));
      const auto stored = static_cast<double>(state.values[index]);
      ASSERT_FALSE(formula.lines.empty());
      EXPECT_NEAR(evaluate(formula.lines, [&](const std::string& name) { return values.at(name); }),
                  stored, 1e-5 * (1 + std::abs(stored)));
      ++tried;
    }
  }
  EXPECT_GT(tried, 0U);
}

void expect_slip_shown(const Lab& lab, Engine engine) {
  SCOPED_TRACE(lab.name);
  model::Request request = lab_request(lab.name, lab.output);
  request.settings.engine = engine;
  const model::Trace trace = inspected(request);
  ASSERT_EQ(trace.findings.at(0).kind, model::FindingKind::wrong_output);
  const model::Inspection& inspection = trace.inspection.value();
  const model::NumberPlace chosen = inspection.chosen.value();
  EXPECT_EQ(inspection.buffers->at(chosen.buffer).element(trace.program, chosen.index).name,
            lab.first_wrong);
  const model::Formula& formula = inspection.formula.value();
  EXPECT_THAT(fmt::format("{}\n{}", fmt::join(formula.lines, "\n"), fmt::join(formula.notes, " ")),
              HasSubstr(lab.words));
  expect_true_formulas(trace, lab.arguments, 25);
}

class FaultyLab : public testing::TestWithParam<Lab> {};

TEST_P(FaultyLab, OpensOnAFormulaThatShowsItsSlipAndGivesTheStoredValue) {
  expect_slip_shown(GetParam(), Engine::sim);
}

INSTANTIATE_TEST_SUITE_P(, FaultyLab, testing::ValuesIn(faulty_labs));

TEST(Formula, OfAnyMadeUpExpressionGivesTheStoredValue) {
  model::Request request = lab_request("random-formulas");
  for (const auto mode : {model::Mode::traced, model::Mode::traced_optimised}) {
    request.mode = mode;
    expect_true_formulas(runner::run(request), {}, 1000);
  }
}

TEST(Formula, IsTheSameAfterARunWithProbes) {
  expect_slip_shown(faulty_labs.at(5), Engine::probes_on_sim);
}

TEST(Formula, IsTheSameAfterARunOnAGpu) {
  if (runner::resolve({}) != Engine::gpu) GTEST_SKIP() << "needs a GPU";
  for (const Lab& lab : faulty_labs) expect_slip_shown(lab, Engine::gpu);
  model::Request request = lab_request("random-formulas");
  request.settings.engine = Engine::gpu;
  expect_true_formulas(runner::run(request), {}, 1000);
}

TEST(Formula, GoesThroughEarlierLaunches) {
  EXPECT_THAT(inspected(lab_request("two-pass-sum")).inspection.value().formula.value().lines,
              testing::Contains("= Σ in@1[512·i + 2·j] for i = 0 … 7, j = 0 … 127"));
}

TEST(Formula, NamesTheLinesThatMadeIt) {
  const model::Trace trace = inspected(lab_request("dot"));
  std::string lines;
  for (const model::Location place : trace.inspection.value().formula.value().locations)
    lines += line_of(trace, {.location = place});
  EXPECT_THAT(lines, testing::AllOf(HasSubstr("a[i] * b[i]"), HasSubstr("__shfl_down_sync"),
                                    HasSubstr("atomicAdd")));
}

}  // namespace
}  // namespace smemlab::test
