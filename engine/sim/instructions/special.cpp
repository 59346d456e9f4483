// PTX ISA, "Special Registers".

#include <algorithm>

#include "sim/instructions/lanes.h"

namespace smemlab::sim {
namespace {

/// `op->immediate` is the axis.
const Op* read_thread_index(Machine& machine, const Op* op) {
  assign(row<u32>(machine.registers, op->slots[0]),
         machine.warp->thread_index[op->immediate].data(), machine.lanes);
  return op + 1;
}

template <auto Shape>
const Op* read_dimension(Machine& machine, const Op* op) {
  const model::Dim3 shape = Shape(machine);
  return produce_uniform(machine, op, std::array{shape.x, shape.y, shape.z}[op->immediate]);
}

template <auto Value>
const Op* read_uniform(Machine& machine, const Op* op) {
  broadcast(machine.registers, op->slots[0], Value(machine), machine.lanes);
  return op + 1;
}

template <auto Value>
const Op* read_by_lane(Machine& machine, const Op* op) {
  return produce<u32>(machine, op,
                      [](std::byte*, unsigned lane) { return Value(lane, lane_bits[lane]); });
}

struct Special {
  std::string_view name;
  Handler read;
  Type type = b32;
};

u64 clock_of(Machine& machine) {
  machine.require_turn();
  return machine.clock;
}

constexpr Handler read_zero = read_uniform<[](Machine&) { return 0; }>;
constexpr Handler read_clock = read_uniform<clock_of>;
constexpr Handler read_upper_clock = read_uniform<[](Machine& m) { return (clock_of(m) >> 32); }>;

constexpr std::array specials{
    Special{"%tid", read_thread_index},
    Special{"%ntid", read_dimension<[](Machine& m) { return m.launch.block; }>},
    Special{"%ctaid", read_dimension<[](Machine& m) { return m.block_index; }>},
    Special{"%nctaid", read_dimension<[](Machine& m) { return m.launch.grid; }>},
    Special{"%laneid", read_by_lane<[](u32 lane, u32) { return lane; }>},
    Special{"%lanemask_eq", read_by_lane<[](u32, u32 bit) { return bit; }>},
    Special{"%lanemask_lt", read_by_lane<[](u32, u32 bit) { return bit - 1; }>},
    Special{"%lanemask_le", read_by_lane<[](u32, u32 bit) { return bit | (bit - 1); }>},
    Special{"%lanemask_ge", read_by_lane<[](u32, u32 bit) { return ~(bit - 1); }>},
    Special{"%lanemask_gt", read_by_lane<[](u32, u32 bit) { return ~(bit | (bit - 1)); }>},
    Special{"%warpid", read_uniform<[](Machine& m) { return m.warp->index; }>},
    Special{"%nwarpid", read_uniform<[](Machine&) { return 32; }>},
    Special{"%smid", read_zero},
    Special{"%reserved_smem_offset_1", read_zero},  // `ptx::lower` replaces it where it is used
    Special{"%nsmid", read_uniform<[](Machine&) { return 1; }>},
    Special{"%gridid", read_uniform<[](Machine& m) { return m.launch.index + 1; }>, b64},
    Special{"%dynamic_smem_size", read_uniform<[](Machine& m) { return m.launch.dynamic_bytes; }>},
    Special{"%total_smem_size", read_uniform<[](Machine& m) { return m.launch.shared_bytes; }>},
    Special{"%clock", read_clock},
    Special{"%clock_hi", read_upper_clock},
    Special{"%clock64", read_clock, b64},
    Special{"%globaltimer", read_clock, b64},
    Special{"%globaltimer_lo", read_clock},
    Special{"%globaltimer_hi", read_upper_clock},
};

}  // namespace

Slot read_special_register(Decoder& decoder, const std::string& name, Type type) {
  const std::string_view stem = std::string_view(name).substr(0, name.find('.'));
  const std::size_t axis = stem == name ? 0 : std::string_view("xyz").find(name.back());
  const auto special = std::ranges::find(specials, stem, &Special::name);
  if (special == specials.end() || axis == std::string_view::npos) {
    throw Unsupported{"the special register `" + name + "`"};
  }
  const Slot value = decoder.registers().scratch(special->type);
  decoder.emit({.run = special->read,
                .slots = {value},
                .immediate = static_cast<i64>(axis),
                .effect = Effect::none});
  if (value.width == type.width()) return value.as(type);
  const Slot resized = decoder.registers().scratch(type);
  decoder.compute(conversion(resized, value));
  return resized;
}

}  // namespace smemlab::sim
