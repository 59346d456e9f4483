#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "clang/ir/module.h"

namespace smemlab::clang {

/// The PTX name of each function and variable that the PTX has, by its name in the IR.
using Symbols = std::map<std::string, std::string>;
Symbols symbols_of(const ir::Module& module);

/// "shared", "const" or "global"
std::string_view space_of(const ir::Global& global);

/// What a constant is in memory.
struct Image {
  std::vector<std::uint8_t> bytes;                      ///< the first; the rest are zero
  std::map<std::uint64_t, const ir::Value*> addresses;  ///< by their offset

  /// The `size` bytes at `offset` as a number.
  [[nodiscard]] std::uint64_t number_at(std::uint64_t offset, std::uint64_t size) const;
};

/// `line` is for a refusal.
Image image_of(const ir::Value& constant, std::uint32_t line);
std::string declaration_of(const ir::Global& global, const ir::Module& module,
                           const Symbols& symbols, std::uint32_t line);

}  // namespace smemlab::clang
