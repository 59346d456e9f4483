#include <fmt/ranges.h>

#include <algorithm>

#include "pages/cards.h"
#include "pages/code.h"
#include "pages/edition.h"
#include "pages/markup.h"
#include "pages/page.h"
#include "pages/showings.h"
#include "presentation/direction.h"
#include "presentation/report.h"
#include "presentation/run_choice.h"
#include "presentation/versions.h"
#include "replay/first_difference.h"
#include "scene/wording.h"

namespace smemlab::web {
namespace {

constexpr std::size_t most_findings = 40;

std::string rubric_of(const Feedback& feedback) {
  const course::Rubric& weights = exercise_of(feedback.lesson).weights;
  std::string rows;
  std::string reasons;
  for (const grading::TestResult& test : feedback.verdict.tests) {
    const auto part = [&](double earned, double weight) {
      return fmt::format("<td>{} of {}", grading::rounded(earned),
                         grading::rounded(static_cast<double>(test.points) * weight));
    };
    rows += fmt::format(
        "<tr><th>{}{}{}{}", escape_markup(test.name), part(test.earned.output, weights.output),
        part(test.earned.safety, weights.safety), part(test.earned.budget, weights.budget));
    if (!test.passed && test.for_staff.empty() && test.reason != feedback.verdict.reason)
      reasons +=
          fmt::format("<p><b>{}:</b> {}</p>", escape_markup(test.name), message(test.reason));
  }
  return fmt::format(
      "<table><tr><th>Test<th>Output<th>Safety<th>Budget{}</table>"
      "<p>Safety means no error, such as a race, in any test. Safety and budget count only where "
      "the output is right.</p>{}{}",
      rows, reasons,
      feedback.trace_file.empty()
          ? ""
          : fmt::format("<p>{}</p>",
                        message(fmt::format("To step through the run that failed: `smemlab {}`",
                                            feedback.trace_file))));
}

std::string answer_card(const Feedback& feedback) {
  return feedback.answer.empty()
             ? ""
             : stages(card("Your answer", "", listing({feedback.answer, feedback.verdict.lines})));
}

class ReportWriter {
 public:
  ReportWriter(const std::vector<presentation::SharedTrace>& traces, Showings& showings)
      : showings_(showings) {
    player_.show(traces);
  }

  /// With the picture of the fault that the verdict names.
  std::string verdict(const Feedback& feedback) {
    const grading::Verdict& verdict = feedback.verdict;
    const std::string title = fmt::format("{} of {} points", verdict.score(), verdict.max_score());
    std::string words =
        fmt::format("<p>{}</p>", replace_all(message(verdict.reason), "\n", "<br>"));
    if (player_.size() == 0)
      return section(title, words + rubric_of(feedback), answer_card(feedback));
    slide_ = presentation::judged_slide(feedback.lesson, verdict);
    direct(player_, *slide_);
    std::string_view view = slide_->scene.view;
    const std::vector<model::Finding>& findings = player_.side(0).trace().findings;
    if (const auto named = std::ranges::find(findings, verdict.finding, &model::Finding::kind);
        named != findings.end()) {
      // Only that view has both accesses of a race that did no harm.
      const bool is_shared_race =
          named->kind == model::FindingKind::race && named->space == model::Space::shared;
      view = is_shared_race ? "cell" : presentation::view_for(player_.side(0), &*named);
    }
    const course::Rubric earned = verdict.earned();
    words += fmt::format("<p>Output {}, safety {}, budget {}. The next page has each test.</p>",
                         grading::rounded(earned.output), grading::rounded(earned.safety),
                         grading::rounded(earned.budget));
    if (!verdict.lines.empty())
      words += excerpt(source::Version{feedback.answer, verdict.lines}, 8);
    return section(title, words, stages_in(view, Room::whole)) +
           section("Your marks", rubric_of(feedback), answer_card(feedback));
  }

  std::string finding(std::size_t side, const model::Finding& finding) {
    const std::string_view view = presentation::view_for(player_.side(side), &finding);
    const bool kept = player_.seek(side, finding) || scene::view_named(view).traits.of_whole_run;
    player_.lead(side);
    const presentation::Code code =
        presentation::code_at(player_.side(side).program(),
                              presentation::places_shown(player_.side(side), view, &finding));
    const bool widens = player_.size() == 1 && needs_wide_card(code);
    const std::string text =
        fmt::format("<p>{}.</p><p>{}</p>{}{}", message(finding.message), message(finding.remedy),
                    kept || player_.side(side).block() == nullptr
                        ? ""
                        : "<p><em>The picture is of another moment.</em></p>",
                    excerpt(code, widens, 12));
    return section(fmt::format("{}: {}", name(severity(finding.kind)), name(finding.kind)), text,
                   stages_in(presentation::view_for(player_.side(side), &finding),
                             widens ? Room::beside_wide_card : Room::whole));
  }

  std::string difference() {
    const std::string sentence = replay::seek_first_difference(player_);
    return section("Where they differ",
                   fmt::format("<p>{}</p>{}", message(sentence),
                               excerpt(presentation::code_of_versions(player_.side(0).program(),
                                                                      player_.side(1).program()),
                                       false, 14)),
                   stages_in(presentation::view_for(player_.side(0), nullptr), Room::whole));
  }

