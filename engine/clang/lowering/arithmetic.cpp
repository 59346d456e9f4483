#include "clang/lowering/arithmetic.h"

#include <map>

#include "ptx/instructions.h"

namespace smemlab::clang {
namespace {

struct Operation {
  std::string_view opcode;
  char kind = 'f';
  bool reads_sign = false;  ///< so the upper half of a byte's register matters
};

const std::map<std::string_view, Operation> operations{{"add", {"add", 's'}},
                                                       {"sub", {"sub", 's'}},
                                                       {"mul", {"mul.lo", 's'}},
                                                       {"sdiv", {"div", 's', true}},
                                                       {"udiv", {"div", 'u', true}},
                                                       {"srem", {"rem", 's', true}},
                                                       {"urem", {"rem", 'u', true}},
                                                       {"shl", {"shl", 'b'}},
                                                       {"ashr", {"shr", 's', true}},
                                                       {"lshr", {"shr", 'u', true}},
                                                       {"and", {"and", 'b'}},
                                                       {"or", {"or", 'b'}},
                                                       {"xor", {"xor", 'b'}},
                                                       {"fadd", {"add"}},
                                                       {"fsub", {"sub"}},
                                                       {"fmul", {"mul"}},
                                                       {"fdiv", {"div.rn"}}};

/// With all of its register's bits valid.
std::string filled(Code& code, const std::string& value, const ir::Type& type, char kind) {
  return type.bits > 8 ? value : resized(code, value, type, short_type, kind == 's');
}

std::string operate(Code& code, const Operation& operation, const ir::Type& type, std::string a,
                    std::string b) {
  if (operation.opcode == "xor" && b == (type.is_flag() ? "1" : "-1"))
    return code.compute(type, "not." + register_type(type, 'b'), {a});
  if (operation.opcode == "div.rn" && a == (type.bits == 32 ? "0f3F800000" : "0d3FF0000000000000"))
    return code.compute(type, "rcp.rn." + register_type(type, 'f'), {b});
  if (operation.reads_sign) a = filled(code, a, type, operation.kind);
  if (operation.opcode.starts_with("sh")) {
    if (is_register(b)) b = resized(code, b, type, word_type);
  } else if (operation.reads_sign) {
    b = filled(code, b, type, operation.kind);
  }
  return code.compute(
      type, fmt::format("{}.{}", operation.opcode, register_type(type, operation.kind)), {a, b});
}

std::string compare(Code& code, std::string test, const ir::Type& type, std::string a,
                    std::string b) {
  char kind = 's';
  if (test == "ord" || test == "uno") {
    test = test == "ord" ? "num" : "nan";
  } else if (type.kind == ir::Type::Kind::floating) {
    test = test.substr(1) + (test[0] == 'u' ? "u" : "");
  } else {
    if (test.size() == 3) kind = test[0];
    test.erase(0, test.size() - 2);
    a = filled(code, a, type, kind);
    b = filled(code, b, type, kind);
  }
  const std::string compared = register_type(type.is_flag() ? short_type : type, kind);
  return code.compute(flag_type, fmt::format("setp.{}.{}", test, compared), {a, b});
}

std::optional<std::string> convert(Code& code, std::string_view opcode, const std::string& value,
                                   const ir::Type& from, const ir::Type& to) {
  const auto cvt = [&](std::string_view rounding, const ir::Type& result, const ir::Type& source,
                       char kind, const std::string& operand) {
    return code.compute(
        result,
        fmt::format("cvt{}.{}.{}", rounding, memory_type(result, kind), memory_type(source, kind)),
        {operand});
  };
  if (ptx::is_one_of(opcode, {"trunc", "zext", "sext", "ptrtoint", "inttoptr", "addrspacecast"}))
    return resized(code, value, from, to, opcode == "sext");
  if (opcode == "bitcast") return code.compute(to, fmt::format("mov.b{}", to.bits), {value});
  if (opcode == "fpext") return cvt("", to, from, 'f', value);
  if (opcode == "fptrunc") return cvt(".rn", to, from, 'f', value);
  if (opcode == "sitofp" || opcode == "uitofp") {
    const ir::Type& whole = from.bits < 32 ? word_type : from;
    return cvt(".rn", to, whole, opcode[0], resized(code, value, from, whole, opcode[0] == 's'));
  }
  if (opcode == "fptosi" || opcode == "fptoui") {
    const ir::Type& whole = to.bits < 32 ? word_type : to;
    return resized(code, cvt(".rzi", whole, from, opcode[4], value), whole, to);
  }
  return std::nullopt;
}

}  // namespace

std::string resized(Code& code, const std::string& value, const ir::Type& from, const ir::Type& to,
                    bool is_signed) {
  if (from.bits == to.bits) return value;
  if (from.is_flag()) {
    return code.compute(to, "selp." + register_type(to, 'u'), {is_signed ? "-1" : "1", "0", value});
  }
  if (to.is_flag()) {
    const std::string lowest = code.compute(from, "and." + register_type(from, 'b'), {value, "1"});
    return code.compute(to, "setp.ne." + register_type(from, 's'), {lowest, "0"});
  }
  if (from.bits == 16 && to.bits == 8) return value;
  const char kind = is_signed ? 's' : 'u';
  return code.compute(
      to, fmt::format("cvt.{}.{}", register_type(to, kind), memory_type(from, kind)), {value});
}

bool is_operator(const ir::Instruction& instruction) {
  return !instruction.predicate.empty() || operations.contains(instruction.opcode);
}

std::optional<std::string> add_arithmetic(Code& code, const ir::Instruction& instruction,
                                          std::span<const std::string> operands) {
  if (operands.empty()) return std::nullopt;
  const ir::Type& type = *instruction.type;
  const ir::Type& first = *instruction.operands[0].type;
  if (instruction.opcode == "fneg")
    return code.compute(type, "neg." + register_type(type, 'f'), {operands[0]});
  if (operands.size() == 1) return convert(code, instruction.opcode, operands[0], first, type);
  if (!instruction.predicate.empty())
    return compare(code, instruction.predicate, first, operands[0], operands[1]);
  const auto operation = operations.find(instruction.opcode);
  if (operation == operations.end()) return std::nullopt;
  return operate(code, operation->second, type, operands[0], operands[1]);
}

}  // namespace smemlab::clang
