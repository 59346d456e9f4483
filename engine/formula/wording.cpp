#include "formula/wording.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <ranges>

#include "support/text.h"

namespace smemlab::formula {
namespace {

constexpr std::size_t most_shown_operands = 6;
constexpr std::size_t most_shown_leaves = 24;
constexpr std::size_t most_definitions = 4;
constexpr std::uint64_t fewest_leaves_to_name = 4;

/// How tightly a text holds together. One that is looser than its place asks gets parentheses.
enum class Binding : std::uint8_t { loose, sum, quotient, product, atom };

/// A subscript, in the variables of the folds around it.
struct Affine {
  std::int64_t constant = 0;
  std::vector<std::pair<std::string, std::int64_t>> factors;

  [[nodiscard]] std::string text() const {
    std::string out;
    const auto add = [&](std::int64_t factor, const std::string& name) {
      const std::int64_t size = std::abs(factor);
      out += out.empty() ? (factor < 0 ? "-" : "") : factor < 0 ? " − " : " + ";
      out += name.empty() ? fmt::to_string(size)
             : size == 1  ? name
                          : fmt::format("{}·{}", size, name);
    };
    const bool constant_leads = !factors.empty() && factors[0].second < 0 && constant > 0;
    if (constant_leads) add(constant, "");
    for (const auto& [name, factor] : factors) add(factor, name);
    if (!constant_leads && (constant != 0 || out.empty())) add(constant, "");
    return out;
  }
};
using Affines = std::vector<Affine>;

Affines constants(const Subscripts& subscripts) {
  Affines all;
  for (const std::int64_t each : subscripts) all.push_back({each});
  return all;
}

struct Piece {
  std::string text;
  Binding binding = Binding::atom;
};

class Writer {
 public:
  Writer(const Patterns& patterns, const std::set<std::string>& taken, model::Terms terms)
      : patterns_(patterns), taken_(taken), shows_all_(terms == model::Terms::all) {}

  /// The first pass only finds what occurs twice.
  Wording write(const Expression& expression) {
    Wording wording;
    for (const bool is_final : {false, true}) {
      names_.clear();
      named_.clear();
      is_final_ = is_final;
      wording = {write_whole(expression.pattern, constants(expression.subscripts)).text};
      for (std::size_t at = 0; at < named_.size(); ++at) {
        if (at == most_definitions && !shows_all_) {
          wording.definitions.emplace_back("and so on");
          is_whole_ = false;
          break;
        }
        const Expression named = named_[at];
        wording.definitions.push_back(
            fmt::format("where {} = {}", names_.at(named),
                        write_whole(named.pattern, constants(named.subscripts)).text));
      }
      wording.is_whole = std::exchange(is_whole_, true);
    }
    return wording;
  }

 private:
  std::string name_for(const Expression& expression) {
    const auto [known, is_new] = names_.try_emplace(expression);
    if (!is_new) return known->second;
    named_.push_back(expression);
    known->second = fmt::format("t{}", named_.size());
    while (taken_.contains(known->second)) known->second += "_";
    return known->second;
  }

  /// What is large and the same wherever it occurs is told once, under a name.
  std::string write(PatternId id, std::span<const Affine> subscripts, Binding wanted) {
    const Pattern& pattern = patterns_[id];
    if (pattern.kind == Pattern::Kind::named) return name_for({pattern.children[0], pattern.steps});
    const Patterns::Facts& facts = patterns_.facts(id);
    if ((facts.has_fold || facts.leaves >= fewest_leaves_to_name) &&
        std::ranges::all_of(subscripts, [](const Affine& each) { return each.factors.empty(); })) {
      Expression fixed{id};
      for (const Affine& each : subscripts) fixed.subscripts.push_back(each.constant);
      const unsigned seen = is_final_ ? seen_[fixed] : ++seen_[fixed];
      if (seen > 1 || (facts.has_fold && !variables_.empty())) return name_for(fixed);
    }
    const Piece piece = write_whole(id, subscripts);
    return piece.binding < wanted ? "(" + piece.text + ")" : piece.text;
  }

