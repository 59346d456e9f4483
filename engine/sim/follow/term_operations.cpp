#include "sim/follow/term_operations.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "ptx/instructions.h"

namespace smemlab::sim {
namespace {

using formula::Operator;

struct Meaning {
  Operator op;
  unsigned operands;
  std::string_view name;
};

const std::map<std::string_view, Meaning> meanings{
    {"add", {Operator::add, 2}},          {"sub", {Operator::subtract, 2}},
    {"mul", {Operator::multiply, 2}},     {"mul24", {Operator::multiply, 2}},
    {"div", {Operator::divide, 2}},       {"fma", {Operator::fused, 3}},
    {"mad", {Operator::fused, 3}},        {"min", {Operator::min, 2}},
    {"max", {Operator::max, 2}},          {"neg", {Operator::negate, 1}},
    {"rem", {Operator::infix, 2, "%"}},   {"and", {Operator::infix, 2, "&"}},
    {"or", {Operator::infix, 2, "|"}},    {"xor", {Operator::infix, 2, "xor"}},
    {"shl", {Operator::infix, 2, "<<"}},  {"shr", {Operator::infix, 2, ">>"}},
    {"ex2", {Operator::call, 1, "exp2"}}, {"lg2", {Operator::call, 1, "log2"}},
    {"eq", {Operator::infix, 2, "=="}},   {"ne", {Operator::infix, 2, "!="}},
    {"neu", {Operator::infix, 2, "!="}},  {"lt", {Operator::infix, 2, "<"}},
    {"lo", {Operator::infix, 2, "<"}},    {"le", {Operator::infix, 2, "<="}},
    {"ls", {Operator::infix, 2, "<="}},   {"gt", {Operator::infix, 2, ">"}},
    {"hi", {Operator::infix, 2, ">"}},    {"ge", {Operator::infix, 2, ">="}},
    {"hs", {Operator::infix, 2, ">="}},
};

/// A formula names these, and doesn't show how the toolkit works them out. Each may end in `f` and
/// start with `__`.
constexpr std::array maths_functions{
    "acos", "acosh",   "asin",  "asinh",     "atan",  "atan2",  "atanh", "cbrt",      "ceil",
    "cos",  "cosh",    "cospi", "erf",       "erfc",  "exp",    "exp10", "exp2",      "expm1",
    "fabs", "fdim",    "floor", "fmod",      "hypot", "lgamma", "log",   "log10",     "log1p",
    "log2", "normcdf", "pow",   "remainder", "rint",  "round",  "rsqrt", "saturate",  "sin",
    "sinh", "sinpi",   "sqrt",  "tan",       "tanh",  "tgamma", "trunc", "nearbyint", "copysign"};

constexpr std::array half_functions{"hcos",  "hexp",   "hexp10", "hexp2", "hlog", "hlog10",
                                    "hlog2", "hrsqrt", "hsin",   "hsqrt", "htanh"};

formula::Term typed(Type type) {
  if (type.is_pair()) type = type.half();
  return {.kind = kind_of(type), .size = static_cast<std::uint8_t>(std::max(type.bytes(), 1U))};
}

formula::Term named(formula::Term term, std::string_view word, unsigned operands,
                    formula::TermGraph& graph) {
  const auto known = meanings.find(word);
  const bool fits = known != meanings.end() && known->second.operands == operands;
  term.op = fits ? known->second.op : Operator::call;
  if (term.op >= Operator::infix) term.detail = graph.add_name(fits ? known->second.name : word);
  return term;
}

}  // namespace

formula::Kind kind_of(Type type) {
  if (type.is_float()) return type.is_brain ? formula::Kind::brain_float : formula::Kind::floating;
  return type.is_signed() ? formula::Kind::signed_int : formula::Kind::unsigned_int;
}

formula::Term operation_of(const Op& op, unsigned operands, formula::TermGraph& graph) {
  const ptx::Instruction& source = *op.source;
  formula::Term term = typed(op.slots[0].type);
  // The decoder also converts, where an instruction's operand has another width.
  const bool resizes = op.slots[0].type.is_integer() && op.slots[1].type.is_integer() &&
                       op.slots[0].width != op.slots[1].width &&
                       !ptx::is_one_of(source.opcode, {"popc", "clz"});
  const bool rounds =
      op.slots[0].type.is_float() && op.slots[1].type.is_float() && op.mode.variant != 0;
  if (operands == 1 && source.opcode == "cvt" && rounds)
    return named(
        term,
        std::array{"rint", "trunc", "floor", "ceil"}.at(static_cast<std::size_t>(op.mode.rounding)),
        1, graph);
  if (operands == 1 && source.opcode == "cvt" && op.mode.variant != 0 &&
      op.mode.rounding != Rounding::zero)
    return named(
        term,
        std::array{"rint", "", "floor", "ceil"}.at(static_cast<std::size_t>(op.mode.rounding)), 1,
        graph);
  if (source.opcode == "setp" && operands == 2)
    return named(term, source.modifiers.front(), 2, graph);
  for (const char* special : {"sat", "relu", "hi", "cc"}) {
    if (source.has(special))
      return named(term, fmt::format("{}_{}", source.opcode, special), operands, graph);
  }
  if (operands == 1 && (source.opcode == "cvt" || resizes)) {
    term.op = Operator::convert;
    term.detail = static_cast<std::uint32_t>(kind_of(op.slots[1].type));
    return term;
  }
  return named(term, source.opcode == "setp" ? "not" : source.opcode, operands, graph);
}

formula::Term update_of(const Op& op, formula::TermGraph& graph) {
  const auto word = std::ranges::find_if(op.source->modifiers, [](const std::string& each) {
    return ptx::is_one_of(each, {"add", "min", "max", "and", "or", "xor", "inc", "dec"});
  });
  formula::Term term =
      named(typed(op.mode.type), word == op.source->modifiers.end() ? "swap" : *word, 2, graph);
  // PTX adds an `int` as an unsigned one.
  if (term.op == Operator::add && !term.is_float()) term.kind = formula::Kind::signed_int;
  return term;
}

std::optional<formula::Term> function_of(const Routine& routine, formula::TermGraph& graph) {
  for (const std::string_view own : half_functions) {
    // Mangled, within a namespace of the toolkit's.
    if (!routine.name.ends_with("6__half") ||
        !routine.name.ends_with(fmt::format("{}{}E6__half", own.size(), own)))
      continue;
    formula::Term term = typed(f16);
    term.op = Operator::call;
    term.detail = graph.add_name(own);
    return term;
  }
  std::string_view name = routine.name;
  if (name.starts_with("_Z") || routine.results.size() != 1) return std::nullopt;
  if (name.starts_with("__")) name.remove_prefix(2);
  const bool is_double = routine.results[0].width == Width::wide;
  if (!is_double && !name.ends_with('f')) return std::nullopt;
  name.remove_suffix(is_double ? 0 : 1);
  if (std::ranges::count(maths_functions, name) == 0) return std::nullopt;
  formula::Term term = typed(is_double ? f64 : f32);
  term.op = Operator::call;
  term.detail = graph.add_name(routine.name);
  return term;
}

}  // namespace smemlab::sim
