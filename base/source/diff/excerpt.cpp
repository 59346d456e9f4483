#include "source/diff/excerpt.h"

#include <algorithm>
#include <utility>

#include "source/diff/line_diff.h"
#include "support/text.h"

namespace smemlab::source {
namespace {

using Kind = ExcerptRow::Kind;

std::size_t indent_of(std::string_view line) {
  return std::min(line.find_first_not_of(" \t"), line.size());
}

/// Blank lines are left out. Unless they are lit, so are comments, and directives that both have.
std::vector<ExcerptRow> unified(Version before, Version after) {
  const std::vector<std::string_view> old_lines = split_lines(before.text);
  const std::vector<std::string_view> new_lines = split_lines(after.text);
  const Matching matching = match_lines(before.text, after.text);
  const auto is_lit = [](Version version, std::size_t index) {
    return std::ranges::count(version.lit, index + 1) != 0;
  };
  std::vector<ExcerptRow> lines;
  const auto add = [&](Kind kind, std::string_view text, bool lit) {
    const bool is_aside =
        trim(text).starts_with("//") || (kind == Kind::same && trim(text).starts_with('#'));
    if (!trim(text).empty() && (lit || !is_aside))
      lines.push_back({kind, replace_all(text, "\t", "  "), lit});
  };
  std::size_t next = 0;
  for (std::size_t old = 0; old <= old_lines.size(); ++old) {
    const std::size_t partner = old < old_lines.size() ? matching.left[old] : new_lines.size();
    if (partner == unmatched) {
      add(Kind::removed, old_lines[old], is_lit(before, old));
      continue;
    }
    for (; next < partner; ++next) add(Kind::added, new_lines[next], is_lit(after, next));
    if (old < old_lines.size())
      add(Kind::same, old_lines[old], is_lit(before, old) || is_lit(after, next));
    ++next;
  }
  return lines;
}

/// Breaks at a space where it can.
void add_wrapped(std::vector<ExcerptRow>& rows, ExcerptRow line, std::size_t margin,
                 std::size_t columns) {
  std::string rest = line.text.substr(std::min(margin, indent_of(line.text)));
  constexpr std::size_t deepest =
      10;  // Further in, a line is aligned with one that may be broken here.
  if (indent_of(rest) > deepest) rest.erase(0, indent_of(rest) - deepest);
  const std::string hang(std::min(indent_of(rest) + 4, columns / 2), ' ');
  while (rest.size() > columns) {
    std::size_t end = rest.rfind(' ', columns);
    if (end == std::string::npos || end <= hang.size()) end = columns;
    while (end > hang.size() + 1 && continues_character(rest[end])) --end;
    rows.push_back({line.kind, rest.substr(0, end), line.lit, std::exchange(line.continues, true)});
    rest = hang + std::string(trim(std::string_view(rest).substr(end)));
  }
  rows.push_back({line.kind, rest, line.lit, line.continues});
}

std::vector<ExcerptRow> rows_of(std::span<const ExcerptRow> lines, const std::vector<bool>& chosen,
                                std::size_t columns) {
  std::size_t margin = SIZE_MAX;
  for (std::size_t at = 0; at < lines.size(); ++at) {
    if (chosen[at]) margin = std::min(margin, indent_of(lines[at].text));
  }
  std::vector<ExcerptRow> rows;
  for (std::size_t at = 0; at < lines.size(); ++at) {
    if (!chosen[at]) continue;
    if (!rows.empty() && !chosen[at - 1]) rows.push_back({Kind::gap, "\u2026"});
    add_wrapped(rows, lines[at], margin, columns);
  }
  return rows;
}

}  // namespace

std::vector<ExcerptRow> excerpt(Version before, Version after, std::size_t columns,
                                std::size_t rows) {
  columns = std::max<std::size_t>(columns, 8);
  const std::vector<ExcerptRow> lines = unified(before, after);
  std::vector<bool> chosen;
  std::ranges::transform(lines, std::back_inserter(chosen), [](const ExcerptRow& line) {
    return line.lit || line.kind != Kind::same;
  });
  // With nothing to point at, the end of a kernel says more than its start.
  if (!lines.empty() && std::ranges::count(chosen, true) == 0) chosen.back() = true;
  std::vector<ExcerptRow> shown = rows_of(lines, chosen, columns);
  if (rows != 0 && shown.size() > rows && std::ranges::any_of(lines, &ExcerptRow::lit)) {
    for (std::size_t at = 0; at < lines.size(); ++at) chosen[at] = lines[at].lit;
    shown = rows_of(lines, chosen, columns);
  }
  for (bool grew = true; grew;) {
    grew = false;
    const std::vector<bool> edge = chosen;
    for (std::size_t at = 0; at < lines.size(); ++at) {
      const bool adjoins = (at > 0 && edge[at - 1]) || (at + 1 < lines.size() && edge[at + 1]);
      if (edge[at] || !adjoins) continue;
      chosen[at] = true;
      std::vector<ExcerptRow> more = rows_of(lines, chosen, columns);
      chosen[at] = more.size() <= std::max(rows, shown.size());
      if (chosen[at]) shown = std::move(more);
      grew |= chosen[at];
    }
  }
  return shown;
}

}  // namespace smemlab::source
