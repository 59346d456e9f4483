#include "clang/lowering/function.h"

#include <algorithm>
#include <array>

#include "clang/lowering/arithmetic.h"
#include "clang/lowering/instructions.h"
#include "clang/lowering/promotion.h"
#include "clang/refusal.h"

namespace smemlab::clang {
namespace {

/// The index of a member's first leaf.
std::size_t first_leaf(const ir::Type* type, const std::vector<std::uint64_t>& path) {
  std::size_t first = 0;
  for (const std::uint64_t index : path) {
    const bool is_array = type->kind == ir::Type::Kind::array;
    for (std::uint64_t before = 0; before < index; ++before)
      first += ir::leaves_of(*type->parts[is_array ? 0 : before]).size();
    type = type->parts[is_array ? 0 : index];
  }
  return first;
}

class FunctionLowering {
 public:
  FunctionLowering(const ir::Function& function, const Unit& unit, std::size_t number)
      : function_(function), unit_(unit), frame_(unit, function, number), code_(frame_.code) {
    for (const auto& [name, is_steady] : register_variables(function))
      frame_.variables[name].is_steady = is_steady;
    for (const ir::Block& block : function.blocks)
      targets_[block.label] = {&block, code_.new_label()};
  }

  LoweredFunction run() {
    const std::string start = code_.new_label();
    const ptx::Position declared = unit_.places.of(function_.subprogram);
    frame_.map.subprogram = function_.subprogram;
    frame_.map.runs.push_back({function_.subprogram, start});
    code_.move_to(declared);
    receive_parameters(frame_, function_);
    for (const ir::Block& block : function_.blocks) {
      block_ = &block;
      code_.place(targets_.at(block.label).label);
      for (auto& [name, variable] : frame_.variables) variable.copy.clear();
      for (const ir::Instruction& instruction : block.instructions) {
        locate(instruction);
        add(instruction);
      }
    }
    start_run("");
    const std::string first_line =
        declared.line == 0 ? "" : fmt::format("\t.loc {} {} 0\n", declared.file, declared.line);
    return {fmt::format("{}\n{}{{\n{}{}{}{}:\n{}{}}}\n", signature_of(function_, unit_), bounds(),
                        frame_.stack_declarations(), code_.declarations(), first_line, start,
                        frame_.stack_setup(), code_.text()),
            std::move(frame_.map)};
  }

 private:
  /// What `__launch_bounds__` asks for.
  [[nodiscard]] std::string bounds() const {
    const auto group = unit_.module.attributes.find(function_.attributes);
    if (group == unit_.module.attributes.end()) return "";
    std::string directives;
    for (const auto& [name, value] : group->second) {
      if (name == "nvvm.maxntid") directives += fmt::format(".maxntid {}, 1, 1\n", value);
      if (name == "nvvm.minctasm") directives += fmt::format(".minnctapersm {}\n", value);
    }
    return directives;
  }

  void start_run(const std::string& scope) {
    frame_.map.runs.push_back({scope, code_.new_label()});
    code_.place(frame_.map.runs.back().label);
  }

  void locate(const ir::Instruction& instruction) {
    const ptx::Position position = unit_.places.of(instruction.location);
    if (position.line == 0) return;
    // An operator may stand on an earlier line than its last operand. nvcc doesn't go back for it.
    if (!is_operator(instruction) || position.line > code_.line()) code_.move_to(position);
    const std::string& scope = unit_.module.node(instruction.location).text("scope");
    if (scope != frame_.map.runs.back().scope) start_run(scope);
  }

  void add(const ir::Instruction& instruction) {
    using Adder = void (*)(Frame&, const ir::Instruction&);
    static const std::map<std::string_view, Adder> adders{
        {"alloca", add_allocation}, {"getelementptr", add_element_address},
        {"load", add_load},         {"store", add_store},
        {"call", add_call},         {"ret", add_return}};
    const std::string& opcode = instruction.opcode;
    if (instruction.assembly) {
      add_assembly(frame_, instruction);
    } else if (const auto adder = adders.find(opcode); adder != adders.end()) {
      adder->second(frame_, instruction);
    } else if (opcode == "#dbg_declare") {
      declare(instruction);
    } else if (opcode == "br" || opcode == "switch") {
      add_branch(instruction);
    } else if (opcode == "phi") {
      define(instruction,
             code_.compute(*instruction.type, move_of(instruction), {carrier(instruction)}));
    } else if (opcode == "select") {
      add_choice(instruction);
    } else if (opcode == "extractvalue" || opcode == "insertvalue") {
      add_member_access(instruction);
    } else if (opcode == "unreachable") {
      code_.add("trap");
    } else if (opcode != "#dbg_label") {
      std::vector<std::string> operands;
      operands.reserve(instruction.operands.size());
      for (const ir::Value& operand : instruction.operands)
        operands.push_back(frame_.scalar(operand));
      const auto result = add_arithmetic(code_, instruction, operands);
      if (!result) refuse(fmt::format("the instruction `{}`", opcode), code_.line());
      define(instruction, *result);
    }
  }

