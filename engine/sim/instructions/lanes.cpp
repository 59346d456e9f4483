#include "sim/instructions/lanes.h"

namespace smemlab::sim {
namespace {

const Op* run_scalar(Machine& machine, const Op* op) {
  std::array<Row<u64>, 4> operands;
  for (std::size_t index = 0; index < operands.size(); ++index) {
    gather(machine.registers, op->slots[index + 1], operands[index]);
  }
  auto& [a, b, c, d] = operands;
  for_each_lane(machine.lanes, [&](unsigned lane) {
    a[lane] = op->scalar({a[lane], b[lane], c[lane], d[lane], op->mode});
  });
  scatter(machine.registers, op->slots[0], a, machine.lanes);
  return op + 1;
}

}  // namespace

SMEMLAB_WIDE_VECTORS const Op* produce_uniform(Machine& machine, const Op* op, u64 value) {
  const u64 bits = op->slots[0].type.extend(value);
  if (op->slots[0].width == Width::wide)
    return produce<u64>(machine, op, [=](std::byte*, unsigned) { return bits; });
  return produce<u32>(machine, op, [=](std::byte*, unsigned) { return static_cast<u32>(bits); });
}

Op scalar_op(Scalar scalar, Mode mode) {
  return {.run = run_scalar, .mode = mode, .effect = Effect::none, .scalar = scalar};
}

}  // namespace smemlab::sim
