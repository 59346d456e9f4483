#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "ptx/module.h"

namespace smemlab::ptx {

Operand named(std::string name);
Operand number(std::uint64_t value);
Operand memory_at(std::string name, std::int64_t offset = 0);

struct Guard {
  std::string predicate;
  bool negated = false;
};

/// Appends instructions to a function, and declares the registers and labels that they need.
class BodyWriter {
 public:
  /// `function` is to become a changed `original`. `prefix` sets this writer's names apart.
  BodyWriter(Function& function, const Function& original, std::string_view prefix)
      : function_(function), original_(original), prefix_(prefix) {}

  /// Appends `instruction` without what `link` noted on it.
  void add(const Instruction& instruction);
  /// `mnemonic` is an opcode with its modifiers: "add.s64".
  Instruction& add(std::string_view mnemonic, std::vector<Operand> operands, Guard guard = {});
  /// Appends an instruction whose first operand is a new register of `type`, and returns that.
  Operand compute(std::string_view type, std::string_view mnemonic, std::vector<Operand> inputs);

  Operand new_register(std::string_view type);
  std::string new_parameter(Variable like);
  std::string new_label();
  void place(const std::string& label) { function_.labels[label] = function_.body.size(); }

  /// The original's register, variable or parameter of that name, or null.
  [[nodiscard]] const Variable* variable(std::string_view name) const;
  /// The bytes in one of the original's registers; 0 for any other name.
  [[nodiscard]] unsigned register_size(std::string_view name) const;

 private:
  Function& function_;
  const Function& original_;
  std::string_view prefix_;
  unsigned next_name_ = 0;
};

}  // namespace smemlab::ptx
