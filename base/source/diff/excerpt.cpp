#include "source/diff/excerpt.h"

#include <algorithm>
#include <set>
#include <span>
#include <utility>

#include "source/conditionals.h"
#include "source/diff/line_breaks.h"
#include "source/diff/line_diff.h"
#include "support/text.h"

namespace smemlab::source {
namespace {

using Kind = ExcerptRow::Kind;

/// A line that goes on with the statement above may be aligned with a bracket that is broken off
/// here.
void hang_continuations(std::vector<ExcerptRow>& lines) {
  std::size_t deepest = SIZE_MAX;
  for (ExcerptRow& line : lines) {
    if (const std::size_t indent = indent_of(line.text); indent > deepest)
      drop_front(line, indent - deepest);
    const std::string_view text = trim(line.text);
    const bool goes_on =
        !text.empty() && std::string_view(",+-*=&|?(").find(text.back()) != std::string_view::npos;
    deepest = goes_on ? std::min(deepest, indent_of(line.text) + 2) : SIZE_MAX;
  }
}

/// All lines of both versions, but for the blank ones.
std::vector<ExcerptRow> unified(const Version& before, const Version& after) {
  std::vector<ExcerptRow> old_lines = all_rows(before);
  std::vector<ExcerptRow> new_lines = all_rows(after);
  hang_continuations(old_lines);
  hang_continuations(new_lines);
  const Matching matching = match_lines(before.text, after.text);
  std::vector<ExcerptRow> lines;
  const auto add = [&](Kind kind, ExcerptRow& line) {
    line.kind = kind;
    if (!trim(line.text).empty()) lines.push_back(std::move(line));
  };
  std::size_t next = 0;
  for (std::size_t old = 0; old <= old_lines.size(); ++old) {
    const std::size_t partner = old < old_lines.size() ? matching.left[old] : new_lines.size();
    if (partner == unmatched) {
      add(Kind::removed, old_lines[old]);
      continue;
    }
    for (; next < partner; ++next) add(Kind::added, new_lines[next]);
    if (old == old_lines.size()) break;
    old_lines[old].lit |= new_lines[next++].lit;
    add(Kind::same, old_lines[old]);
  }
  return lines;
}

/// Chooses among the lines of a diff.
class Selection {
 public:
  Selection(const Version& before, const Version& after, std::size_t columns)
      : lines_(unified(before, after)),
        conditionals_{conditionals_of(before.text), conditionals_of(after.text)},
        columns_(columns) {
    for (std::size_t at = 0; at < lines_.size(); ++at)
      by_number_.at(version_of(at)).emplace_back(lines_[at].line, at);
  }

  using Chosen = std::set<std::size_t>;

  [[nodiscard]] const std::vector<ExcerptRow>& lines() const { return lines_; }

  /// Adds a line, the start of a list that it goes on with, and the directives that decide whether
  /// it is compiled.
  void choose(Chosen& chosen, std::size_t at) const {
    chosen.insert(at);
    if (at > 0 && lines_[at - 1].text.ends_with(',') &&
        (at < 2 || !lines_[at - 2].text.ends_with(',')))
      chosen.insert(at - 1);
    const auto& numbered = by_number_.at(version_of(at));
    for (const Conditional& conditional : conditionals_.at(version_of(at))) {
      if (!conditional.spans(lines_[at].line)) continue;
      for (const std::uint32_t directive : conditional.directives) {
        const auto found = std::ranges::lower_bound(numbered, std::pair(directive, std::size_t{0}));
        if (found != numbered.end() && found->first == directive) chosen.insert(found->second);
      }
    }
  }

  /// Whether a line is in a conditional that has nothing but directives, such as a macro's default,
  /// which a run may well have overridden.
  [[nodiscard]] bool only_sets_up(std::size_t at) const {
    return std::ranges::any_of(conditionals_.at(version_of(at)), [&](const Conditional& each) {
      return each.spans(lines_[at].line) && !each.has_code;
    });
  }

