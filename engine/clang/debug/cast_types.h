#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "clang/ir/module.h"

namespace smemlab::clang {

/// The structures that the source casts to. In `*(float4*)&tile[i]`, nvcc believes the cast and
/// makes one access of 16 bytes. Clang believes the array, and IR's copies have no type.
class CastTypes {
 public:
  explicit CastTypes(const ir::Module& module);

  /// What nvcc assumes of one side of a copy of `size` bytes. Clang assumes `alignment`, and the
  /// address was computed as that of a `pointee`, which may be null.
  [[nodiscard]] std::uint64_t alignment_of(const ir::Type* pointee, std::uint64_t size,
                                           std::uint64_t alignment) const;

 private:
  struct Target {
    std::string name;
    std::uint64_t size = 0;
    std::uint64_t alignment = 1;
  };
  std::vector<Target> targets_;
};

}  // namespace smemlab::clang
