#include "ptx/lowering/fragments.h"

#include <cstdio>

#include "ptx/instructions.h"

namespace smemlab::ptx {

std::optional<MatrixShape> matrix_shape(const Instruction& instruction) {
  for (const std::string& modifier : instruction.modifiers) {
    MatrixShape shape;
    // NOLINTNEXTLINE(cert-err34-c, bugprone-unchecked-string-to-number-conversion): two digits fit
    if (std::sscanf(modifier.c_str(), "m%2un%2uk%2u", &shape.m, &shape.n, &shape.k) == 3)
      return shape;
  }
  return std::nullopt;
}

std::optional<Fragment> Fragment::of(Role role, MatrixShape shape, const std::string& type) {
  const bool is_sum = role == Role::sum;
  if (is_sum ? !is_one_of(type, {"f16", "f32", "f64", "s32"})
             : !is_one_of(type, {"f16", "bf16", "tf32", "f64", "s8", "u8"}))
    return std::nullopt;
  Fragment fragment{role, type, type_size(type), role == Role::b ? shape.n : shape.m,
                    is_sum ? shape.n : shape.k};
  fragment.run_length = is_sum ? 2 : fragment.per_register();
  if (fragment.lines % 8 != 0 || fragment.length % (4 * fragment.run_length) != 0 ||
      fragment.runs() == 0)
    return std::nullopt;
  return fragment;
}

Fragment::Run Fragment::run(unsigned index) const {
  const unsigned tile_length = 4 * run_length;
  const unsigned across = lines / 8;
  const unsigned tiles_along = length / tile_length;
  if (role == Role::b) return {index / tiles_along * 8, index % tiles_along * tile_length};
  return {index % across * 8, index / across * tile_length};
}

}  // namespace smemlab::ptx
