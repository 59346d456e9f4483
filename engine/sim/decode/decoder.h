#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "sim/decode/registers.h"
#include "sim/kernel_code.h"

namespace smemlab::sim {

/// What the families of instructions use to turn one instruction into ops. Whatever is asked for
/// and not there throws `Unsupported`, as does a modifier that nobody takes.
class Decoder {
 public:
  Decoder(const ptx::Function& function, const Dataflow& dataflow, KernelCode& code,
          Routine& routine);

  [[nodiscard]] const ptx::Function& function() const { return function_; }
  [[nodiscard]] const ptx::Instruction& instruction() const { return *instruction_; }
  [[nodiscard]] KernelCode& code() const { return code_; }
  [[nodiscard]] Routine& routine() const { return routine_; }
  [[nodiscard]] Registers& registers() { return registers_; }
  [[nodiscard]] Fate fate() const { return dataflow_.fate(*instruction_); }

  void begin(const ptx::Instruction& instruction);
  void end();

  // Modifiers.
  bool take(std::string_view modifier);
  /// The index of the one that is there.
  std::optional<std::uint8_t> take_any(std::initializer_list<std::string_view> modifiers);
  std::uint8_t take_one(std::initializer_list<std::string_view> modifiers);
  Type take_type();
  /// The last type among the modifiers, which stays there.
  [[nodiscard]] std::optional<Type> last_type() const;

  // Operands.
  [[nodiscard]] std::size_t operand_count() const { return instruction_->operands.size(); }
  [[nodiscard]] const ptx::Operand& operand(std::size_t index) const;
  /// A slot of `type`'s width that holds the operand, whatever kind it is.
  Slot read(const ptx::Operand& operand, Type type);
  Slot read(std::size_t index, Type type) { return read(operand(index), type); }
  /// A slot of `type`'s width whose value reaches the operand when the instruction ends.
  Slot write(const ptx::Operand& operand, Type type);
  Slot write(std::size_t index, Type type) { return write(operand(index), type); }
  /// Gives the operand the value of `source`, without an op if possible.
  void copy(const ptx::Operand& operand, Slot source);

  /// Where a `.local` variable, or a parameter whose address is taken, lies in the frame's stack.
  [[nodiscard]] std::optional<std::uint32_t> local_offset(const std::string& name) const;

  void emit(Op op);

  /// Emits an op whose result depends on nothing but its operands.
  void compute(Op op);

  /// The same, with the instruction's operands as the op's slots. `types` starts with the result's.
  void compute(const Op& op, std::initializer_list<Type> types) { compute_with(op, types); }

  /// The same, for a result and so many operands of one type.
  void compute_uniform(const Op& op, Type type, unsigned operands) {
    compute_with(op, std::vector(1 + operands, type));
  }

 private:
  void place_locals();
  void compute_with(Op op, std::span<const Type> types);
  Slot read_name(const ptx::Operand& operand, Type type);
  Slot address_of(const ptx::Operand& operand, Type type);

  const ptx::Function& function_;
  const Dataflow& dataflow_;
  KernelCode& code_;
  Routine& routine_;
  Registers registers_;
  std::unordered_map<std::string_view, std::uint32_t> locals_;
  const ptx::Instruction* instruction_ = nullptr;
  std::vector<std::string_view> modifiers_;
  std::vector<Op> afterwards_;
};

inline void require(bool supported) {
  if (!supported) throw Unsupported{};
}

}  // namespace smemlab::sim
