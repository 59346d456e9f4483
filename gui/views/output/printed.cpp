#include "gui/views/output/printed.h"

#include <algorithm>
#include <utility>

#include "gui/theme/widgets.h"
#include "replay/line_diff.h"
#include "support/text.h"

namespace smemlab::gui {

Printed::Printed(const trace::Outcome& outcome)
    : lines(split_lines(outcome.standard_output)), first_error(lines.size()) {
  const auto errors = split_lines(outcome.standard_error);
  lines.insert(lines.end(), errors.begin(), errors.end());
}

std::string Printed::summary() const {
  constexpr std::size_t most = 2;
  constexpr std::size_t longest = 300;
  std::string text;
  for (std::size_t i = lines.size() - std::min(lines.size(), most); i < lines.size(); ++i) {
    text.append(text.empty() ? "" : " \u00B7 ").append(lines[i].substr(0, longest));
  }
  return text;
}

void Printed::draw(const Theme& theme) const {
  constexpr std::size_t longest = 2000;
  if (lines.empty()) return placeholder(theme, "The program printed nothing.");
  const FontScope font(theme.fonts().code);
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(lines.size()));
  while (clipper.Step()) {
    for (auto line = static_cast<std::size_t>(clipper.DisplayStart);
         std::cmp_less(line, clipper.DisplayEnd); ++line) {
      const bool differs = line < partners.size() && partners[line] == replay::unmatched;
      label(differs ? "\u2260" : " ", theme.colours().error);
      if (differs) tooltip("The other side doesn't print this line");
      ImGui::SameLine();
      label(lines[line].substr(0, longest), line >= first_error ? theme.colours().warning : 0);
      if (line >= first_error) tooltip("Standard error");
    }
  }
}

}  // namespace smemlab::gui
