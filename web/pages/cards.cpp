#include "pages/cards.h"

#include <fmt/format.h>

#include "course/stage_run.h"
#include "pages/markup.h"
#include "scene/wording.h"
#include "support/text.h"

namespace smemlab::web {
namespace {

std::string pill(std::string_view tone, std::string_view text) {
  return fmt::format(R"(<b class="pill {}">{}</b>)", tone, escape_markup(text));
}

std::string outcome_of(const model::Trace& trace) {
  const bool has_error = trace.has(model::Severity::error);
  // Only a lesson's host compares the output with a reference.
  if (trace.lesson.empty()) {
    return has_error ? pill("bad", "Has an error")
                     : pill(trace.passed() ? "" : "bad", trace.ending());
  }
  if (const auto wrong = course::wrong_count(trace.outcome); wrong > 0U)
    return pill("bad", with_commas(*wrong) + " wrong");
  if (!trace.passed()) return pill("bad", "Failed");
  return has_error ? pill("doubtful", "Right by luck") : pill("good", "All right");
}

std::string findings_of(const model::Trace& trace) {
  std::string markup;
  for (const model::Finding& finding : trace.findings) {
    markup += fmt::format("<p><b>{}, {}:</b> {}. <em>{}</em></p>\n", name(severity(finding.kind)),
                          name(finding.kind), message(finding.message), message(finding.remedy));
  }
  if (!markup.empty()) markup = folded(counted(trace.findings.size(), "finding"), markup);
  for (const model::Problem& problem : trace.problems)
    markup += fmt::format("<p>{}</p>\n", message(problem.message));
  for (const std::string& unchecked : trace.unchecked())
    markup += fmt::format("<p>Not checked: {}.</p>\n", message(unchecked));
  return fmt::format("<div class=\"findings\">{}</div>", markup);
}

}  // namespace

std::string card(const std::string& title, const std::string& outcome, const std::string& body) {
  return fmt::format("<article class=\"card\"><h3>{}</h3>{}\n{}</article>\n", escape_markup(title),
                     outcome, body);
}

std::string run_card(const std::string& title, const replay::Side& side, std::size_t figures,
                     const std::string& sources) {
  const model::Trace& trace = side.trace();
  std::string origin = trace.provenance.label();
  if (side.block() != nullptr && trace.coverage.blocks > 1)
    origin += ", " + scene::block_text(trace, side.moment());
  if (trace.lesson.empty() && !trace.last_line().empty())
    origin += fmt::format("; {} after printing \"{}\"", trace.ending(), trace.last_line());
  std::string body = fmt::format("<p class=\"origin\">{}</p>", escape_markup(origin));
  for (std::size_t i = 0; i < figures; ++i) body += "<figure></figure>";
  return card(title, outcome_of(trace), body + sources + findings_of(trace));
}

std::string error_card(const std::string& title, const std::string& error) {
  return card(title, pill("bad", "does not compile"),
              "<pre class=\"error\">" + escape_markup(error) + "</pre>");
}

}  // namespace smemlab::web
