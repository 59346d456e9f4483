#include "presentation/report.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "replay/flow/flow.h"
#include "support/text.h"

namespace smemlab::presentation {

std::vector<const model::Finding*> findings_shown(const model::Trace& trace,
                                                  const course::Lesson* lesson) {
  std::vector<const model::Finding*> shown;
  for (const model::Finding& finding : trace.findings) {
    const bool is_off_topic =
        lesson == nullptr
            ? severity(finding.kind) == model::Severity::advice && trace.has(model::Severity::error)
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
  return fmt::format("{} on speed can wait until the errors are mended.",
                     counted(folded, "suggestion"));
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

std::string_view view_for(const replay::Side& side, const model::Finding* finding) {
  if (side.block() == nullptr) return "output";
  if (finding != nullptr && finding->kind == model::FindingKind::bank_conflict) return "banks";
  return side.flow().has_sources() ? "flow" : "memory";
}

}  // namespace smemlab::presentation