  std::vector<std::string> write_children(const Pattern& pattern,
                                          std::span<const Affine> subscripts, Binding first,
                                          Binding others) {
    std::vector<std::string> texts;
    for (const PatternId child : pattern.children) {
      const std::size_t count = patterns_.facts(child).subscripts;
      texts.push_back(write(child, subscripts.first(count), texts.empty() ? first : others));
      subscripts = subscripts.subspan(count);
    }
    return texts;
  }

  Piece write_whole(PatternId id, std::span<const Affine> subscripts) {
    using enum Pattern::Kind;
    const Pattern& pattern = patterns_[id];
    const auto children = [&](Binding first, Binding others = Binding::atom) {
      return write_children(pattern, subscripts, first, others);
    };
    switch (pattern.kind) {
      case leaf: {
        std::string text = pattern.words[0];
        for (std::size_t at = 0; at < subscripts.size(); ++at)
          text += subscripts[at].text() + pattern.words[at + 1];
        return {text, text.starts_with('-') ? Binding::sum : Binding::atom};
      }
      case infix:
        return {fmt::to_string(fmt::join(children(Binding::product), " " + pattern.words[0] + " ")),
                pattern.words[0] == "/" ? Binding::quotient : Binding::loose};
      case call:
        return {fmt::format("{}({})", pattern.words[0],
                            fmt::join(children(Binding::loose, Binding::loose), ", "))};
      case minus:
        return {"−" + children(Binding::product)[0], Binding::sum};
      case times:
        if (pattern.join == Join::sum)
          return {fmt::format("{} · {}", pattern.count, children(Binding::product)[0]),
                  Binding::product};
        return {children(Binding::atom)[0] +
                    (pattern.count == 2 ? "²" : fmt::format("^{}", pattern.count)),
                Binding::product};
      case joined:
        return write_joined(id, subscripts);
      case named:
        return {write(id, subscripts, Binding::loose)};
      default:
        return write_fold(id, {subscripts.begin(), subscripts.end()});
    }
  }

  Piece write_joined(PatternId id, std::span<const Affine> subscripts) {
    const Pattern& pattern = patterns_[id];
    const Join join = pattern.join;
    const std::string between = join == Join::sum ? " + " : join == Join::product ? " · " : ", ";
    const Binding wanted = join == Join::product ? Binding::product
                           : join == Join::sum   ? Binding::quotient
                                                 : Binding::sum;
    std::string text;
    std::uint64_t left = patterns_.operands_of(id, join);
    std::uint64_t leaves = 0;
    for (std::size_t at = 0; at < pattern.children.size(); ++at) {
      if (!shows_all_ && pattern.children.size() - at > 3 &&
          (at >= most_shown_operands || leaves >= most_shown_leaves)) {
        text += fmt::format("{}… {}", between, counted(left, "more term"));
        is_whole_ = false;
        break;
      }
      PatternId child = pattern.children[at];
      const std::size_t count = patterns_.facts(child).subscripts;
      left -= patterns_.operands_of(child, join);
      leaves += patterns_.facts(child).leaves;
      const bool subtracts = join == Join::sum && patterns_[child].kind == Pattern::Kind::minus;
      if (subtracts) child = patterns_[child].children[0];
      text += subtracts ? (at == 0 ? "−" : " − ") : at == 0 ? "" : between;
      text += write(child, subscripts.first(count), wanted);
      subscripts = subscripts.subspan(count);
    }
    if (join >= Join::max) return {fmt::format("{}({})", join == Join::max ? "max" : "min", text)};
    return {text, join == Join::sum ? Binding::sum : Binding::product};
  }

