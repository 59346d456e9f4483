#include "source/diff/line_breaks.h"

#include <algorithm>
#include <climits>
#include <utility>

#include "support/text.h"

namespace smemlab::source {
namespace {

/// How much it hurts to break between two pieces of code, brackets aside.
int cost_of_break(std::string_view before, std::string_view after) {
  const auto ends = [&](std::initializer_list<std::string_view> signs) {
    return std::ranges::any_of(signs,
                               [&](std::string_view sign) { return before.ends_with(sign); });
  };
  if (after.starts_with('{')) return 9;
  const bool follows_condition =
      before.ends_with(')') && after.find_first_of("+-*/%<>=!&|^?:") != 0;
  if (after.starts_with("//") || ends({";", "{"}) || follows_condition) return 0;
  if (ends({","})) return 1;
  if (ends({" =", "+=", "-=", "*=", "/=", "|=", "&=", "^=", "return"})) return 2;
  if (ends({"&&", "||"}) || after.starts_with("? ") || after.starts_with(": ")) return 3;
  return ends({" +", " -"}) ? 5 : 7;
}

/// The index of the space to break at; `columns` if there is none after `first`. `depth` brackets
/// are open at the start of the text.
std::size_t best_break(std::string_view text, std::size_t first, std::size_t columns,
                       std::size_t hang, int depth) {
  constexpr int bracket_cost = 3;
  constexpr int further_row_cost = 4;
  std::size_t best = columns;
  int least = INT_MAX;
  for (std::size_t at = 0; at <= columns; ++at) {
    if (text[at] == '(' || text[at] == '[') ++depth;
    if (text[at] == ')' || text[at] == ']') --depth;
    if (text[at] != ' ' || at <= first || text[at - 1] == ' ') continue;
    const std::string_view after = trim(text.substr(at));
    const int cost = cost_of_break(text.substr(0, at), after) + (bracket_cost * depth) +
                     (further_row_cost * static_cast<int>((after.size() + hang - 1) / columns));
    if (cost > least) continue;
    best = at;
    least = cost;
  }
  while (best > first + 1 && continues_character(text[best])) --best;
  return best;
}

}  // namespace

void drop_front(ExcerptRow& row, std::size_t count) {
  row.text.erase(0, count);
  row.syntax.erase(row.syntax.begin(), row.syntax.begin() + static_cast<std::ptrdiff_t>(count));
}

std::size_t indent_of(std::string_view line) {
  return std::min(line.find_first_not_of(" \t"), line.size());
}

std::vector<ExcerptRow> broken(ExcerptRow line, std::size_t margin, std::size_t columns) {
  line.text.erase(line.text.find_last_not_of(' ') + 1);
  drop_front(line, std::min(margin, indent_of(line.text)));
  const std::size_t deepest = columns / 2;
  if (indent_of(line.text) > deepest) drop_front(line, indent_of(line.text) - deepest);
  const std::size_t hang = std::min(indent_of(line.text) + 2, columns / 2);

  std::vector<ExcerptRow> rows;
  int depth = 0;
  while (line.text.size() > columns) {
    const std::size_t end =
        best_break(line.text, std::max(hang, indent_of(line.text)), columns, hang, depth);
    ExcerptRow& row = rows.emplace_back(
        ExcerptRow{line.kind,
                   line.text.substr(0, end),
                   {line.syntax.begin(), line.syntax.begin() + static_cast<std::ptrdiff_t>(end)},
                   line.line,
                   line.lit,
                   line.compiled_out,
                   std::exchange(line.continues, true)});
    for (const char sign : row.text)
      depth += (sign == '(' || sign == '[') - (sign == ')' || sign == ']');
    drop_front(line, end + indent_of(std::string_view(line.text).substr(end)));
    line.text.insert(0, hang, ' ');
    line.syntax.insert(line.syntax.begin(), hang, Syntax::plain);
  }
  line.syntax.resize(line.text.size());
  rows.push_back(std::move(line));
  return rows;
}

}  // namespace smemlab::source
