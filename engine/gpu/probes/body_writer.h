#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "ptx/module.h"

namespace smemlab::gpu {

ptx::Operand named(std::string name);
ptx::Operand number(std::uint64_t value);
ptx::Operand memory_at(std::string name, std::int64_t offset = 0);

struct Guard {
  std::string predicate;
  bool negated = false;
};

/// Something to store into a parameter of a call: `st.param.TYPE [parameter + offset], value`.
struct ArgumentPart {
  std::string type;  ///< "b64", "v4.f32"
  ptx::Operand value;
  unsigned offset = 0;
};
using Argument = std::vector<ArgumentPart>;

Argument argument32(ptx::Operand value);
Argument argument64(ptx::Operand value);

/// The untyped PTX type of so many bytes: "b32".
std::string bits_type(unsigned bytes);

/// Appends instructions to a function, and declares the registers and labels that they need.
class BodyWriter {
 public:
  /// `function` is to become `original` with probes. `library` holds what `call` may name.
  BodyWriter(ptx::Function& function, const ptx::Function& original, const ptx::Module& library)
      : function_(function), original_(original), library_(library) {}

  /// Appends `instruction` without what `ptx::link` noted on it.
  void add(const ptx::Instruction& instruction);

  /// `mnemonic` is an opcode with its modifiers: "add.s64".
  void add(std::string_view mnemonic, std::vector<ptx::Operand> operands, Guard guard = {});

  /// Appends an instruction whose first operand is a new register of `type`, and returns that.
  ptx::Operand compute(std::string_view type, std::string_view mnemonic,
                       std::vector<ptx::Operand> inputs);

  /// Calls a function of the library. Returns a new register with its result, if it has one.
  ptx::Operand call(std::string_view name, const std::vector<Argument>& arguments);

  ptx::Operand new_register(std::string_view type);
  std::string new_parameter(ptx::Variable like);
  std::string new_label();
  void place(const std::string& label) { function_.labels[label] = function_.body.size(); }

  /// The original's register, variable or parameter of that name, or null.
  [[nodiscard]] const ptx::Variable* variable(std::string_view name) const;

  /// The bytes in one of the original's registers; 0 for any other name.
  [[nodiscard]] unsigned register_size(std::string_view name) const;

 private:
  ptx::Function& function_;
  const ptx::Function& original_;
  const ptx::Module& library_;
  unsigned next_name_ = 0;
};

}  // namespace smemlab::gpu
