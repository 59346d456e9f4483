#include "ptx/passes/written_pointers.h"

#include <algorithm>
#include <span>
#include <utility>

#include "ptx/instructions.h"
#include "ptx/passes/flow.h"

namespace smemlab::ptx {
namespace {

using Pointers = WrittenPointers::Pointers;

bool is_wide(const Instruction& instruction) {
  return !instruction.modifiers.empty() && type_size(instruction.modifiers.back()) == 8;
}

bool stays_on_chip(const Instruction& instruction) {
  return instruction.has("local") || instruction.has("param") ||
         (std::ranges::any_of(instruction.modifiers, is_shared_space));
}

/// Follows the addresses of one function back to its parameters.
class PointerTracer {
 public:
  explicit PointerTracer(const Function& function)
      : function_(function), writers_(find_writers(function)) {
    for (std::size_t at = 0; at < function.body.size(); ++at) {
      const Instruction& each = function.body[at];
      if (each.operands.empty()) continue;
      const bool has_results = each.opcode == "call" && call_target(each) != 0;
      if (has_results || (each.opcode == "st" && each.has("param")))
        for_each_name(each.operands[0],
                      [&](const std::string& name) { writers_[name].push_back(at); });
    }
  }

  /// Returns false if the address may come from anything but parameters and variables.
  bool add(const std::string& address) {
    constexpr std::size_t most_names = 256;
    has_source_ = false;
    std::set<std::string_view> seen;
    for (waiting_ = {address}; !waiting_.empty();) {
      const std::string_view name = waiting_.back();
      waiting_.pop_back();
      if (!seen.insert(name).second) continue;
      if (seen.size() > most_names || !follow(name)) return false;
    }
    return has_source_;
  }

  Pointers take() { return std::move(found_); }

 private:
  [[nodiscard]] std::optional<std::uint32_t> parameter_named(std::string_view name) const {
    const auto found = std::ranges::find(function_.parameters, name, &Variable::name);
    if (found == function_.parameters.end()) return std::nullopt;
    return found - function_.parameters.begin();
  }

  bool follow(std::string_view name) {
    const auto writers = writers_.find(name);
    if (writers != writers_.end()) {
      return std::ranges::all_of(writers->second,
                                 [&](std::size_t at) { return follow(function_.body[at]); });
    }
    if (const auto index = parameter_named(name))
      return function_.parameters[*index].space != Space::reg;
    has_source_ |= !name.starts_with('%');  // a variable, and no special register
    return true;
  }

  bool follow(const Instruction& writer) {
    const std::string& opcode = writer.opcode;
    if (opcode == "call" || writer.operands.size() < 2) return false;
    if (opcode == "cvta" && stays_on_chip(writer)) return has_source_ = true;
    // An index of 32 bits stays near its pointer. A wider one may be the distance to another.
    const bool adds_narrow_product = opcode == "mad" && writer.has("wide");
    if (!is_wide(writer) && !adds_narrow_product) return true;
    if (opcode == "ld") return follow_load(writer);
    if (!is_one_of(opcode, {"mov", "cvta", "cvt", "st", "selp", "add", "sub", "neg", "mul", "mad",
                            "div", "rem", "min", "max", "shl", "shr", "and", "or"}))
      return false;
    const std::size_t end = writer.operands.size() - (opcode == "selp" ? 1 : 0);
    for (std::size_t at = adds_narrow_product ? 3 : 1; at < end; ++at) {
      const Operand& operand = writer.operands[at];
      if (operand.kind == Operand::Kind::vector && opcode == "mov") return false;
      for_each_name(operand, [&](const std::string& name) { waiting_.emplace_back(name); });
    }
    return true;
  }

  bool follow_load(const Instruction& load) {
    const Operand& from = load.operands[1];
    const auto index = parameter_named(from.name);
    if (!load.has("param") || !index || writers_.contains(from.name) || from.value < 0 ||
        std::cmp_greater(from.value + access_width(load), function_.parameters[*index].size()))
      return false;
    for (unsigned byte = 0; byte < access_width(load); byte += 8)
      found_.insert({*index, static_cast<std::uint32_t>(from.value + byte)});
    return has_source_ = true;
  }

  const Function& function_;
  Writers writers_;
  Pointers found_;
  // Of the address in hand.
  std::vector<std::string_view> waiting_;
  bool has_source_ = false;
};

}  // namespace

const std::optional<Pointers>& WrittenPointers::of(const Function& function) {
  // A recursive call finds it empty.
  const auto [entry, is_new] = known_.try_emplace(&function);
  if (is_new) entry->second = find(function);
  return entry->second;
}

std::optional<Pointers> WrittenPointers::find(const Function& function) {
  if (!function.defined) {
    if (is_one_of(function.name, {"vprintf", "__assertfail", "malloc", "free"})) return Pointers();
    return std::nullopt;
  }
  PointerTracer tracer(function);
  const auto add_call = [&](const Instruction& call) {
    const std::span operands = std::span(call.operands).subspan(call_target(call));
    const Function* callee = operands.empty() ? nullptr : module_.function(operands[0].name);
    if (callee == nullptr || !of(*callee)) return false;
    return std::ranges::all_of(*of(*callee), [&](const auto& pointer) {
      return operands.size() > 1 && pointer.parameter < operands[1].parts.size() &&
             tracer.add(operands[1].parts[pointer.parameter].name);
    });
  };
  for (const Instruction& each : function.body) {
    if (each.opcode == "call" && !add_call(each)) return std::nullopt;
    if (is_one_of(each.opcode, {"ld", "ldu", "prefetch"}) || each.has("load") ||
        stays_on_chip(each))
      continue;
    for (const Operand& operand : each.operands) {
      if (operand.kind == Operand::Kind::address && !tracer.add(operand.name)) return std::nullopt;
    }
  }
  return tracer.take();
}

}  // namespace smemlab::ptx