  [[nodiscard]] std::vector<ExcerptRow> rows_of(const Chosen& chosen) const {
    std::size_t margin = SIZE_MAX;
    for (const std::size_t at : chosen) {
      if (!trim(lines_[at].text).starts_with('#'))
        margin = std::min(margin, indent_of(lines_[at].text));
    }
    std::vector<ExcerptRow> rows;
    for (const std::size_t at : chosen) {
      if (!rows.empty() && !chosen.contains(at - 1)) rows.push_back({Kind::gap, "\u2026"});
      std::ranges::move(broken(lines_[at], margin, columns_), std::back_inserter(rows));
    }
    return rows;
  }

 private:
  [[nodiscard]] std::size_t version_of(std::size_t at) const {
    return lines_[at].kind == Kind::added ? 1 : 0;
  }

  std::vector<ExcerptRow> lines_;
  std::array<std::vector<Conditional>, 2> conditionals_;
  /// For each version: a line's number, and its index in `lines_`.
  std::array<std::vector<std::pair<std::uint32_t, std::size_t>>, 2> by_number_;
  std::size_t columns_;
};

}  // namespace

std::vector<ExcerptRow> all_rows(const Version& file) {
  const std::string text = replace_all(file.text, "\t", "  ");
  const std::vector<Syntax> syntax = classify(text);
  std::vector<ExcerptRow> rows;
  for (const std::string_view line : split_lines(text)) {
    const auto start = syntax.begin() + (line.data() - text.data());
    rows.push_back({.text = std::string(line),
                    .syntax = {start, start + std::ssize(line)},
                    .line = static_cast<std::uint32_t>(rows.size() + 1)});
  }
  for (const std::uint32_t line : file.lit) {
    if (line - 1 < rows.size()) rows[line - 1].lit = true;
  }
  for (const std::uint32_t line : file.compiled_out) {
    if (line - 1 < rows.size()) rows[line - 1].compiled_out = true;
  }
  return rows;
}

std::vector<ExcerptRow> excerpt(const Version& before, const Version& after, std::size_t columns,
                                std::size_t rows) {
  const Selection selection(before, after, std::max<std::size_t>(columns, 8));
  const std::vector<ExcerptRow>& lines = selection.lines();
  Selection::Chosen lit;
  Selection::Chosen chosen;
  for (std::size_t at = 0; at < lines.size(); ++at) {
    const bool is_changed = lines[at].kind != Kind::same && !trim(lines[at].text).starts_with("//");
    if (lines[at].lit) selection.choose(lit, at);
    if (lines[at].lit || is_changed) selection.choose(chosen, at);
  }
  // With nothing to point at, the end of a kernel says more than its start.
  if (chosen.empty() && !lines.empty() && rows != 0) selection.choose(chosen, lines.size() - 1);
  std::vector<ExcerptRow> shown = selection.rows_of(chosen);
  if (rows != 0 && shown.size() > rows && !lit.empty()) shown = selection.rows_of(chosen = lit);

  // The lines between those that matter come before those around them.
  for (const bool only_between : {true, false}) {
    for (bool grew = !chosen.empty(); grew;) {
      grew = false;
      for (const std::size_t edge : Selection::Chosen(chosen)) {
        for (const std::size_t at : {edge - 1, edge + 1}) {
          if (at >= lines.size() || chosen.contains(at) || selection.only_sets_up(at)) continue;
          if (only_between && (at < *chosen.begin() || at > *chosen.rbegin())) continue;
          if (lines[std::min(at, edge)].text == "}") continue;  // the end of a function
          Selection::Chosen more = chosen;
          selection.choose(more, at);
          std::vector<ExcerptRow> longer = selection.rows_of(more);
          if (longer.size() > std::max(rows, shown.size())) continue;
          chosen = std::move(more);
          shown = std::move(longer);
          grew = true;
        }
      }
    }
  }
  return shown;
}

}  // namespace smemlab::source
