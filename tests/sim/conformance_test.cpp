#include <driver_types.h>
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <cmath>
#include <cstdlib>

#include "gpu/gpu.h"
#include "sim/instructions/floats.h"
#include "sim/simulator.h"
#include "tests/common/paths.h"
#include "tests/sim/conformance/suite.h"
#include "toolchain/assemble.h"

namespace smemlab::sim::conformance {
namespace {

std::vector<Form> all_forms() {
  std::vector<Form> forms = instruction_forms();
  for (Form& program : random_programs(1, 48)) forms.push_back(std::move(program));
  return forms;
}

std::string assemble(const std::string& ptx, int compute_capability) {
  return toolchain::assemble(toolchain::find_toolkit(), ptx, compute_capability, {"-O0"});
}

bool agrees(const Form& form, std::uint64_t found, std::uint64_t expected) {
  if (found == expected) return true;
  if (form.tolerance.relative == 0 && form.tolerance.absolute == 0) return false;
  const double a = to_double(found, *type_named(form.types[0]), false);
  const double b = to_double(expected, *type_named(form.types[0]), false);
  return std::isfinite(b) && std::abs(a - b) <= std::max(form.tolerance.absolute,
                                                         form.tolerance.relative * std::abs(b));
}

void expect_agreement(const std::vector<Form>& forms, const Results& found,
                      const Results& expected) {
  for (const Form& form : forms) {
    const std::string name = key(form);
    ASSERT_TRUE(expected.contains(name)) << "nothing is recorded for " << form.text;
    std::string differences;
    for (unsigned thread = 0, count = 0; thread < cases && count < 4; ++thread) {
      if (agrees(form, found.at(name)[thread], expected.at(name)[thread])) continue;
      const auto columns = operands(form);
      differences += fmt::format("\n  {:x} {:x} {:x} {:x} give {:x}, not {:x}", columns[0][thread],
                                 columns[1][thread], columns[2][thread], columns[3][thread],
                                 found.at(name)[thread], expected.at(name)[thread]);
      ++count;
    }
    if (!differences.empty()) ADD_FAILURE() << form.text << differences;
  }
}

TEST(Conformance, SimulatorAgreesWithAnH100) {
  const auto forms = all_forms();
  RecordProperty("forms", static_cast<int>(forms.size()));
  const Results expected = load(test::data("sim/conformance/h100.zst"));
  for (const model::Schedule schedule :
       {model::Schedule::lockstep, model::Schedule::reversed, model::Schedule::random}) {
    expect_agreement(forms, run(*make_simulator({.schedule = schedule}), forms), expected);
  }
}

TEST(Conformance, GeneratedKernelsAssemble) {
  EXPECT_FALSE(assemble(ptx::print(ptx::parse(to_ptx(all_forms()))), 90).empty());
}

/// Also writes the GPU's results to the file that SMEMLAB_CONFORMANCE_OUT names.
TEST(Conformance, SimulatorAgreesWithThisGpu) {
  std::unique_ptr<gpu::Gpu> gpu;
  try {
    gpu = gpu::open_gpu(0, toolchain::find_toolkit().version, assemble);
  } catch (const Error& error) {
    GTEST_SKIP() << error.what();
  }
  if (gpu->attribute(cudaDevAttrComputeCapabilityMajor) < 9) GTEST_SKIP() << "needs sm_90";
  const auto forms = all_forms();
  const Results results = run(*gpu, forms);
  if (const char* path = std::getenv("SMEMLAB_CONFORMANCE_OUT")) save(results, path);
  expect_agreement(forms, run(*make_simulator({}), forms), results);
}

}  // namespace
}  // namespace smemlab::sim::conformance
