#include "grading/reasons.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "support/text.h"

namespace smemlab::grading {
namespace {

/// " (`out[3]` is 7, expected 9)", from what the host program prints.
std::string first_wrong_value(const model::Outcome& outcome) {
  constexpr std::size_t longest = 120;
  std::string found;
  for (const std::string_view line : split_lines(outcome.standard_output)) {
    if (line.find(", expected ") != std::string_view::npos && line.size() <= longest &&
        found.empty())
      found = fmt::format(" ({})", line);
  }
  return found;
}

}  // namespace

std::string name_of_test(const course::Values& values) {
  std::vector<std::string> parts;
  for (const auto& [name, value] : values) parts.push_back(fmt::format("{}={}", name, value));
  return parts.empty() ? "the defaults" : fmt::format("{}", fmt::join(parts, ", "));
}

std::string failing_finding(const course::Exercise& exercise, const model::Trace& trace) {
  const auto& findings = trace.findings;
  auto finding = std::ranges::find(findings, exercise.finding, &model::Finding::kind);
  const bool remains = finding != findings.end();
  if (!remains)
    finding = std::ranges::find(findings, model::Severity::error,
                                [](const model::Finding& any) { return severity(any.kind); });
  if (finding == findings.end()) return {};
  const bool lucky = trace.passed() && severity(finding->kind) == model::Severity::error;
  const std::string wrong = first_wrong_value(trace.outcome);
  return fmt::format("{}there is {} `{}` finding: {}",
                     lucky           ? "the output is right only by luck; "
                     : wrong.empty() ? ""
                                     : "the output is wrong" + wrong + "; ",
                     remains ? "still the" : "a new", name(finding->kind), finding->message);
}

std::string failing_outcome(const model::Trace& trace) {
  for (const model::Problem& problem : trace.problems) {
    if (problem.kind != model::Problem::Kind::note) return "it did not finish: " + problem.message;
  }
  if (trace.passed()) return {};
  const std::uint64_t wrong = course::wrong_count(trace.outcome).value_or(0);
  return fmt::format(
      "the output is wrong{}{}{}", wrong == 0 ? "" : " in " + counted(wrong, "place"),
      first_wrong_value(trace.outcome),
      trace.coverage.shared_accesses == 0 ? ", and shared memory is never used" : "");
}

std::string compile_errors(const model::CompileError& error) {
  std::vector<std::string> lines;
  for (const model::Diagnostic& each : error.errors())
    lines.push_back(each.line == 0 ? each.message
                                   : fmt::format("line {}: {}", each.line, each.message));
  return lines.empty() ? std::string(trim(error.what()))
                       : fmt::format("{}", fmt::join(lines, "\n"));
}

}  // namespace smemlab::grading
