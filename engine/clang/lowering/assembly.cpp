// LLVM Language Reference, "Inline Assembler Expressions".
#include <algorithm>

#include "clang/lowering/arithmetic.h"
#include "clang/lowering/instructions.h"
#include "clang/refusal.h"
#include "support/text.h"

namespace smemlab::clang {
namespace {

/// `$0` and `${0}` stand for the first operand, and `$$` for a dollar.
std::string with_operands(std::string_view text, const std::vector<std::string>& operands,
                          std::uint32_t line) {
  std::string result;
  for (std::size_t at = 0; (at = text.find('$')) != std::string_view::npos;) {
    result += text.substr(0, at);
    text.remove_prefix(at + 1);
    if (text.starts_with('$')) {
      result += '$';
      text.remove_prefix(1);
      continue;
    }
    const bool has_braces = text.starts_with('{');
    const std::size_t end =
        std::min(text.find_first_not_of("0123456789", has_braces ? 1 : 0), text.size());
    const auto index = parse_integer<std::size_t>(text.substr(0, end).substr(has_braces ? 1 : 0));
    if (!index || *index >= operands.size() || (has_braces && !text.substr(end).starts_with('}')))
      refuse("this operand of `asm`", line);
    result += operands[*index];
    text.remove_prefix(end + (has_braces ? 1 : 0));
  }
  return result += text;
}

/// What is wrong with the user's own PTX would otherwise be told by a line of ours.
void check_syntax(const std::string& text, std::uint32_t line) {
  try {
    ptx::parse(
        fmt::format(".version 8.0\n.target sm_75\n.address_size 64\n.func f() {{\n{}\n}}\n", text));
  } catch (const Error&) {
    refuse("this `asm`, whose PTX smemlab can't read,", line);
  }
}

}  // namespace

void add_assembly(Frame& frame, const ir::Instruction& call) {
  Code& code = frame.code;
  std::vector<std::string> operands;
  std::vector<Held> results;
  for (const ir::Leaf& leaf : ir::leaves_of(*call.type))
    results.push_back({operands.emplace_back(code.new_register(*leaf.type))});
  auto input = call.operands.begin();
  const std::string constraints = replace_all(call.constraints, ",", "\n");
  for (const std::string_view constraint : split_lines(constraints)) {
    if (constraint.find('*') != std::string_view::npos)
      refuse("an operand of `asm` in memory", code.line());
    if (constraint.starts_with('=') || constraint.starts_with('~') || input == call.operands.end())
      continue;
    const ir::Value& value = *input++;
    const std::string given = frame.scalar(value);
    if (const auto tied = parse_integer<std::size_t>(constraint)) {
      code.add("mov.{} {}, {}", register_type(*value.type, 'b'), operands.at(*tied), given);
      operands.push_back(operands[*tied]);
    } else if (constraint == "n" || constraint == "i") {
      operands.push_back(given);
    } else {
      const bool widens = constraint == "r" && value.type->bits < 32;
      operands.push_back(resized(code, frame.in_register(given, *value.type), *value.type,
                                 widens ? word_type : *value.type));
    }
  }
  const std::string text = with_operands(*call.assembly, operands, code.line());
  if (code.line() != 0) check_syntax(text, code.line());
  code.add_text(text);
  frame.define(call.result, std::move(results));
}

}  // namespace smemlab::clang
