#include "grading/reasons.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "grading/hints.h"
#include "support/text.h"

namespace smemlab::grading {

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

std::string name_of_test(const course::Values& values) {
  std::vector<std::string> parts;
  for (const auto& [name, value] : values) parts.push_back(fmt::format("{}={}", name, value));
  return parts.empty() ? "the defaults" : fmt::format("{}", fmt::join(parts, ", "));
}

bool has_right_output(const model::Trace& trace) {
  return trace.passed() && !trace.has(model::FindingKind::wrong_output);
}

const model::Finding* first_error(const model::Trace& trace) {
  const auto error = std::ranges::find_if(trace.findings, [](const model::Finding& any) {
    return severity(any.kind) == model::Severity::error &&
           any.kind != model::FindingKind::wrong_output;
  });
  return error == trace.findings.end() ? nullptr : &*error;
}

const model::Finding* failing_finding(const course::Exercise& exercise, const model::Trace& trace) {
  const auto own = std::ranges::find(trace.findings, exercise.finding, &model::Finding::kind);
  return own != trace.findings.end() ? &*own : first_error(trace);
}

std::vector<std::uint32_t> failing_lines(const course::Exercise& exercise,
                                         const model::Trace& trace) {
  std::vector<model::Location> places;
  if (const model::Finding* finding = failing_finding(exercise, trace)) {
    places = finding->locations;
  } else {
    for (const model::Problem& problem : trace.problems) places.push_back(problem.location);
    for (const model::Finding& each : trace.findings) {
      if (each.kind == model::FindingKind::wrong_output)
        std::ranges::copy(each.locations, std::back_inserter(places));
    }
  }
  std::vector<std::uint32_t> lines;
  for (const model::Location& place : places) {
    if (place.known() && trace.program.files.at(place.file).path == exercise.faulty.kernel)
      lines.push_back(place.line);
  }
  return lines;
}

std::string words_for_finding(const course::Exercise& exercise, const model::Trace& trace) {
  const model::Finding* finding = failing_finding(exercise, trace);
  if (finding == nullptr) return {};
  const bool remains = finding->kind == exercise.finding;
  const bool lucky = has_right_output(trace) && severity(finding->kind) == model::Severity::error;
  const std::string wrong = first_wrong_value(trace.outcome);
  return fmt::format("{}there is {} `{}` finding: {}",
                     lucky           ? "the output is right only by luck; "
                     : wrong.empty() ? ""
                                     : "the output is wrong" + wrong + "; ",
                     remains            ? "still the"
                     : exercise.finding ? "a new"
                                        : "the",
                     name(finding->kind), finding->message);
}

std::string failing_outcome(const model::Trace& trace) {
  for (const model::Problem& problem : trace.problems) {
    if (problem.kind != model::Problem::Kind::note) return "it did not finish: " + problem.message;
  }
  if (has_right_output(trace)) return {};
  const auto compared =
      std::ranges::find(trace.findings, model::FindingKind::wrong_output, &model::Finding::kind);
  if (compared != trace.findings.end()) return "the output is wrong: " + compared->message;
  if (!course::wrong_count(trace.outcome) && first_wrong_value(trace.outcome).empty() &&
      !trace.last_line().empty())
    return fmt::format("the output is wrong: the host program ends with \"{}\"", trace.last_line());
  const std::uint64_t wrong = course::wrong_count(trace.outcome).value_or(0);
  return fmt::format(
      "the output is wrong{}{}{}", wrong == 0 ? "" : " in " + counted(wrong, "place"),
      first_wrong_value(trace.outcome),
      trace.coverage.shared_accesses == 0 ? ", and shared memory is never used" : "");
}

std::string compile_errors(const model::CompileError& error, const std::string& text) {
  std::vector<std::string> lines;
  for (const model::Diagnostic& each : error.errors()) {
    // After a colon the compiler went on to a list.
    std::string message = each.message.substr(0, each.message.find_last_not_of(':') + 1);
    if (const std::string hint = hint_for(each, text); !hint.empty()) message += "; " + hint;
    lines.push_back(each.line == 0 ? message : fmt::format("line {}: {}", each.line, message));
  }
  return lines.empty() ? std::string(trim(error.what()))
                       : fmt::format("{}", fmt::join(lines, "\n"));
}

}  // namespace smemlab::grading
