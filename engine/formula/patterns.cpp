#include "formula/patterns.h"

#include <algorithm>
#include <numeric>
#include <ranges>

#include "support/text.h"

namespace smemlab::formula {
namespace {

using PatternKind = Pattern::Kind;

constexpr unsigned most_dimensions = 4;
constexpr std::uint64_t most_leaves_of_an_operand = 48;
/// Fewer operands read better one by one, unless all of them make one run.
constexpr std::size_t fewest_to_fold_in_parts = 9;
constexpr std::size_t fewest_to_fold = 4;
constexpr std::size_t fewest_to_list = 6;

Subscripts step_between(const Expression& from, const Expression& to) {
  Subscripts step(from.subscripts.size());
  std::ranges::transform(to.subscripts, from.subscripts, step.begin(), std::minus());
  return step;
}

bool is_step(const Expression& from, const Expression& to, const Subscripts& step) {
  for (std::size_t at = 0; at < step.size(); ++at) {
    if (to.subscripts[at] - from.subscripts[at] != step[at]) return false;
  }
  return true;
}

}  // namespace

PatternId Patterns::id_of(Pattern pattern) {
  const auto [known, is_new] = ids_.try_emplace(std::move(pattern), all_.size());
  if (!is_new) return known->second;
  const Pattern& own = known->first;
  Facts sum{.leaves = 0,
            .has_fold = own.kind == PatternKind::fold || own.kind == PatternKind::list};
  for (const PatternId child : own.children) {
    sum = {sum.subscripts + facts(child).subscripts, sum.leaves + facts(child).leaves,
           sum.has_fold || facts(child).has_fold};
  }
  if (own.kind == PatternKind::leaf) sum = {own.words.size() - 1};
  all_.emplace_back(&own, own.kind == PatternKind::named ? Facts() : sum);
  return known->second;
}

std::uint64_t Patterns::operands_of(PatternId id, Join join) const {
  const Pattern& pattern = (*this)[id];
  if (pattern.kind < PatternKind::times || pattern.kind == PatternKind::named ||
      pattern.join != join)
    return 1;
  std::uint64_t count = 0;
  for (const PatternId child : pattern.children) count += operands_of(child, join);
  return pattern.kind == PatternKind::joined ? count : count * pattern.count;
}

Expression Patterns::leaf(std::string_view text) {
  Pattern pattern;
  Subscripts subscripts;
  for (std::size_t open = text.find('['); open != std::string_view::npos;) {
    const std::size_t close = text.find(']', open);
    const auto index = parse_integer<std::int64_t>(text.substr(open + 1, close - open - 1));
    if (!index || close == std::string_view::npos) break;
    pattern.words.emplace_back(text.substr(0, open + 1));
    subscripts.push_back(*index);
    text.remove_prefix(close);
    open = text.find('[');
  }
  pattern.words.emplace_back(text);
  return {id_of(std::move(pattern)), std::move(subscripts)};
}

Expression Patterns::around(Pattern pattern, std::span<const Expression> children) {
  Subscripts subscripts;
  for (const Expression& child : children) {
    pattern.children.push_back(child.pattern);
    subscripts.insert(subscripts.end(), child.subscripts.begin(), child.subscripts.end());
  }
  return {id_of(std::move(pattern)), std::move(subscripts)};
}

Expression Patterns::as_operand(Expression expression) {
  if (facts(expression.pattern).leaves <= most_leaves_of_an_operand) {
    // A chain of functions of one value has few leaves, however long it is.
    unsigned depth = 0;
    for (PatternId id = expression.pattern;
         (*this)[id].children.size() == 1 && (*this)[id].kind != PatternKind::named;
         id = (*this)[id].children[0])
      ++depth;
    if (depth < 8) return expression;
  }
  return {id_of({.kind = PatternKind::named,
                 .children = {expression.pattern},
                 .steps = std::move(expression.subscripts)})};
}

/// Each operand once, in the order of its first appearance, with how often it counts.
std::vector<Expression> Patterns::counted_once(Join join, std::vector<Expression> operands) {
  std::vector<std::size_t> order(operands.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t at) -> auto& { return operands[at]; });
  std::vector<std::uint64_t> counts(operands.size());
  for (std::size_t at = 0, first = 0; at < order.size(); ++at) {
    if (operands[order[at]] != operands[order[first]]) first = at;
    ++counts[order[first]];
  }
  std::vector<Expression> distinct;
  for (std::size_t at = 0; at < operands.size(); ++at) {
    if (counts[at] == 0) continue;
    distinct.push_back(
        counts[at] == 1 || join >= Join::max
            ? std::move(operands[at])
            : around({PatternKind::times, join, {}, {}, counts[at]}, {&operands[at], 1}));
  }
  return distinct;
}