  std::string free_variable(bool is_one_of_several) {
    const std::string_view letters = is_one_of_several ? "ijklmnpqrsuvw" : "kijlmnpqrsuvw";
    for (std::size_t at = 0;; ++at) {
      std::string name(1 + (at / letters.size()), letters[at % letters.size()]);
      if (!taken_.contains(name) && std::ranges::count(variables_, name) == 0) return name;
    }
  }

  /// Gives "k = 0 … 31". The variable is one of the subscripts themselves where that is possible.
  std::string bind_variable(const Pattern& fold, bool is_one_of_several, Affines& subscripts) {
    const std::string& name = variables_.emplace_back(free_variable(is_one_of_several));
    std::int64_t start = 0;
    std::int64_t step = 0;
    for (std::size_t at = 0; at < subscripts.size(); ++at) {
      const std::int64_t own = fold.steps[at];
      if (own > 0 && (step == 0 || own < step) && subscripts[at].factors.empty() &&
          (own == 1 || !is_one_of_several) &&
          std::ranges::all_of(fold.steps, [&](std::int64_t other) { return other % own == 0; })) {
        start = subscripts[at].constant;
        step = own;
      }
    }
    step = std::max<std::int64_t>(step, 1);
    for (std::size_t at = 0; at < subscripts.size(); ++at) {
      if (fold.steps[at] == 0) continue;
      subscripts[at].constant -= fold.steps[at] / step * start;
      subscripts[at].factors.emplace_back(name, fold.steps[at] / step);
    }
    if (fold.kind == Pattern::Kind::list) return name + " = " + listed(fold.offsets, start);
    const std::int64_t last = start + (step * static_cast<std::int64_t>(fold.count - 1));
    if (step != 1 && fold.count == 3)
      return fmt::format("{} = {}, {}, {}", name, start, start + step, last);
    return step == 1 ? fmt::format("{} = {} … {}", name, start, last)
                     : fmt::format("{} = {}, {} … {}", name, start, start + step, last);
  }

  std::string listed(const Subscripts& offsets, std::int64_t start) {
    const std::size_t shown = shows_all_ || offsets.size() <= 12 ? offsets.size() : 8;
    const auto values = offsets | std::views::take(shown) |
                        std::views::transform([&](std::int64_t each) { return start + each; });
    if (shown == offsets.size()) return fmt::to_string(fmt::join(values, ", "));
    is_whole_ = false;
    return fmt::format("{} and {} more", fmt::join(values, ", "),
                       with_commas(offsets.size() - shown));
  }

  Piece write_fold(PatternId id, Affines subscripts) {
    const Join join = patterns_[id].join;
    const auto is_fold = [&](PatternId each) {
      const Pattern& own = patterns_[each];
      return (own.kind == Pattern::Kind::fold || own.kind == Pattern::Kind::list) &&
             own.join == join;
    };
    const bool is_one_of_several = is_fold(patterns_[id].children[0]);
    std::vector<std::string> ranges;
    for (; is_fold(id); id = patterns_[id].children[0])
      ranges.push_back(bind_variable(patterns_[id], is_one_of_several, subscripts));
    const std::string body = write(id, subscripts, Binding::quotient);
    variables_.resize(variables_.size() - ranges.size());
    constexpr std::array signs{"Σ", "Π", "max", "min"};
    return {fmt::format("{} {} for {}", signs.at(static_cast<std::size_t>(join)), body,
                        fmt::join(ranges, ", ")),
            Binding::loose};
  }

  const Patterns& patterns_;
  const std::set<std::string>& taken_;
  bool shows_all_;
  bool is_final_ = false;
  bool is_whole_ = true;
  std::vector<std::string> variables_;  ///< of the folds around the place in hand
  std::map<Expression, unsigned> seen_;
  std::map<Expression, std::string> names_;
  std::vector<Expression> named_;
};

}  // namespace

Wording words_for(const Patterns& patterns, const Expression& expression,
                  const std::set<std::string>& taken, model::Terms terms) {
  return Writer(patterns, taken, terms).write(expression);
}

}  // namespace smemlab::formula
