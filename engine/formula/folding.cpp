#include "formula/folding.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <optional>

namespace smemlab::formula {
namespace {

/// A sum that is added to itself again and again has more terms than its graph has nodes.
constexpr std::uint64_t most_spread_operands = 1U << 23;

/// In a shorter sum, a product with 0 is more likely a slip than padding.
constexpr std::size_t fewest_to_shorten = 4;

std::optional<Join> join_of(Operator op) {
  switch (op) {
    case Operator::add:
    case Operator::subtract:
      return Join::sum;
    case Operator::multiply:
      return Join::product;
    case Operator::max:
      return Join::max;
    case Operator::min:
      return Join::min;
    default:
      return std::nullopt;
  }
}

class Folder {
 public:
  Folder(const TermGraph& graph, const Names& names, Patterns& patterns)
      : graph_(graph), names_(names), patterns_(patterns) {}

  Folded fold(TermId root, Kind kind, Reach reach) {
    const NodeId top = add_nodes(root, reach);
    count_uses(top);
    choose_operands(top);
    for (NodeId id = 1; id <= top; ++id) {
      if (nodes_[id].is_shown && nodes_[id].op != Operator::number) add_expression(id);
    }
    result_.expression =
        nodes_[top].op == Operator::number ? operand({top}, kind) : std::move(expressions_[top]);
    return std::move(result_);
  }

 private:
  using NodeId = std::uint32_t;

  /// A term that shows in the formula: copies, and conversions that keep the value, have none.
  struct Node {
    Operator op = Operator::number;
    TermId term = 0;
    std::array<NodeId, 3> inputs{};
    /// The same sum without the cuts to `cut_size` bytes on its way, if it has any.
    NodeId uncut = 0;
    std::uint8_t cut_size = 0;
    bool has_other_use = false;  ///< than within a join of its own kind
    bool is_shown = false;
  };
  struct Operand {
    NodeId node = 0;
    bool is_subtracted = false;
  };

  [[nodiscard]] const Term& term_of(NodeId id) const { return graph_[nodes_[id].term]; }

  NodeId add(Node node) {
    nodes_.push_back(node);
    return static_cast<NodeId>(nodes_.size() - 1);
  }

  /// A sum in a narrow variable is cut at each overflow, which is the same as one cut at its end.
  NodeId add_with_one_cut(Node node) {
    const Term& term = graph_[node.term];
    const Node first = nodes_[node.inputs[0]];
    if (node.op == Operator::part && term.detail == 0) {
      if (first.cut_size == term.size) node.inputs[0] = first.uncut;
      node.uncut = node.inputs[0];
      node.cut_size = term.size;
    } else if (node.op == Operator::add && first.uncut != 0 && !term.is_float()) {
      node.uncut = add({node.op, node.term, {first.uncut, node.inputs[1]}});
      node.cut_size = first.cut_size;
    }
    return add(node);
  }

  NodeId add_nodes(TermId root, Reach reach) {
    const std::vector<bool> reached = graph_.reached_from({&root, 1});
    std::vector<NodeId> of_term(root + 1);
    for (TermId id = 1; id <= root; ++id) {
      if (!reached[id]) continue;
      const Term& term = graph_[id];
      Node node{term.op, id};
      for (unsigned link = 0; link < term.links(); ++link)
        node.inputs[link] = of_term[term.operands[link]];
      const auto [a, b, c] = node.inputs;
      if (term.op == Operator::recalled) {
        of_term[id] = reach == Reach::one_launch ? a : b;
      } else if (term.op == Operator::stored) {
        of_term[id] = nodes_[a].op == Operator::number ? add({term.op, id}) : a;
      } else if (term.op == Operator::convert || term.op == Operator::part) {
        of_term[id] = changes_value(graph_, term) ? add_with_one_cut(node) : a;
      } else if (term.op == Operator::fused) {
        of_term[id] = add({Operator::add, id, {c, add({Operator::multiply, id, {a, b}})}});
      } else {
        of_term[id] = add_with_one_cut(node);
      }
    }
    return of_term[root];
  }

