#include "presentation/report.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "replay/flow/flow.h"
#include "support/text.h"

namespace smemlab::presentation {

std::vector<const model::Finding*> findings_shown(const model::Trace& trace,
                                                  const course::Lesson* lesson) {
  std::vector<const model::Finding*> shown;
  for (const model::Finding& finding : trace.findings) {
    const bool is_off_topic =
        lesson == nullptr
            ? severity(finding.kind) == model::Severity::advice &&
                  (trace.has(model::Severity::error) ||
                   worth_of(finding, trace.profiles).value_or(1) < model::least_saving)
            : (severity(finding.kind) == model::Severity::advice || may_be_meant(finding.kind)) &&
                  std::ranges::count(lesson->teaches, finding.kind) == 0 &&
                  std::ranges::count(lesson->stage(trace.label).findings, finding.kind) == 0;
    if (!is_off_topic) shown.push_back(&finding);
  }
  return shown;
}

std::string folded_advice(const model::Trace& trace) {
  const std::size_t folded = trace.findings.size() - findings_shown(trace, nullptr).size();
  if (folded == 0) return {};
  if (!trace.has(model::Severity::error))
    return fmt::format("{} on speed would {}save under a tenth of the time on {}, by estimate.",
                       counted(folded, "suggestion"), folded == 1 ? "" : "each ",
                       trace.profiles.front().gpu_label());
  return fmt::format("{} on speed can wait until the errors are mended.",
                     counted(folded, "suggestion"));
}

std::string worth_text(double saving, const model::Trace& trace) {
  return fmt::format("{} of the kernel's time on {}, by estimate", model::rough_share(saving),
                     trace.profiles.front().gpu_label());
}

std::string_view lesson_for(const model::NextStep& step) {
  static const std::map<std::string_view, std::string_view> lessons{
      {"uncoalesced", "coalescing"},         {"bank-conflicts", "bank-conflicts"},
      {"no-tile", "task-matrix-product"},    {"few-outputs", "register-tiles"},
      {"narrow-loads", "register-tiles"},    {"local-memory", "register-tiles"},
      {"contended-atomics", "lost-updates"}, {"idle-lanes", "reduction"},
      {"short-threads", "reduction"},        {"low-occupancy", "occupancy"}};
  const auto found = lessons.find(step.cause);
  return found == lessons.end() ? "" : found->second;
}

std::string right_outputs(const model::Trace& trace) {
  std::vector<std::string> sentences;
  for (const auto& [expectation, elements, wrong] : trace.outputs.compared) {
    if (wrong != 0) continue;
    sentences.push_back(
        fmt::format("`{}` agrees with `{}`{}.", expectation.output, expectation.reference,
                    elements == 1 ? "" : " in all " + counted(elements, "element")));
  }
  return fmt::to_string(fmt::join(sentences, " "));
}

std::string extent_of_silence(const model::Trace& trace) {
  if (!trace.findings.empty() || trace.coverage.blocks_checked == 0) return {};
  std::string text = fmt::format(
      "in {}{}.", counted(trace.coverage.blocks_checked, "block"),
      trace.has(model::Problem::Kind::not_done) ? " so far, but the run did not finish" : "");
  if (const std::vector<std::string> unchecked = trace.unchecked(); !unchecked.empty())
    text += fmt::format(" Not checked: {}.", fmt::join(unchecked, "; "));
  return text;
}

Outcome headline_of(const model::Trace& trace) {
  const std::string ending = fmt::format(
      "The program {}{}.", trace.ending(),
      trace.last_line().empty()
          ? ""
          : fmt::format(", and last printed \"{}\"", replace_all(trace.last_line(), "`", "'")));
  if (trace.has(model::Problem::Kind::not_done))
    return {"Not finished", Tone::bad, "This is what was found until then."};
  const bool is_versions = trace.outputs.is_against_version;
  for (const auto& [expectation, elements, wrong] : trace.outputs.compared) {
    if (wrong == 0) continue;
    const std::string places = elements == 1       ? ""
                               : wrong == elements ? " in all " + counted(elements, "place")
                                                   : fmt::format(" in {} of {}", with_commas(wrong),
                                                                 counted(elements, "place"));

    return {
        fmt::format("{} {}{}", expectation.output, is_versions ? "differs" : "is wrong", places),
        is_versions ? Tone::doubtful : Tone::bad,
        fmt::format("Compared with `{}`.", expectation.reference)};
  }
  const auto count = [&](model::Severity wanted) {
    return std::ranges::count(trace.findings, wanted,
                              [](const model::Finding& each) { return severity(each.kind); });
  };
  const std::string right = right_outputs(trace);
  if (const auto errors = count(model::Severity::error); errors != 0)
    return {right.empty() ? counted(errors, "error") : "Right by luck",
            right.empty() ? Tone::bad : Tone::doubtful, right.empty() ? ending : right};
  if (!trace.passed()) return {"The program failed", Tone::bad, ending};
  if (!right.empty())
    return {is_versions ? "The outputs agree" : "The output is right", Tone::good, right};
  const auto warnings = count(model::Severity::warning);
  return {warnings != 0 ? counted(warnings, "warning") : "No rule is broken",
          warnings != 0 ? Tone::doubtful : Tone::neutral,
          "Its output was compared with nothing. " + ending};
}

std::string_view opening_view(const replay::Side& side) {
  const std::vector<const model::Finding*> findings = findings_shown(side.trace(), nullptr);
  const bool has_error = !findings.empty() &&
                         severity(findings[0]->kind) == model::Severity::error &&
                         !findings[0]->witnesses.empty();
  return !has_error && (side.inspection || side.inquiry) ? "buffers" : view_for(side, nullptr);
}

std::string_view view_for(const replay::Side& side, const model::Finding* finding) {
  using enum model::FindingKind;
  if (finding != nullptr && (side.inspection || side.inquiry) &&
      std::ranges::count(
          std::array{wrong_output, unwritten_output, unread_data, not_a_number, suspicious_call},
          finding->kind) != 0)
    return "buffers";
  if (side.block() == nullptr) return "output";
  if (finding != nullptr && finding->kind == model::FindingKind::bank_conflict) return "banks";
  return side.flow().has_sources() ? "flow" : "memory";
}

}  // namespace smemlab::presentation
