#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "sim/decode/dataflow.h"
#include "sim/op.h"

namespace smemlab::sim {

/// Thrown while an instruction is decoded. It becomes an op that refuses to run.
struct Unsupported {
  std::string feature;  ///< in the user's terms; empty to name the instruction
};

std::optional<Type> type_named(std::string_view name);

/// Gives a function's registers and `.param` variables their places in a frame. A debug build is
/// mostly copies and constants, so it also tracks which of them need not be executed.
class Registers {
 public:
  Registers(const ptx::Function& function, const Dataflow& dataflow, Routine& routine);

  /// Whether the variable can be kept in registers of a frame.
  static bool can_hold(const ptx::Variable& variable);

  /// The declaration of a register, or of one of the function's other variables; null if none.
  [[nodiscard]] const ptx::Variable* declaration(const std::string& name) const;

  /// A register; or for a `.param` variable, the register that holds the byte at `offset`.
  Slot named(const std::string& name, std::uint64_t offset = 0);

  /// All the registers of a `.param` variable: one word if it fits, else as many wide ones as
  /// needed.
  std::vector<Slot> all_of(const std::string& name);

  Slot constant(std::uint64_t value, Type type);

  /// The condition code of extended-precision arithmetic.
  Slot carry();

  /// Free for other uses after `next_instruction`.
  Slot scratch(Type type);

  void next_instruction() { scratch_used_ = {}; }
  void next_block() { ++block_; }

  /// Notes that an op writes `slot`.
  void define(Slot slot);

  /// If it is safe, makes `name` another name for `source`, in place of a copy.
  bool alias(const std::string& name, Slot source);

  /// If `op` always gives the same result, marks that as constant.
  bool fold(const Op& op);

 private:
  struct Facts {
    bool written_once = false;
    bool constant = false;
    bool fixed = false;  ///< it doesn't change while the function runs
    std::size_t block = 0;
  };

  Slot allocate(Type type, Facts facts);
  [[nodiscard]] Type storage_type(const std::string& name, std::uint64_t offset) const;

  const Dataflow& dataflow_;
  Routine& routine_;
  std::unordered_map<std::string_view, const ptx::Variable*> declarations_;
  std::unordered_map<std::string_view, const ptx::Variable*> ranges_;
  std::map<std::pair<std::string, std::uint64_t>, Slot> named_;
  std::map<std::pair<std::uint64_t, Width>, Slot> constants_;
  std::unordered_map<std::uint32_t, Facts> facts_;  ///< by offset
  std::array<std::vector<Slot>, 4> scratch_;        ///< by width
  std::array<std::size_t, 4> scratch_used_{};
  Slot carry_;
  std::uint32_t next_predicate_ = 0;
  std::size_t block_ = 1;
};

}  // namespace smemlab::sim