  void count_uses(NodeId top) {
    std::vector<bool> reached(top + 1);
    reached[top] = true;
    for (NodeId id = top; id > 0; --id) {
      for (const NodeId input : reached[id] ? nodes_[id].inputs : std::array<NodeId, 3>{}) {
        reached[input] = true;
        nodes_[input].has_other_use |= join_of(nodes_[input].op) != join_of(nodes_[id].op);
      }
    }
  }

  [[nodiscard]] bool is_plain(NodeId id, Kind kind, long double value) const {
    return (nodes_[id].op == Operator::number || nodes_[id].op == Operator::stored) &&
           term_of(id).number(kind) == value;
  }

  /// The zero that a tile is padded with, if it makes this product vanish.
  [[nodiscard]] NodeId zero_factor(NodeId id, Kind kind) const {
    const Node& node = nodes_[id];
    if (node.op != Operator::multiply || !std::isfinite(term_of(id).number())) return 0;
    const auto zero = std::ranges::find_if(
        node.inputs, [&](NodeId input) { return input != 0 && is_plain(input, kind, 0); });
    return zero == node.inputs.end() ? 0 : *zero;
  }

  void drop_neutral(std::vector<Operand>& operands, Join join, Kind kind) {
    constexpr std::array<long double, 4> neutral{0, 1, -HUGE_VALL, HUGE_VALL};
    const auto is_neutral = [&](Operand each) {
      return is_plain(each.node, kind, neutral.at(static_cast<std::size_t>(join)));
    };
    const auto vanishes = [&](Operand each) {
      return join == Join::sum && zero_factor(each.node, kind) != 0;
    };
    const Operand last = operands.back();
    std::erase_if(operands, is_neutral);
    if (operands.empty()) operands.push_back(last);
    if (operands.size() < fewest_to_shorten || std::ranges::all_of(operands, vanishes)) return;
    for (const Operand each : operands) {
      if (vanishes(each) && result_.zero_products++ == 0)
        result_.first_zero = nodes_[zero_factor(each.node, kind)].term;
    }
    std::erase_if(operands, vanishes);
  }

  /// The operands of a whole sum, product or maximum, from left to right.
  std::vector<Operand> spread(NodeId root, Join join) {
    const bool is_float = term_of(root).is_float();
    std::vector<Operand> operands;
    for (std::vector<Operand> open(1, Operand{root}); !open.empty();) {
      const Operand next = open.back();
      const Node& node = nodes_[next.node];
      open.pop_back();
      if (next.node != root && (join_of(node.op) != join || node.has_other_use ||
                                next.is_subtracted || term_of(next.node).is_float() != is_float ||
                                ++spread_operands_ > most_spread_operands)) {
        operands.push_back(next);
        continue;
      }
      open.push_back({node.inputs[1], node.op == Operator::subtract});
      open.push_back({node.inputs[0]});
    }
    drop_neutral(operands, join, term_of(root).kind);
    return operands;
  }

  void choose_operands(NodeId top) {
    nodes_[top].is_shown = true;
    for (NodeId id = top; id > 0; --id) {
      if (!nodes_[id].is_shown) continue;
      if (const auto join = join_of(nodes_[id].op)) {
        for (const Operand each : joins_[id] = spread(id, *join)) nodes_[each.node].is_shown = true;
      } else {
        for (const NodeId input : nodes_[id].inputs) nodes_[input].is_shown = true;
      }
    }
    expressions_.resize(top + 1);
  }

  /// A number has no type of its own, so it is read as its user reads it.
  Expression operand(Operand own, Kind kind) {
    if (nodes_[own.node].op != Operator::number)
      expressions_[own.node] = patterns_.as_operand(std::move(expressions_[own.node]));
    Expression plain = nodes_[own.node].op == Operator::number
                           ? patterns_.leaf(term_of(own.node).text(kind))
                           : expressions_[own.node];
    return own.is_subtracted ? patterns_.around({Pattern::Kind::minus}, {&plain, 1}) : plain;
  }

