// PTX Writer's Guide to Interoperability, "Function Calling Sequence".
#include <fmt/ranges.h>

#include <algorithm>
#include <span>

#include "clang/lowering/arithmetic.h"
#include "clang/lowering/instructions.h"
#include "clang/refusal.h"

namespace smemlab::clang {
namespace {

constexpr const char* own_result = "func_retval0";

const ir::Type& passed_type(const ir::Value& value) {
  return value.by_value != nullptr ? *value.by_value : *value.type;
}

/// Only a kernel takes a number of fewer than 32 bits as it is.
bool is_widened(const ir::Type& type) {
  return type.kind == ir::Type::Kind::integer && type.bits < 32;
}

ir::Type widened(const ir::Type& type) { return is_widened(type) ? word_type : type; }

std::string parameter_declaration(const ir::Type& type, std::uint64_t alignment,
                                  std::string_view name) {
  if (!type.is_aggregate()) return fmt::format(".param .b{} {}", 8 * type.size, name);
  return fmt::format(".param .align {} .b8 {}[{}]", std::max(type.alignment, alignment), name,
                     std::max<std::uint64_t>(type.size, 1));
}

std::string parameter_name(const ir::Function& function, const Unit& unit, std::size_t index) {
  return fmt::format("{}_param_{}", unit.symbols.at(function.name), index);
}

void pass_leaves(Frame& frame, const ir::Type& type, std::vector<Held> leaves,
                 const std::string& name) {
  if (is_widened(type)) {
    leaves = {{resized(frame.code, frame.in_register(leaves.at(0).base, type), type, word_type)}};
  }
  store_leaves(frame, widened(type), leaves, {name}, ".param");
}

struct Argument {
  const ir::Type* type = nullptr;
  std::uint64_t alignment = 1;
  std::vector<Held> leaves;
};

/// All is computed beforehand, so that only `st.param` stands between the brace and the call.
Argument argument_of(Frame& frame, const ir::Value& value) {
  if (value.by_value != nullptr)
    return {value.by_value, value.alignment,
            load_leaves(frame, *value.by_value, frame.address(value))};
  Argument argument{value.type, 1, frame.leaves(value)};
  for (Held& leaf : argument.leaves) leaf = {frame.scalar(leaf)};
  return argument;
}

/// `vprintf` takes the address of its values, each of which is aligned to its size.
Argument packed(Frame& frame, std::span<const ir::Value> values) {
  if (values.empty()) return {&long_type, 1, {{"0"}}};
  const Held start = frame.allocate(8 * values.size(), 8);
  std::uint64_t offset = 0;
  for (const ir::Value& value : values) {
    if (passed_type(value).is_aggregate())
      refuse("a structure as an argument of `printf`", frame.code.line());
    const std::vector<Held> leaves = frame.leaves(value);
    offset += offset % value.type->size;
    store_leaves(frame, *value.type, leaves, start.plus(offset));
    offset += value.type->size;
  }
  return {&long_type, 1, {{frame.scalar(start)}}};
}

void add_intrinsic(Frame& frame, const ir::Instruction& call) {
  const std::string& name = call.operands[0].name;
  if (name.starts_with("llvm.memcpy.")) {
    add_copy(frame, call);
  } else if (name.starts_with("llvm.memset.")) {
    add_fill(frame, call);
  } else if (name == "llvm.nvvm.barrier.cta.sync.aligned.all") {
    frame.code.add("bar.sync {}", frame.scalar(call.operands.at(1)));
  } else if (name == "llvm.trap") {
    frame.code.add("trap");
  } else if (name != "llvm.assume") {
    refuse(fmt::format("the intrinsic `{}`", name), frame.code.line());
  }
}

void add_invocation(Frame& frame, const ir::Instruction& call, const std::string& callee,
                    const std::vector<Argument>& arguments) {
  Code& code = frame.code;
  code.add_text("{");
  std::vector<std::string> names;
  std::vector<std::string> prototype;
  for (const auto& [type, alignment, leaves] : arguments) {
    names.push_back(fmt::format("param{}", names.size()));
    prototype.push_back(parameter_declaration(widened(*type), alignment, "_"));
    code.add("{}", parameter_declaration(widened(*type), alignment, names.back()));
    pass_leaves(frame, *type, leaves, names.back());
  }
  const bool returns = call.type->kind != ir::Type::Kind::none;
  if (returns) code.add("{}", parameter_declaration(widened(*call.type), 1, "retval0"));
  std::string through;
  if (is_register(callee)) {
    const std::string label = code.new_label();
    code.add("{}: .callprototype ({}) _ ({})", label,
             returns ? parameter_declaration(widened(*call.type), 1, "_") : "",
             fmt::join(prototype, ", "));
    through = ", " + label;
  }
  code.add("call {}{}, ({}){}", returns ? "(retval0), " : "", callee, fmt::join(names, ", "),
           through);
  if (returns) frame.define(call.result, load_leaves(frame, *call.type, {"retval0"}, ".param"));
  code.add_text("}");
}

}  // namespace

std::string signature_of(const ir::Function& function, const Unit& unit) {
  std::vector<std::string> parameters;
  const auto add = [&](const ir::Type& type, std::uint64_t alignment) {
    parameters.push_back(parameter_declaration(function.is_kernel ? type : widened(type), alignment,
                                               parameter_name(function, unit, parameters.size())));
  };
  for (const ir::Value& parameter : function.parameters)
    add(passed_type(parameter), parameter.alignment);
  if (function.is_variadic) add(long_type, 1);
  const std::string result =
      function.result->kind == ir::Type::Kind::none
          ? ""
          : fmt::format("({}) ", parameter_declaration(widened(*function.result), 1, own_result));
  return fmt::format("{} {}{}({})", function.is_kernel ? ".visible .entry" : ".func", result,
                     unit.symbols.at(function.name), fmt::join(parameters, ", "));
}

void receive_parameters(Frame& frame, const ir::Function& function) {
  for (std::size_t index = 0; index < function.parameters.size(); ++index) {
    const ir::Value& parameter = function.parameters[index];
    const ir::Type& type = passed_type(parameter);
    std::vector<Held> leaves =
        load_leaves(frame, type, {parameter_name(function, frame.unit, index)}, ".param");
    if (parameter.by_value != nullptr) {
      Held copy = frame.allocate(type.size, std::max(parameter.alignment, type.alignment));
      copy.pointee = &type;
      store_leaves(frame, type, leaves, copy);
      leaves = {copy};
    }
    frame.define(parameter.name, std::move(leaves));
  }
}

void add_call(Frame& frame, const ir::Instruction& call) {
  const ir::Value& callee = call.operands.at(0);
  const bool is_direct = callee.kind == ir::Value::Kind::global;
  if (is_direct && callee.name.starts_with("llvm.")) {
    add_intrinsic(frame, call);
    return;
  }
  const ir::Function* function = is_direct ? frame.unit.module.function(callee.name) : nullptr;
  const bool is_variadic = function != nullptr && function->is_variadic;
  if (is_variadic && callee.name != "printf")
    refuse("a function with `...` for its parameters", frame.code.line());
  const std::span values = std::span(call.operands).subspan(1);
  std::vector<Argument> arguments;
  for (const ir::Value& value : is_variadic ? values.first(1) : values)
    arguments.push_back(argument_of(frame, value));
  if (is_variadic) arguments.push_back(packed(frame, values.subspan(1)));
  add_invocation(frame, call,
                 is_direct && frame.unit.symbols.contains(callee.name)
                     ? frame.unit.symbols.at(callee.name)
                     : frame.in_register(frame.scalar(callee), long_type),
                 arguments);
}

void add_return(Frame& frame, const ir::Instruction& instruction) {
  for (const ir::Value& value : instruction.operands)
    pass_leaves(frame, *value.type, frame.leaves(value), own_result);
  frame.code.add("ret");
}

}  // namespace smemlab::clang
