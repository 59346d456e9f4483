#include <gmock/gmock.h>

#include <map>
#include <regex>
#include <set>

#include "runner/runner.h"
#include "support/files.h"
#include "support/text.h"
#include "tests/common/paths.h"

// Each program here has one fault when built plainly and none with -DFIXED, and
// `// expect: KIND` marks where the fault is. Programs named ok-* are correct either way.
// `// cause: CAUSE` names the first finding's cause, whose remedy the fixed build follows, and its
// words match each `// says: PATTERN` and no `// never: PATTERN`. `// expect if reached: KIND`
// marks a line that a GPU never runs if an earlier one has faulted.
namespace smemlab::test {
namespace {

using model::Engine;
using model::FindingKind;
using model::Severity;

using Lines = std::map<FindingKind, std::set<std::uint32_t>>;

std::vector<std::string> program_names() {
  std::vector<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(data("cases"))) {
    if (entry.path().extension() == ".cu") names.push_back(entry.path().stem());
  }
  std::ranges::sort(names);
  return names;
}

std::string listing(const model::Trace& trace) {
  std::string text;
  for (const auto& finding : trace.findings) text += finding.message + "\n";
  for (const auto& problem : trace.problems) text += problem.message + "\n";
  return text;
}

Lines reported(const model::Trace& trace) {
  Lines lines;
  for (const model::Finding& finding : trace.findings) {
    for (const model::Location place : finding.locations) lines[finding.kind].insert(place.line);
  }
  return lines;
}

/// The report must then say where the kernel ended, and that its block was not checked.
bool faulted_before(const model::Trace& trace, std::uint32_t line) {
  return trace.coverage.blocks_checked < trace.coverage.blocks &&
         std::ranges::any_of(
             trace.problems,
             [&](const model::Problem& problem) {
               return problem.kind == model::Problem::Kind::program_failed &&
                      problem.location.known() && problem.location.line < line;
             });
}

class Case : public testing::TestWithParam<std::string> {
 protected:
  Case() {
    constexpr std::string_view mark = "// expect: ";
    constexpr std::string_view late_mark = "// expect if reached: ";
    constexpr std::string_view flag = "// flags: -arch=sm_";
    const std::string text = read_file(path_);
    std::uint32_t number = 0;
    for (const std::string_view line : split_lines(text)) {
      ++number;
      if (line.starts_with("// cause: ")) cause_ = line.substr(line.find(':') + 2);
      if (line.starts_with("// says: ") || line.starts_with("// never: "))
        patterns_.emplace_back(line.substr(line.find(':') + 2), line.starts_with("// says"));
      if (line.starts_with(flag))
        architecture_ = parse_integer<int>(line.substr(flag.size())).value();
      if (const auto at = line.find(mark); at != std::string_view::npos) {
        marks_[model::finding_kind(trim(line.substr(at + mark.size()))).value()].insert(number);
      }
      if (const auto at = line.find(late_mark); at != std::string_view::npos) {
        late_marks_[model::finding_kind(trim(line.substr(at + late_mark.size()))).value()].insert(
            number);
      }
    }
  }

  void judge(const model::Settings& settings) const {
    model::Request request{.sources = {.files = {path_}, .architecture = architecture_},
                           .settings = settings};
    request.detail.detailed = false;
    if (!marks_.empty()) judge_faulty(runner::run(request), settings.engine);
    request.sources.defines = {"FIXED"};
    judge_correct(runner::run(request));
  }

 private:
  void judge_faulty(const model::Trace& trace, Engine engine) const {
    SCOPED_TRACE("the faulty build:\n" + listing(trace));
    EXPECT_FALSE(trace.has(model::Problem::Kind::not_done));
    ASSERT_FALSE(trace.findings.empty());
    const model::Finding& first = trace.findings.front();
    // On a GPU, a race's first occurrence depends on timing.
    if (!cause_.empty() && (engine != Engine::gpu || first.kind != FindingKind::race)) {
      EXPECT_EQ(name(first.cause), cause_);
    }
    for (const auto& [pattern, matches] : patterns_)
      EXPECT_EQ(std::regex_search(first.message + " " + first.remedy,
                                  std::regex(pattern, std::regex::icase)),
                matches)
          << pattern;
    Lines found = reported(trace);
    for (const auto& [kind, lines] : marks_)
      EXPECT_THAT(found[kind], testing::IsSupersetOf(lines)) << model::name(kind);
    for (const auto& [kind, lines] : late_marks_) {
      for (const std::uint32_t line : lines) {
        EXPECT_TRUE(found[kind].contains(line) ||
                    (engine == Engine::gpu && faulted_before(trace, line)))
            << model::name(kind) << " at line " << line;
      }
    }
    const auto is_advice = [](const auto& entry) {
      return severity(entry.first) == Severity::advice;
    };
    if (std::ranges::all_of(marks_, is_advice)) {
      EXPECT_TRUE(trace.passed());
    }
    for (const auto& entry : found) {
      EXPECT_TRUE(is_advice(entry) || entry.first == FindingKind::unread_data ||
                  marks_.contains(entry.first) || follows_from_fault(entry.first))
          << "also reported: " << model::name(entry.first);
    }
  }

  /// A wrong index or pointer, once read, leads outside an allocation.
  [[nodiscard]] bool follows_from_fault(FindingKind kind) const {
    return (kind == FindingKind::out_of_bounds || kind == FindingKind::misaligned) &&
           (marks_.contains(FindingKind::shadowed_variable) || GetParam() == "extern-pointer");
  }

  void judge_correct(const model::Trace& trace) const {
    SCOPED_TRACE("the correct build:\n" + listing(trace));
    for (const model::Finding& finding : trace.findings) {
      // A right program may leave an element unread, as an exclusive scan does its last.
      EXPECT_TRUE((severity(finding.kind) == Severity::advice ||
                   finding.kind == FindingKind::unread_data) &&
                  !marks_.contains(finding.kind));
    }
    EXPECT_TRUE(trace.passed());
    EXPECT_THAT(trace.outcome.standard_output, testing::EndsWith("PASS\n"));
    EXPECT_EQ(trace.coverage.blocks_checked, trace.coverage.blocks);
  }

  std::filesystem::path path_ = data("cases") / (GetParam() + ".cu");
  Lines marks_;
  Lines late_marks_;
  std::string cause_;
  std::vector<std::pair<std::string, bool>> patterns_;
  int architecture_ = model::default_architecture;
};

/// One test for both, so that the program is compiled once even when tests run side by side.
TEST_P(Case, OnTheSimulatorWithAndWithoutProbes) {
  for (const Engine engine : {Engine::sim, Engine::probes_on_sim}) {
    SCOPED_TRACE(engine == Engine::sim ? "simulator" : "probes");
    judge({.engine = engine});
  }
}

TEST_P(Case, OnAGpu) {
  if (runner::resolve({}) != Engine::gpu) GTEST_SKIP() << "no GPU is present";
  judge({.engine = Engine::gpu});
}

INSTANTIATE_TEST_SUITE_P(, Case, testing::ValuesIn(program_names()), [](const auto& program) {
  std::string name = program.param;
  std::ranges::replace(name, '-', '_');
  return name;
});

}  // namespace
}  // namespace smemlab::test