  Expression called(const std::string& name, std::span<const Expression> arguments) {
    return patterns_.around({.kind = Pattern::Kind::call, .words = {name}}, arguments);
  }
  Expression between(const std::string& sign, std::span<const Expression> sides) {
    return patterns_.around({.kind = Pattern::Kind::infix, .words = {sign}}, sides);
  }

  Expression of_operation(const Node& node, const Term& term) {
    std::vector<Expression> inputs;
    for (const NodeId input : node.inputs) {
      if (input == 0) continue;
      const bool has_own_kind = node.op >= Operator::infix || node.op == Operator::packed;
      inputs.push_back(operand({input}, has_own_kind ? term_of(input).kind : term.kind));
    }
    switch (node.op) {
      case Operator::convert:
      case Operator::part:
        if (node.op == Operator::convert ||
            (term.detail == 0 && !graph_[term.operands[0]].is_float()))
          return called(fmt::format("{}int{}", term.kind == Kind::signed_int ? "" : "u",
                                    term.size == 4 ? "" : fmt::to_string(8 * term.size)),
                        inputs);
        return called(fmt::format("bytes{}to{}", term.detail, term.detail + term.size - 1), inputs);
      case Operator::negate:
        return patterns_.around({Pattern::Kind::minus}, inputs);
      case Operator::because:
        return between("due to", inputs);
      case Operator::packed:
        return called(fmt::format("put_at_byte{}", term.detail), inputs);
      case Operator::divide:
        return term.is_float() ? between("/", inputs)
                               : called("int", std::array{between("/", inputs)});
      case Operator::infix:
        return between(graph_.name_of(term), inputs);
      default:
        if (graph_.name_of(term) == "rcp")
          return between("/", std::array{patterns_.leaf("1"), inputs[0]});
        return called(graph_.name_of(term), inputs);
    }
  }

  void add_expression(NodeId id) {
    const Node& node = nodes_[id];
    const Term& term = term_of(id);
    if (const auto join = join_of(node.op)) {
      const std::vector<Operand> chosen = std::move(joins_.extract(id).mapped());
      std::vector<Expression> operands;
      operands.reserve(chosen.size());
      for (const Operand each : chosen) operands.push_back(operand(each, term.kind));
      expressions_[id] = patterns_.joined(*join, std::move(operands));
    } else if (node.inputs[0] != 0) {
      expressions_[id] = of_operation(node, term);
    } else {
      expressions_[id] =
          patterns_.leaf(term.op == Operator::earlier ? term.text(term.kind) : names_.of(term));
      result_.leaves.push_back(node.term);
    }
  }

  const TermGraph& graph_;
  const Names& names_;
  Patterns& patterns_;
  std::vector<Node> nodes_ = std::vector<Node>(1);
  std::map<NodeId, std::vector<Operand>> joins_;
  std::vector<Expression> expressions_;  ///< by node
  std::uint64_t spread_operands_ = 0;
  Folded result_;
};

}  // namespace

bool changes_value(const TermGraph& graph, const Term& term) {
  const Term& from = graph[term.operands[0]];
  if (term.op == Operator::part)
    return term.detail != 0 || from.is_float() ||
           (term.number(Kind::unsigned_int) != from.number() &&
            term.number(Kind::signed_int) != from.number());
  const auto kind = static_cast<Kind>(term.detail);
  if (term.is_float()) return false;
  return kind >= Kind::floating ||
         (term.size < from.size && term.number(kind) != from.number(kind) &&
          term.number() != from.number());
}

Folded fold(const TermGraph& graph, TermId root, Kind kind, const Names& names, Reach reach,
            Patterns& patterns) {
  return Folder(graph, names, patterns).fold(root, kind, reach);
}

}  // namespace smemlab::formula
