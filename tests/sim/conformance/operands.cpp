#include <bit>

#include "ptx/module.h"
#include "support/random.h"
#include "tests/sim/conformance/suite.h"

namespace smemlab::sim::conformance {
namespace {

using u64 = std::uint64_t;

u64 mask(unsigned bits) { return ~u64{0} >> (64 - bits); }

u64 integer(Random& random, unsigned bits) {
  const u64 power = u64{1} << random.below(bits);
  const u64 any = random.bits();
  const u64 top = u64{1} << (bits - 1);
  const u64 size = std::array<u64, 10>{
      0, 1, any % 9, top, top - 1, power, power - 1, power + 1, any % power, any}[random.below(10)];
  return (random.below(3) == 0 ? 0 - size : size) & mask(bits);
}

/// Zeros, subnormals, ties, the limits of each integer and float type, infinities and NaNs.
u64 floating(Random& random, unsigned bits, bool is_brain = false) {
  const unsigned fraction_bits = is_brain ? 7 : bits == 16 ? 10 : bits == 32 ? 23 : 52;
  const u64 top = mask(bits - 1 - fraction_bits);
  const u64 one = top / 2;
  const u64 near = one - 2 + random.below(6);
  const u64 limit = one + std::array<int, 12>{
                              7, 8, 15, 16, 31, 32, 63, 64, 127, -14, -25, -127}[random.below(12)];
  const u64 exponent = std::array<u64, 12>{
      0, 0, 1, top - 1, top, near, near, near, near, limit, limit, random.bits()}[random.below(12)];
  const u64 any = random.bits();
  const u64 leading = any << (fraction_bits - 3);
  const u64 fraction =
      std::array<u64, 8>{0, 0, 1, ~u64{0}, leading, leading, any, any}[random.below(8)];
  return (u64{random.below(2)} << (bits - 1)) | ((exponent & top) << fraction_bits) |
         (fraction & mask(fraction_bits));
}

u64 value(Random& random, const std::string& type, unsigned thread) {
  // The last two warps get predicates that are the same in all lanes, for the votes.
  if (type == "pred") return thread >= cases / 2 ? thread / 32 % 2 : random.below(2);
  if (type == "nan") return random.bits() | 0x7FF0'0000'0000'0001;
  if (type == "least") return 0x0080'0000 + random.below(4);
  if (type == "one") return 0x3F80'0000 + random.below(12) - 8;
  if (type == "lane") return random.below(32);
  if (type == "count") return random.below(8) == 0 ? random.below(256) : random.below(36);
  if (type == "segment") {
    const u64 width = u64{1} << random.below(6);
    return ((32 - width) << 8) | (random.below(2) * 31);
  }
  if (type == "angle") {
    return std::bit_cast<std::uint32_t>(
        static_cast<float>((random.below(2001) - 1000.0) * 0.003125));
  }
  if (type == "bf16") return floating(random, 16, true);
  if (type.ends_with("f16x2")) {
    const u64 low = floating(random, 16, type == "bf16x2");
    return low | (floating(random, 16, type == "bf16x2") << 16);
  }
  const unsigned bits = 8 * ptx::type_size(type);
  return type.front() == 'f' ? floating(random, bits) : integer(random, bits);
}

}  // namespace

std::array<Column, 4> operands(const Form& form) {
  Random random(std::stoull(key(form), nullptr, 16));
  std::array<Column, 4> columns{};
  for (std::size_t index = 1; index < form.types.size(); ++index) {
    const bool may_repeat = index > 1 && form.types[index] == form.types[index - 1];
    for (unsigned thread = 0; thread < cases; ++thread) {
      columns[index - 1][thread] = may_repeat && random.below(10) == 0
                                       ? columns[index - 2][thread]
                                       : value(random, form.types[index], thread);
    }
  }
  return columns;
}

}  // namespace smemlab::sim::conformance
