#include "pages/cards.h"

#include <fmt/format.h>

#include "pages/markup.h"
#include "pages/page.h"
#include "scene/views.h"
#include "support/text.h"

namespace smemlab::web {
namespace {

std::string pill(const presentation::Outcome& outcome) {
  return fmt::format(R"(<b class="pill {}" title="{}">{}</b>)", class_of(outcome.tone),
                     escape_markup(outcome.explanation), escape_markup(outcome.text));
}

}  // namespace

std::string_view class_of(presentation::Tone tone) {
  constexpr std::array<std::string_view, 4> classes{"neutral", "good", "doubtful", "bad"};
  return classes.at(static_cast<std::size_t>(tone));
}

std::string card(const std::string& title, const std::string& outcome, const std::string& body) {
  return fmt::format("<article class=\"card\"><h3>{}</h3>{}\n{}</article>\n", escape_markup(title),
                     outcome, body);
}

std::string run_card(const std::string& title, const model::Trace& trace,
                     const std::string& figures, const std::string& more) {
  return card(
      title, pill(presentation::outcome_of(trace)),
      fmt::format(
          R"(<p class="origin">{}</p><div class="figures">{}</div><div class="asides">{}</div>)",
          escape_markup(presentation::engine_of(trace)), figures, more));
}

std::string error_card(const std::string& title, const std::string& error) {
  return card(title, pill(presentation::compile_failure()),
              "<pre class=\"error\">" + escape_markup(error) + "</pre>");
}

std::string findings_markup(const model::Trace& trace,
                            std::span<const model::Finding* const> findings, bool with_remedies) {
  std::string markup;
  for (const model::Finding* finding : findings) {
    markup += fmt::format("<p><b>{}, {}:</b> {}. <em>{}</em></p>\n", name(severity(finding->kind)),
                          name(finding->kind), message(finding->message),
                          with_remedies ? message(finding->remedy) : "");
  }
  if (!markup.empty()) markup = aside(counted(findings.size(), "finding"), markup);
  for (const model::Problem& problem : trace.problems)
    markup += fmt::format("<p>{}</p>\n", message(problem.message));
  for (const std::string& unchecked : trace.unchecked())
    markup += fmt::format("<p>Not checked: {}.</p>\n", message(unchecked));
  return fmt::format("<div class=\"findings\">{}</div>", markup);
}

std::string layout_attributes(std::string_view view) {
  return attribute("view", view) +
         (scene::view_named(view).traits.is_wide ? attribute("stacked", "") : "");
}

}  // namespace smemlab::web
