#include "formula/notes.h"

#include <fmt/ranges.h>

#include <cmath>
#include <set>

#include "support/text.h"

namespace smemlab::formula {
namespace {

constexpr std::size_t most_told_values = 4;
constexpr std::uint64_t fewest_counted_terms = 4;

std::string at_line(const Term& term) {
  return term.location().known() ? fmt::format(" at line {}", term.location().line) : "";
}

/// Tells of the first mishap of each kind.
class MishapSearch {
 public:
  MishapSearch(const TermGraph& graph, const Names& names, Kind result)
      : graph_(graph), names_(names), result_(result) {}

  void visit(const Term& term) {
    if (term.links() == 0) return visit_leaf(term);
    if (term.op == Operator::stored || term.op == Operator::recalled) return;
    term.is_float() ? visit_float(term) : visit_integer(term);
  }

  std::vector<std::string> sentences;

 private:
  template <typename Words>
  void tell(std::string_view kind, Words words) {
    if (told_.insert(kind).second) sentences.push_back(words());
  }

  void visit_leaf(const Term& term) {
    const auto says = [&](std::string_view what) {
      tell(what, [&] {
        return fmt::format("`{}`, read{}, {}. It gave {}.", names_.of(term), at_line(term), what,
                           names_.value_of(term));
      });
    };
    if (term.op == Operator::unset) {
      tell("unset", [&] {
        return fmt::format(
            "{} was never set. The simulator fills it with {}.",
            term.operands[0] == model::no_id ? "A variable" : "`" + names_.of(term) + "`",
            names_.value_of(term));
      });
    } else if (term.op == Operator::unwritten) {
      says(term.detail == 0 ? "had not been written by this block" : "lies outside its array");
    } else if (term.op == Operator::element) {
      if (offset_of(term) < 0 ||
          std::cmp_greater(offset_of(term) + term.size, names_.buffer_of(term).size)) {
        says("lies outside its buffer");
      } else if (term.detail != 0) {
        says("was never written");
      }
    }
  }

  [[nodiscard]] Kind kind_of_operands(const Term& term, const Term& operand) const {
    if (term.op == Operator::convert) return static_cast<Kind>(term.detail);
    return operand.size == term.size ? term.kind : operand.kind;
  }

  /// "inf / inf", "expf(97.3)"
  [[nodiscard]] std::string with_values(const Term& term) const {
    std::vector<std::string> values;
    for (unsigned link = 0; link < term.links() && term.operands[link] != 0; ++link) {
      const Term& operand = graph_[term.operands[link]];
      values.push_back(operand.text(kind_of_operands(term, operand)));
    }
    static const std::map<Operator, std::string_view> signs{{Operator::add, " + "},
                                                            {Operator::subtract, " − "},
                                                            {Operator::multiply, " · "},
                                                            {Operator::divide, " / "}};
    if (signs.contains(term.op)) return fmt::to_string(fmt::join(values, signs.at(term.op)));
    if (term.op == Operator::fused)
      return fmt::format("{} · {} + {}", values[0], values[1], values[2]);
    return fmt::format("{}({})", term.op == Operator::call ? graph_.name_of(term) : "convert",
                       fmt::join(values, ", "));
  }

  void visit_float(const Term& term) {
    const long double value = term.number();
    if (std::isfinite(value) || term.op == Operator::because) return;
    for (unsigned link = 0; link < term.links() && term.operands[link] != 0; ++link) {
      const Term& operand = graph_[term.operands[link]];
      const long double given = operand.number(kind_of_operands(term, operand));
      if (std::isnan(given) || (std::isinf(given) && std::isinf(value))) return;
    }
    const std::string_view what = std::isnan(value) ? "A NaN" : "An infinity";
    tell(what, [&] {
      return fmt::format("{} is made{}, by `{}`.", what, at_line(term), with_values(term));
    });
  }