std::vector<Expression> Patterns::fold_runs(Join join, const std::vector<Expression>& alike) {
  const Pattern& own = (*this)[alike.front().pattern];
  const std::size_t shortest = own.kind == PatternKind::fold && own.join == join ? 2 : 3;
  std::vector<Expression> parts;
  for (std::size_t first = 0; first < alike.size();) {
    std::size_t end = first + 1;
    const Subscripts step =
        end < alike.size() ? step_between(alike[first], alike[end]) : Subscripts();
    while (end < alike.size() && is_step(alike[end - 1], alike[end], step)) ++end;
    if (end - first < shortest) {
      parts.push_back(alike[first++]);
      continue;
    }
    parts.push_back(
        around({PatternKind::fold, join, {}, {}, end - first, step}, {&alike[first], 1}));
    first = end;
  }
  return parts;
}

/// Where the subscripts that differ all move together, as those of a gather do.
void Patterns::fold_into_list(Join join, std::vector<Expression>& alike) {
  std::ranges::sort(alike);
  Subscripts steps = step_between(alike[0], alike[1]);
  const auto lead =
      std::ranges::find_if(steps, [](auto step) { return step != 0; }) - steps.begin();
  for (std::int64_t& step : steps) step = step != 0 ? 1 : 0;
  Subscripts offsets;
  for (const Expression& each : alike) {
    const Subscripts moved = step_between(alike[0], each);
    offsets.push_back(moved[lead]);
    for (std::size_t at = 0; at < steps.size(); ++at) {
      if (moved[at] != steps[at] * offsets.back()) return;
    }
  }
  alike = {
      around({PatternKind::list, join, {}, {}, alike.size(), steps, offsets}, {alike.data(), 1})};
}

/// Tries the operands by rows, by columns and as they came.
std::vector<Expression> Patterns::fold_alike(Join join, std::vector<Expression> alike,
                                             unsigned depth) {
  if (alike.size() == 1) return alike;
  std::vector<Expression> best = alike;
  for (int order = 0; order < 3 && best.size() > 1; ++order) {
    std::vector<Expression> sorted = alike;
    if (order == 0) std::ranges::sort(sorted);
    if (order == 1) {
      std::ranges::sort(sorted, [](const Expression& a, const Expression& b) {
        return std::ranges::lexicographical_compare(std::views::reverse(a.subscripts),
                                                    std::views::reverse(b.subscripts));
      });
    }
    std::vector<Expression> parts = fold_runs(join, sorted);
    if (parts.size() < sorted.size()) parts = fold_all(join, std::move(parts), depth + 1);
    if (parts.size() < best.size()) best = std::move(parts);
  }
  if (depth == 0 && best.size() >= fewest_to_list) {
    fold_into_list(join, alike);
    if (alike.size() == 1) return alike;
  }
  return best;
}

std::vector<Expression> Patterns::fold_all(Join join, std::vector<Expression> operands,
                                           unsigned depth) {
  if (depth == most_dimensions) return operands;
  std::map<PatternId, std::size_t> places;
  std::vector<std::vector<Expression>> groups;
  for (Expression& operand : operands) {
    const auto [place, is_new] = places.try_emplace(operand.pattern, groups.size());
    if (is_new) groups.emplace_back();
    groups[place->second].push_back(std::move(operand));
  }
  std::vector<Expression> parts;
  for (std::vector<Expression>& alike : groups) {
    // What was no run at the first depth is none later.
    const bool is_new = depth == 0 || (*this)[alike[0].pattern].kind == PatternKind::fold;
    std::ranges::move(is_new ? fold_alike(join, std::move(alike), depth) : std::move(alike),
                      std::back_inserter(parts));
  }
  return parts;
}

Expression Patterns::joined(Join join, std::vector<Expression> operands) {
  if (operands.size() > 1) operands = counted_once(join, std::move(operands));
  if (operands.size() >= fewest_to_fold - 1) {
    std::vector<Expression> parts = fold_all(join, operands, 0);
    const bool is_worth_it = operands.size() >= fewest_to_fold_in_parts
                                 ? parts.size() < operands.size()
                                 : parts.size() == 1 || (parts.size() == 2 && operands.size() > 5);
    const bool has_folds = facts(operands[0].pattern).has_fold;
    if (is_worth_it && (operands.size() >= fewest_to_fold || has_folds))
      operands = std::move(parts);
  }
  return operands.size() == 1 ? operands[0] : around({PatternKind::joined, join}, operands);
}

}  // namespace smemlab::formula