  void define(const ir::Instruction& instruction, const std::string& scalar) {
    frame_.define(instruction.result, {{scalar}});
  }

  static std::string move_of(const ir::Instruction& instruction) {
    return "mov." + register_type(*instruction.type, 'b');
  }

  void declare(const ir::Instruction& declaration) {
    auto& bindings =
        frame_.map.locals.emplace_back(FunctionMap::Local{declaration.variable}).bindings;
    const ir::Value& place = declaration.operands.at(0);
    if (const RegisterVariable* variable = frame_.variable_at(place)) {
      bindings.push_back({.storage = variable->home});
    } else if (const Held address = frame_.address(place); address.is_on_stack()) {
      frame_.slots[address.variable_start].is_declared = true;
      bindings.push_back({"", frame_.stack_name(), static_cast<std::uint32_t>(address.offset)});
    }
  }

  /// nvcc's debug build branches for each `?:`, so the condition is no source of the value. To the
  /// simulator a guard is a branch.
  void add_choice(const ir::Instruction& choice) {
    const std::string condition =
        frame_.in_register(frame_.scalar(choice.operands.at(0)), flag_type);
    const std::string chosen = frame_.scalar(choice.operands.at(1));
    const std::string result =
        code_.compute(*choice.type, move_of(choice), {frame_.scalar(choice.operands.at(2))});
    code_.add("@{} {} {}, {}", condition, move_of(choice), result, chosen);
    define(choice, result);
  }

  void add_member_access(const ir::Instruction& access) {
    std::vector<Held> leaves = frame_.leaves(access.operands.at(0));
    const auto first = leaves.begin() + static_cast<std::ptrdiff_t>(
                                            first_leaf(access.operands[0].type, access.path));
    if (access.opcode == "extractvalue") {
      frame_.define(access.result, {first, first + std::ssize(ir::leaves_of(*access.type))});
      return;
    }
    std::ranges::copy(frame_.leaves(access.operands.at(1)), first);
    frame_.define(access.result, std::move(leaves));
  }

  /// The register in which the blocks before a `phi` leave its value.
  const std::string& carrier(const ir::Instruction& phi) {
    std::string& name = carriers_[phi.result];
    if (name.empty()) name = code_.new_register(*phi.type);
    return name;
  }

  void feed_phis(const ir::Block& next) {
    for (const ir::Instruction& phi : next.instructions) {
      if (phi.opcode != "phi") break;
      const auto way = std::ranges::find(phi.labels, block_->label) - phi.labels.begin();
      const std::string value = frame_.scalar(phi.operands.at(way));
      code_.add("{} {}, {}", move_of(phi), carrier(phi), value);
    }
  }

  /// Both ways get a jump, as from nvcc: `ptx::mark_bypasses` tells a loop's test from a `break` by
  /// that.
  void add_branch(const ir::Instruction& branch) {
    for (const std::string& label : branch.labels) feed_phis(*targets_.at(label).block);
    const auto way = [&](std::size_t index) { return targets_.at(branch.labels.at(index)); };
    std::size_t last = 0;
    if (branch.opcode == "switch") {
      const ir::Value& tested = branch.operands.at(0);
      const ir::Instruction test{
          .opcode = "icmp", .type = &flag_type, .operands = {tested}, .predicate = "eq"};
      for (std::size_t index = 1; index < branch.operands.size(); ++index) {
        const std::array operands{frame_.scalar(tested), frame_.scalar(branch.operands[index])};
        code_.add("@{} bra {}", *add_arithmetic(code_, test, operands), way(index).label);
      }
    } else if (!branch.operands.empty()) {
      last = way(0).block == block_ + 1 ? 0 : 1;
      code_.add("@{}{} bra {}", last == 0 ? "!" : "",
                frame_.in_register(frame_.scalar(branch.operands[0]), flag_type),
                way(1 - last).label);
    }
    code_.add("bra.uni {}", way(last).label);
  }

  struct Target {
    const ir::Block* block = nullptr;
    std::string label;
  };

  const ir::Function& function_;
  const Unit& unit_;
  Frame frame_;
  Code& code_;
  std::map<std::string, Target> targets_;
  std::map<std::string, std::string> carriers_;
  const ir::Block* block_ = nullptr;  ///< in hand
};

}  // namespace

LoweredFunction lower_function(const ir::Function& function, const Unit& unit, std::size_t number) {
  return FunctionLowering(function, unit, number).run();
}

}  // namespace smemlab::clang
