#include "scene/views/output/printed.h"

#include <algorithm>
#include <utility>

#include "scene/canvas.h"
#include "source/diff/line_diff.h"
#include "support/text.h"

namespace smemlab::scene {

Printed::Printed(const model::Outcome& outcome)
    : lines(split_lines(outcome.standard_output)), first_error(lines.size()) {
  const auto errors = split_lines(outcome.standard_error);
  lines.insert(lines.end(), errors.begin(), errors.end());
  constexpr std::size_t most_bytes = 2000;
  for (std::string_view& line : lines) {
    line = line.substr(0, most_bytes);
    longest = std::max(longest, line.size());
  }
}

std::string Printed::summary() const {
  constexpr std::size_t most = 2;
  constexpr std::size_t most_bytes = 300;
  std::string text;
  for (std::size_t i = lines.size() - std::min(lines.size(), most); i < lines.size(); ++i) {
    text.append(text.empty() ? "" : " \u00B7 ").append(lines[i].substr(0, most_bytes));
  }
  return text;
}

void Printed::add(Canvas& canvas, Box box) {
  if (lines.empty()) return canvas.remark(box, "The program printed nothing.");
  const FontScope font(canvas, Font::code);
  const Palette& colours = canvas.colours();
  const float letter = canvas.text_width("0");
  const auto add_line = [&](std::size_t index, Box line) {
    const bool differs = index < partners.size() && partners[index] == source::unmatched;
    const bool is_error = index >= first_error;
    if (differs) canvas.text(line.min, {}, "\u2260", colours.error);
    canvas.text({line.min.x + (2 * letter), line.min.y}, {},
                replace_all(lines[index], "\t", "    "), is_error ? colours.warning : colours.text);
    if (differs || is_error)
      canvas.tip(line, differs ? "The other side doesn't print this line" : "Standard error");
  };
  add_rows(canvas, box, scroll, lines.size(), canvas.font_size() + std::round(canvas.px(4)),
           add_line, letter * static_cast<double>(longest + 2));
}

}  // namespace smemlab::scene