  std::string speed(const std::string& verdict) {
    if (verdict.empty()) return "";
    return section("Which is faster", fmt::format("<p>{}</p>", message(verdict)),
                   stages_in("profile", Room::whole));
  }

  /// Empty if the run has none, or a finding shows them.
  std::string buffers() {
    const replay::Side& side = player_.side(0);
    if (!side.inspection ||
        std::ranges::any_of(side.trace().findings, [&](const model::Finding& each) {
          return scene::view_named(presentation::view_for(side, &each)).traits.shows_buffers;
        }))
      return "";
    const presentation::Outcome headline = presentation::headline_of(side.trace());
    std::string words = fmt::format("<p>{}</p>", message(headline.explanation));
    for (const model::Expectation& offer : side.trace().outputs.offered)
      words += fmt::format(
          "<p>{}</p>",
          message(fmt::format("If the host has worked out the right output, add `--expect {}`.",
                              offer.text())));
    const presentation::Code code =
        presentation::code_at(side.program(), presentation::places_shown(side, "buffers", nullptr));
    return section(headline.text, words + excerpt(code, false, 12),
                   stages_in("buffers", Room::whole));
  }

  /// Only this section lists whole files, which may be long.
  std::string end() {
    player_.seek(replay::Viewpoint{.moment = "launch last, end"});
    std::string text;
    for (const model::Problem& problem : player_.side(0).trace().problems) {
      if (problem.kind != model::Problem::Kind::note && player_.size() == 1)
        text += fmt::format("<p>It did not finish: {}.</p>", message(problem.message));
    }
    text += player_.side(0).block() == nullptr
                ? fmt::format("<p>{}</p>", message(scene::no_block_text(player_.side(0).trace())))
                : "<p>A block of the last launch that was kept.</p>";
    return section("The end of the run", text,
                   stages_in(presentation::view_for(player_.side(player_.leader()), nullptr),
                             Room::whole, true));
  }

 private:
  static std::string files_of(const model::Trace& trace) {
    std::string markup;
    for (model::Id file = 0; file < trace.program.files.size(); ++file) {
      if (trace.program.files[file].text.empty()) continue;
      markup += folded(trace.program.files[file].path,
                       listing(presentation::version_of(trace.program, file)));
    }
    if (const std::string& printed = trace.outcome.standard_output; !printed.empty())
      markup += folded("What it printed", "<pre>" + escape_markup(printed) + "</pre>");
    return markup;
  }

  /// The sides where they stand. `room` is that of a single one.
  std::string stages_in(std::string_view view, Room room, bool with_files = false) {
    const std::size_t showing =
        showings_.add(player_, view, player_.size() > 1 ? Room::half : room);
    const std::vector<std::string> pictures = showings_.plain_pictures(showing);
    std::string cards;
    for (std::size_t i = 0; i < player_.size(); ++i) {
      const model::Trace& trace = player_.side(i).trace();
      const std::string title = slide_                ? stage_title(*slide_, trace.label, true)
                                : trace.label.empty() ? "The run"
                                                      : trace.label;
      cards +=
          run_card(title, trace, pictures[i],
                   (with_files ? files_of(trace) : "") +
                       findings_markup(trace, presentation::findings_shown(trace, nullptr), true));
    }
    return stages(cards, layout_attributes(view) + attribute("showing", std::to_string(showing)));
  }

  std::optional<presentation::Slide> slide_;  ///< of a verdict
  Showings& showings_;
  replay::Player player_;
};

std::string sections_of(const std::vector<presentation::SharedTrace>& traces,
                        const Feedback* feedback, Showings& showings) {
  ReportWriter writer(traces, showings);
  std::string sections = feedback == nullptr ? "" : writer.verdict(*feedback);
  if (presentation::are_versions(traces))
    sections += writer.difference() + writer.speed(presentation::speed_of_versions(traces));
  for (std::size_t side = 0; side < traces.size(); ++side) {
    const std::vector<const model::Finding*> findings =
        presentation::findings_shown(*traces[side], nullptr);
    for (const model::Finding* finding :
         std::span(findings).first(std::min(findings.size(), most_findings)))
      sections += writer.finding(side, *finding);
  }
  if (!traces.empty()) sections += writer.buffers();
  if (!traces.empty()) sections += writer.end();
  return sections;
}

std::string report_page(const std::string& title, std::span<const model::Trace> runs,
                        const Feedback* feedback) {
  std::vector<presentation::SharedTrace> traces;
  for (const model::Trace& run : runs.first(std::min(runs.size(), replay::Player::max_sides)))
    traces.emplace_back(std::shared_ptr<void>(), &run);  // not owned
  Showings showings;
  return whole_page({title, sections_of(traces, feedback, showings), &showings});
}

}  // namespace

std::string report_sections(const presentation::SharedTrace& run, Showings& showings) {
  return sections_of({run}, nullptr, showings);
}

std::string trace_page(const std::string& title, std::span<const model::Trace> runs) {
  return report_page(title, runs, nullptr);
}

std::string feedback_page(const std::string& title, const Feedback& feedback,
                          std::span<const model::Trace> runs) {
  return report_page(title, runs, &feedback);
}

}  // namespace smemlab::web
