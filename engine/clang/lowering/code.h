#pragma once

#include <fmt/format.h>

#include <map>
#include <string>
#include <vector>

#include "clang/ir/module.h"
#include "ptx/module.h"

namespace smemlab::clang {

/// The text of one PTX function's body, and its registers and labels. They are named as nvcc names
/// them, which the passes of `ptx` and the simulator rely on.
class Code {
 public:
  /// Labels hold `number`, since debug info needs them to differ throughout a module.
  explicit Code(std::size_t number) : number_(number) {}

  /// Of the instructions that follow. One without a line changes nothing.
  void move_to(ptx::Position position);
  [[nodiscard]] std::uint32_t line() const { return position_.line; }

  template <typename... Arguments>
  void add(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    add_text(fmt::format(format, std::forward<Arguments>(arguments)...) + ';');
  }
  void add_text(std::string_view text);

  /// Adds an instruction whose first operand is a new register, and gives that.
  std::string compute(const ir::Type& type, std::string_view instruction,
                      const std::vector<std::string_view>& operands);

  /// A byte is kept in 16 bits, of which the upper half means nothing.
  std::string new_register(const ir::Type& type);
  std::string new_label();
  void place(const std::string& label);

  /// Of the registers.
  [[nodiscard]] std::string declarations() const;
  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  std::size_t number_;
  std::string text_;
  std::map<std::string, std::size_t> registers_;  ///< how many, by their declaration
  std::size_t labels_ = 0;
  ptx::Position position_;
  ptx::Position written_;
};

inline const ir::Type flag_type{ir::Type::Kind::integer, "i1", 1, 1, 1};
inline const ir::Type byte_type{ir::Type::Kind::integer, "i8", 8, 1, 1};
inline const ir::Type short_type{ir::Type::Kind::integer, "i16", 16, 2, 2};
inline const ir::Type word_type{ir::Type::Kind::integer, "i32", 32, 4, 4};
inline const ir::Type long_type{ir::Type::Kind::integer, "i64", 64, 8, 8};

/// "s32" for an integer's register and 's', "f32" for a float's, and "pred".
std::string register_type(const ir::Type& type, char kind);
/// The same in memory, where a byte and a flag have 8 bits.
std::string memory_type(const ir::Type& type, char kind = 'u');
/// How PTX writes a scalar with these bits.
std::string literal(const ir::Type& type, std::int64_t bits);

inline bool is_register(std::string_view operand) { return operand.starts_with('%'); }

}  // namespace smemlab::clang
