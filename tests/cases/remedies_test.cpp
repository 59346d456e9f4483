// Each cause that has a remedy is met by a case or by a trial (trials/trial.h), and following the
// remedy gives the right output.
#include <gmock/gmock.h>

#include <regex>
#include <set>

#include "runner/runner.h"
#include "support/files.h"
#include "support/text.h"
#include "tests/common/paths.h"

namespace smemlab::test {
namespace {

/// The groups of each match in the files of a folder.
std::vector<std::string> matches_in(const std::filesystem::path& folder, const std::regex& pattern,
                                    const char* format) {
  std::vector<std::string> found;
  for (const auto& entry : std::filesystem::directory_iterator(data(folder))) {
    const std::string text = entry.is_regular_file() ? read_file(entry.path()) : "";
    for (std::sregex_iterator match(text.begin(), text.end(), pattern), end; match != end; ++match)
      found.push_back(match->format(format));
  }
  return found;
}

std::vector<std::string> trial_names() {
  return matches_in("cases/trials", std::regex(R"(\nTRIAL\((\w+), (\w+)\))"), "$1 $2");
}

std::string cause_of(const std::string& trial) {
  return replace_all(trial.substr(0, trial.find(' ')), "_", "-");
}

/// Of the errors and warnings, and of advice that has the expected cause.
std::vector<std::string> causes_found(const model::Trace& trace, const std::string& expected) {
  std::vector<std::string> causes;
  for (const model::Finding& finding : trace.findings) {
    if (severity(finding.kind) != model::Severity::advice || name(finding.cause) == expected)
      causes.emplace_back(name(finding.cause));
  }
  return causes;
}

void try_all(model::Engine engine) {
  model::Request request{.sources = {.files = {data("cases/trials/main.cu")}, .architecture = 80},
                         .settings = {.engine = engine}};
  request.detail.detailed = false;
  for (const std::string& trial : trial_names()) {
    SCOPED_TRACE(trial);
    const std::string cause = cause_of(trial);
    // Where `ptxas` puts arrays differs between GPUs, and lanes that hang there leave no log.
    const bool is_hidden = (cause == "array-misaligned" && engine == model::Engine::gpu) ||
                           (cause == "masked-lane-absent" && engine != model::Engine::sim);
    request.arguments = {trial};
    if (cause != "none" && !is_hidden) {
      const std::vector<std::string> causes = causes_found(runner::run(request), cause);
      EXPECT_EQ(causes.empty() ? "none" : causes.front(), cause);
    }
    request.arguments.emplace_back("fixed");
    const model::Trace fixed = runner::run(request);
    EXPECT_THAT(causes_found(fixed, cause), testing::IsEmpty());
    EXPECT_TRUE(fixed.passed());
  }
}

TEST(Trials, OnTheSimulatorWithAndWithoutProbes) {
  try_all(model::Engine::sim);
  try_all(model::Engine::probes_on_sim);
}

TEST(Trials, OnAGpu) {
  if (runner::resolve({}) != model::Engine::gpu) GTEST_SKIP() << "no GPU is present";
  try_all(model::Engine::gpu);
}

TEST(Remedies, AreAllTried) {
  const std::vector<std::string> of_cases =
      matches_in("cases", std::regex(R"(\n// cause: (\S+))"), "$1");
  std::set<std::string> tried(of_cases.begin(), of_cases.end());
  for (const std::string& trial : trial_names()) tried.insert(cause_of(trial));
  for (const model::CauseWords& cause : model::all_causes())
    EXPECT_TRUE(cause.remedy.empty() || tried.contains(cause.name)) << cause.name;
}

TEST(Causes, AreAllInTheManual) {
  const std::string manual = read_file(data("../docs/rules.md"));
  for (const model::CauseWords& cause : model::all_causes())
    EXPECT_THAT(manual.find("`" + cause.name + "`"), testing::Ne(std::string::npos)) << cause.name;
}

}  // namespace
}  // namespace smemlab::test
