#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "clang/debug/cast_types.h"
#include "clang/debug/entries.h"
#include "clang/lowering/code.h"
#include "clang/lowering/globals.h"
#include "clang/lowering/shared_pointers.h"

namespace smemlab::clang {

/// What the lowering of each function knows of the whole.
struct Unit {
  const ir::Module& module;
  Places places;
  Symbols symbols;
  CastTypes cast_types;
};

/// A scalar of the IR. A pointer's constant offset is added only where it must be.
struct Held {
  std::string base;  ///< a register or a literal
  std::int64_t offset = 0;
  const ir::Type* pointee = nullptr;  ///< what its address was computed as, if that is known
  std::int64_t variable_start = 0;    ///< on the stack, where `base` is "%SP"
  bool is_packed = false;  ///< it points into a structure whose members may be misaligned

  [[nodiscard]] bool is_on_stack() const { return base == "%SP"; }
  [[nodiscard]] Held plus(std::uint64_t bytes) const;
  /// "[%rd1+8]"
  [[nodiscard]] std::string in_brackets() const;
};

/// A local variable that lives in a register.
struct RegisterVariable {
  std::string home;
  bool is_steady = false;  ///< see `register_variables`
  /// A register that is written only once and has its value, in the block in hand. The passes of
  /// `ptx` follow only those.
  std::string copy;
};

/// What is known of something on the stack.
struct Slot {
  bool is_declared = false;  ///< it is a variable of the source, and no temporary
  bool is_computed = false;  ///< more than literals has been stored in it
};

/// Where the values of the function in hand are.
class Frame {
 public:
  Frame(const Unit& whole, const ir::Function& function, std::size_t number);

  const Unit& unit;
  const SharedPointers shared_pointers;
  Code code;
  FunctionMap map;
  std::map<std::string, RegisterVariable> variables;  ///< by their `alloca`
  std::map<std::int64_t, Slot> slots;                 ///< by `Held::variable_start`

  void define(const std::string& name, std::vector<Held> leaves);
  /// One for each of `ir::leaves_of` its type.
  std::vector<Held> leaves(const ir::Value& value);
  /// Of a pointer, with a register as its base.
  Held address(const ir::Value& value);
  /// A register or a literal.
  std::string scalar(const ir::Value& value);
  std::string scalar(const Held& held);
  std::string in_register(const std::string& scalar, const ir::Type& type);

  /// Null unless the value is the address of one.
  RegisterVariable* variable_at(const ir::Value& value);
  /// The special register or the number at that address, if it is within `threadIdx` or its like.
  [[nodiscard]] std::optional<std::string> built_in_at(const ir::Value& value) const;

  Held allocate(std::uint64_t size, std::uint64_t alignment);
  [[nodiscard]] std::string stack_name() const;
  /// The declarations and instructions that set the stack up; empty if nothing is on it.
  [[nodiscard]] std::string stack_declarations() const;
  [[nodiscard]] std::string stack_setup() const;

 private:
  Held global_address(const ir::Value& value);
  Held copy_of_built_in(const ir::Value& value);
  Held constant_expression(const ir::Value& value);

  std::size_t number_;
  std::map<std::string, std::vector<Held>> values_;
  std::uint64_t stack_size_ = 0;
  std::uint64_t stack_alignment_ = 1;
};

}  // namespace smemlab::clang