  void visit_integer(const Term& term) {
    const Term& first = graph_[term.operands[0]];
    if (term.op == Operator::convert || term.op == Operator::part) {
      const Kind kind = term.op == Operator::part ? first.kind : static_cast<Kind>(term.detail);
      const bool is_cut =
          kind < Kind::floating && (term.op == Operator::convert || term.detail == 0);
      if (is_cut && first.op >= Operator::add && first.op < Operator::infix &&
          changes_value(graph_, term))
        tell("cut", [&] {
          return fmt::format("{} does not fit in {}{}, and becomes {}.", first.text(first.kind),
                             counted(term.size, "byte"), at_line(term), term.text(term.kind));
        });
      if (kind >= Kind::floating && term.op == Operator::convert && result_ >= Kind::floating &&
          first.number(kind) != term.number())
        tell("whole", [&] {
          return fmt::format("{} becomes the integer {}{}.", first.text(kind), term.text(term.kind),
                             at_line(term));
        });
      return;
    }
    const Term& second = graph_[term.operands[1]];
    if (first.size != term.size || second.size != term.size) return;
    const long double a = first.number(term.kind);
    const long double b = second.number(term.kind);
    if (term.op == Operator::divide && result_ >= Kind::floating && term.number() * b != a)
      tell("divide", [&] {
        return fmt::format("Integers are divided{}: `{}` is {}.", at_line(term), with_values(term),
                           term.text(term.kind));
      });
    // PTX adds `unsigned` values as signed ones too, so only what fits neither is certain.
    const long double exact = term.op == Operator::add        ? a + b
                              : term.op == Operator::multiply ? a * b
                                                              : term.number();
    if (term.size <= 4 && exact != term.number() &&
        (exact != term.number(Kind::unsigned_int) || result_ != Kind::unsigned_int) && a >= 0 &&
        b >= 0)
      tell("overflow", [&] {
        return fmt::format("`{}` overflows{}, and gives {}.", with_values(term), at_line(term),
                           term.text(term.kind));
      });
  }

  const TermGraph& graph_;
  const Names& names_;
  Kind result_;
  std::set<std::string_view> told_;
};

}  // namespace

std::vector<std::string> mishaps(const TermGraph& graph, TermId root, Kind kind,
                                 const Names& names) {
  const std::vector<bool> reached = graph.reached_from({&root, 1});
  MishapSearch search(graph, names, kind);
  for (TermId id = 1; id <= root; ++id) {
    if (reached[id]) search.visit(graph[id]);
  }
  return std::move(search.sentences);
}

std::vector<std::string> remarks(const TermGraph& graph, const Folded& folded,
                                 const Patterns& patterns, const Names& names) {
  std::vector<std::string> sentences;
  const std::uint64_t terms = patterns.operands_of(folded.expression.pattern, Join::sum);
  std::set<std::string> values;
  std::set<model::Id> plain_arrays;
  bool is_cut = false;
  for (const TermId id : folded.leaves) {
    const Term& leaf = graph[id];
    is_cut |= leaf.op == Operator::earlier;
    if (leaf.op == Operator::stored && plain_arrays.insert(leaf.operands[1]).second) {
      sentences.push_back(fmt::format("`{}` holds no input, but the plain {} that is stored{}.",
                                      names.of(leaf), names.value_of(leaf), at_line(leaf)));
    } else if ((leaf.op == Operator::element || leaf.op == Operator::argument) &&
               values.size() <= most_told_values) {
      values.insert(fmt::format("`{}` as {}", names.of(leaf), names.value_of(leaf)));
    }
  }
  if (is_cut) {
    sentences.emplace_back("A plain number stands for earlier steps, which were too many to keep.");
  } else if (terms >= fewest_counted_terms) {
    sentences.insert(sentences.begin(), fmt::format("The sum has {}.", counted(terms, "term")));
  }
  if (folded.zero_products != 0) {
    const Term& zero = graph[folded.first_zero];
    const std::string name = zero.op == Operator::stored ? names.of(zero) : "";
    sentences.push_back(fmt::format(
        "{} makes {} 0.",
        name.empty() ? "A plain 0" : "Padding in `" + name.substr(0, name.find('[')) + "`",
        counted(folded.zero_products, "further product")));
  }
  if (!values.empty() && values.size() <= most_told_values && folded.leaves.size() > 1)
    sentences.push_back(fmt::format("It read {}.", fmt::join(values, ", ")));
  return sentences;
}

}  // namespace smemlab::formula
