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

void Printed::wrap(std::size_t letters) {
  letters_ = letters;
  pieces_.clear();
  for (std::size_t line = 0; line < lines.size(); ++line) {
    const std::string text = replace_all(lines[line], "\t", "    ");
    std::string_view rest = text;
    do {
      std::size_t end = std::min(rest.size(), letters);
      if (const std::size_t space = rest.substr(0, end + 1).rfind(' ');
          end < rest.size() && space != std::string_view::npos && space > 0)
        end = space + 1;
      while (end < rest.size() && continues_character(rest[end])) ++end;
      pieces_.push_back({line, std::string(rest.substr(0, end)), rest.size() < text.size()});
      rest.remove_prefix(end);
    } while (!rest.empty());
  }
}

void Printed::add(Canvas& canvas, Box box) {
  if (lines.empty()) return canvas.remark(box, "The program printed nothing.");
  const FontScope font(canvas, Font::code);
  const Palette& colours = canvas.colours();
  const float letter = canvas.text_width("0000000000") / 10;
  constexpr float margins = 5;  // in letters: the mark, the indent, and a space at the end
  const auto letters = static_cast<std::size_t>(
      std::max(((box.width() - canvas.px(scroll_bar_size)) / letter) - margins, 1.0F));
  if (letters != letters_) wrap(letters);
  const auto add_piece = [&](std::size_t row, Box line) {
    const auto& [index, text, continues] = pieces_[row];
    const bool differs = index < partners.size() && partners[index] == source::unmatched;
    const bool is_error = index >= first_error;
    if (differs && !continues) canvas.text(line.min, {}, "\u2260", colours.error);
    canvas.text({line.min.x + ((continues ? 4.0F : 2.0F) * letter), line.min.y}, {}, text,
                is_error ? colours.warning : colours.text);
    if (differs || is_error)
      canvas.tip(line, differs ? "The other side doesn't print this line" : "Standard error");
  };
  add_rows(canvas, box, scroll, pieces_.size(), canvas.font_size() + std::round(canvas.px(4)),
           add_piece);
}

}  // namespace smemlab::scene
