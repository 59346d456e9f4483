#pragma once

#include <optional>
#include <string>

#include "ptx/module.h"

/// Which lane holds which element of a matrix (PTX ISA, "Matrix Fragments"). `wmma` leaves that
/// open, so it gets the layout that `mma` has.
namespace smemlab::ptx {

/// D (m by n) = A (m by k) x B (k by n) + C.
struct MatrixShape {
  unsigned m = 0;
  unsigned n = 0;
  unsigned k = 0;
};

/// From a modifier such as "m16n8k16".
std::optional<MatrixShape> matrix_shape(const Instruction& instruction);

/// A matrix is made of tiles of 8 lines, and each group of four lanes holds one line of every tile.
/// A line is a row, but of B a column.
struct Fragment {
  enum class Role : std::uint8_t { a, b, sum };

  /// Where a run of a lane's elements starts, for lane 0.
  struct Run {
    unsigned line = 0;
    unsigned along = 0;
  };

  /// Nothing for a type or a shape that has no such layout.
  static std::optional<Fragment> of(Role role, MatrixShape shape, const std::string& type);

  [[nodiscard]] unsigned runs() const { return lines / 8 * (length / (4 * run_length)); }
  [[nodiscard]] Run run(unsigned index) const;
  [[nodiscard]] unsigned per_register() const { return std::max(4 / bytes, 1U); }
  [[nodiscard]] unsigned registers() const { return runs() * run_length / per_register(); }

  Role role = Role::a;
  std::string type;
  unsigned bytes = 0;  ///< of an element
  unsigned lines = 0;
  unsigned length = 0;      ///< of a line
  unsigned run_length = 0;  ///< a lane holds so many neighbours in a line
};

}  // namespace smemlab::ptx
