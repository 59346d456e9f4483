// What an op that makes a register of registers does to taints.
#include <cmath>

#include "ptx/instructions.h"
#include "sim/follow/bad_values.h"
#include "sim/instructions/lanes.h"

namespace smemlab::sim {
namespace {

constexpr u64 every_bit = ~u64{0};

/// The whole register, whatever type an op takes it for.
Slot whole(Slot slot) {
  return slot.width == Width::predicate ? slot : slot.as(slot.width == Width::wide ? b64 : b32);
}

enum class Number : u8 { finite, infinite, nan };

Number number_of(u64 bits, Type type) {
  if (type.is_pair())
    return std::max(number_of(bits, type.half()), number_of(bits >> 16, type.half()));
  const unsigned fraction = type.bits == 64 ? 52 : type.bits == 32 ? 23 : type.is_brain ? 7 : 10;
  const u64 size = bits & low_bits(type.bits - 1);
  const u64 infinity = low_bits(type.bits - 1) & ~low_bits(fraction);
  return size < infinity ? Number::finite : size == infinity ? Number::infinite : Number::nan;
}

}  // namespace

BadValues::Taints BadValues::raw_taints(Slot slot) const {
  Taints taints{};
  if (!machine_.frame->taints.has(slot)) return taints;
  const u64 seen = slot.width == Width::predicate ? 1 : low_bits(slot.type.bits);
  for (unsigned half = 0; half < halves_of(slot); ++half) {
    const auto* words = machine_.frame->taints.find(shadow_key(slot, half));
    for_each_lane(words == nullptr ? 0 : machine_.lanes, [&](unsigned lane) {
      const u64 bits = (u64{(*words)[lane].bits} << (32 * half)) & seen;
      if (bits != 0) taints[lane] = {taints[lane].bits | bits, (*words)[lane].origin};
    });
  }
  return taints;
}

/// An unset variable's origin is its first use.
BadValues::Taints BadValues::used_taints(const Op* op, Slot slot) {
  Taints taints = raw_taints(slot);
  for_each_lane(machine_.lanes, [&](unsigned lane) {
    std::uint32_t& origin = taints[lane].origin;
    if ((origin & Taint::unused_variable) == 0) return;
    const model::Id variable = (origin & ~Taint::unused_variable) - 1;
    origin = origin_here(op, lane, Origin::unset_variable, 0, variable);
  });
  return taints;
}

void BadValues::set_taints(Frame& frame, Slot slot, const Taints& taints, LaneMask lanes) {
  for (unsigned half = 0; half < halves_of(slot); ++half) {
    Row<WordTaint> words{};
    for_each_lane(lanes, [&](unsigned lane) {
      const u64 all = slot.width == Width::predicate ? u64{taints[lane].bits != 0}
                                                     : slot.type.extend(taints[lane].bits);
      if (const auto bits = static_cast<u32>(all >> (32 * half)))
        words[lane] = {bits, taints[lane].origin};
    });
    frame.taints.set(shadow_key(slot, half), words, lanes);
  }
}

/// Runs a bitwise op with the tainted bits all clear and all set, and puts the registers back.
Row<u64> BadValues::reached_bits(const Op* op, const std::array<Taints, 6>& operands) {
  std::array<Row<u64>, 6> saved;
  for (std::size_t index = 0; index < saved.size(); ++index)
    gather(machine_.registers, whole(op->slots[index]), saved[index]);
  Row<u64> reached{};
  for (const bool set : {false, true}) {
    Row<u64> values;
    for (std::size_t index = 1; index < saved.size(); ++index) {
      if (!machine_.frame->taints.has(op->slots[index])) continue;
      for (unsigned lane = 0; lane < warp_size; ++lane) {
        const u64 bits = operands[index][lane].bits;
        values[lane] = set ? saved[index][lane] | bits : saved[index][lane] & ~bits;
      }
      scatter(machine_.registers, whole(op->slots[index]), values, machine_.lanes);
    }
    op->run(machine_, op);
    gather(machine_.registers, whole(op->slots[0]), values);
    for (unsigned lane = 0; lane < warp_size; ++lane) reached[lane] ^= values[lane];
    for (std::size_t index = 0; index < saved.size(); ++index) {
      if (index == 0 || machine_.frame->taints.has(op->slots[index]))
        scatter(machine_.registers, whole(op->slots[index]), saved[index], machine_.lanes);
    }
  }
  return reached;
}

/// Garbage may be a NaN, which no zero clears. What a shuffle gives is some lane's number.
void BadValues::drop_products_with_zero(const Op* op, const std::array<Taints, 6>& operands,
                                        Taints& result) {
  for (const std::size_t index : {1, 2}) {
    Row<u64> values;
    gather(machine_.registers, op->slots[index], values);
    for_each_lane(machine_.lanes, [&](unsigned lane) {
      if (result[lane] && values[lane] == 0 && !operands[index][lane] && !operands[3][lane] &&
          (!op->slots[0].type.is_float() || origin_of(result[lane]) <= Origin::no_partner))
        result[lane] = {};
    });
  }
}

void BadValues::add_overflows(const Op* op, Taints& result) {
  const ptx::Instruction& source = *op->source;
  if (!op->slots[2] || op->slots[0].width != Width::word || op->slots[0].type.bits != 32 ||
      !op->slots[0].type.is_integer() || source.has("hi") || source.has("wide") ||
      !ptx::is_one_of(source.opcode, {"add", "mul", "mad", "shl"}))
    return;
  std::array<Row<u64>, 3> operands;
  for (std::size_t index = 0; index < operands.size(); ++index)
    gather(machine_.registers, op->slots[1 + index].as(s32), operands[index]);
  for_each_lane(machine_.lanes, [&](unsigned lane) {
    const auto a = static_cast<i64>(operands[0][lane]);
    const auto b = static_cast<i64>(operands[1][lane]);
    const i64 exact = source.opcode == "add"   ? a + b
                      : source.opcode == "shl" ? a * (i64{1} << (b & 31))
                                               : (a * b) + static_cast<i64>(operands[2][lane]);
    if (!result[lane] && !std::in_range<i32>(exact))
      result[lane] = {every_bit, origin_here(op, lane, Origin::overflow)};
  });
}

void BadValues::compute(const Op* op) {
  Frame& frame = *machine_.frame;
  if (!op->slots[0]) return;
  const bool is_tainted = std::any_of(op->slots.begin() + 1, op->slots.end(),
                                      [&](Slot slot) { return frame.taints.has(slot); });
  if (!is_tainted && machine_.rerun.follow != Follow::overflow)
    return frame.taints.clear(op->slots[0], machine_.lanes);
  std::array<Taints, 6> operands{};
  Taints result{};
  for (std::size_t index = 1; index < operands.size(); ++index) {
    if (!frame.taints.has(op->slots[index])) continue;
    operands[index] = used_taints(op, op->slots[index]);
    for_each_lane(machine_.lanes, [&](unsigned lane) {
      const Taint more = operands[index][lane];
      result[lane] = {result[lane].bits | more.bits,
                      result[lane] ? result[lane].origin : more.origin};
    });
  }
  const ptx::Family family = ptx::classify(*op->source).family;
  const bool is_integral = follows_undefined() && std::ranges::none_of(op->slots, [](Slot slot) {
                             return slot && slot.type.is_float();
                           });
  if (op->flow == Flow::select) {
    const LaneMask first = predicate(machine_.registers, op->slots[3]);
    for_each_lane(machine_.lanes, [&](unsigned lane) {
      const Taint choice =
          machine_.rerun.follow == Follow::not_finite ? Taint{} : operands[3][lane];
      result[lane] =
          choice ? Taint{every_bit, choice.origin} : operands[has_lane(first, lane) ? 1 : 2][lane];
    });
  } else if (family == ptx::Family::bitwise && is_integral) {
    const Row<u64> reached = reached_bits(op, operands);
    for_each_lane(machine_.lanes,
                  [&](unsigned lane) { result[lane].bits = result[lane] ? reached[lane] : 0; });
  } else if (!is_integral || op->source->opcode != "xor") {
    const bool keeps_low_bits =
        family == ptx::Family::carrying && is_integral && !op->source->has("hi");
    for (Taint& taint : result)
      taint.bits = keeps_low_bits ? taint.bits | -taint.bits : taint ? every_bit : 0;
    if (op->source->opcode == "mul" && op->slots[2] && follows_undefined())
      drop_products_with_zero(op, operands, result);
  }
  if (machine_.rerun.follow == Follow::overflow) add_overflows(op, result);
  set_taints(frame, op->slots[0], result, machine_.lanes);
}

void BadValues::move_field(const Op* op) {
  Frame& frame = *machine_.frame;
  if (!frame.taints.has(op->slots[1]) && !frame.taints.has(op->slots[2]))
    return frame.taints.clear(op->slots[0], machine_.lanes);
  Taints result = raw_taints(op->slots[1]);
  const Taints field = raw_taints(op->slots[2]);
  const u64 replaced =
      op->flow == Flow::insert ? low_bits(op->slots[2].type.bits) << op->immediate : 0;
  for_each_lane(machine_.lanes, [&](unsigned lane) {
    Taint& taint = result[lane];
    taint.bits = op->flow == Flow::extract ? taint.bits >> op->immediate : taint.bits & ~replaced;
    if (field[lane]) taint = {taint.bits | (field[lane].bits << op->immediate), field[lane].origin};
  });
  set_taints(frame, op->slots[0], result, machine_.lanes);
}

/// Only an op's result tells whether it has made a NaN or an infinity, or got rid of one.
/// The toolkit's functions give some results, as that of `logf(0)`, by choosing a constant.
bool BadValues::picks_special(const Op* op) const {
  const auto& sites = machine_.code.image().program().sites;
  return (op->flow == Flow::select || (op->flow == Flow::copy && op->source->opcode == "mov")) &&
         op->source->site < sites.size() && !sites[op->source->site].location.known();
}

const Op* BadValues::run_among_floats(const Op* op) {
  const bool loads = op->flow == Flow::load;
  Row<u64> addresses;
  Row<Number> given{};
  for (std::size_t index = 1; !loads && index < op->slots.size(); ++index) {
    if (!op->slots[index] || !op->slots[index].type.is_float()) continue;
    gather(machine_.registers, op->slots[index], addresses);
    for (unsigned lane = 0; lane < warp_size; ++lane)
      given[lane] = std::max(given[lane], number_of(addresses[lane], op->slots[index].type));
  }
  if (loads) gather(machine_.registers, op->slots[0], addresses);
  loads ? transfer(op) : compute(op);
  const Op* next = op->run(machine_, op);
  for (unsigned index = 0; index < (loads ? op->mode.variant : 1U); ++index) {
    const Slot slot = op->slots[loads ? 1 + index : 0];
    if (!slot || (!loads && !slot.type.is_float())) continue;
    const Type type = slot.type.is_float() ? slot.type : Type{Type::Kind::floating, slot.type.bits};
    if (type.bits < 16) continue;
    Row<u64> values;
    gather(machine_.registers, slot, values);
    Taints taints = raw_taints(slot);
    for_each_lane(machine_.lanes, [&](unsigned lane) {
      Taint& taint = taints[lane];
      const Number made = number_of(values[lane], type);
      if (made == Number::finite) {
        if (slot.type.is_float()) taint = {};
      } else if (loads) {
        const Address address = addresses[lane] + op->immediate + (index * type.bytes());
        if (!taint && !is_near(address, local_window) && !as_shared(address, machine_.origins))
          taint = {every_bit, origin_here(op, lane, Origin::loaded_not_finite, address)};
      } else if (taint ? made > given[lane] && origin_of(taint) == Origin::loaded_not_finite
                       : made > given[lane] || picks_special(op)) {
        const u64 loaded = taint ? origins_[taint.origin - 1].value.place : 0;
        taint = {
            every_bit,
            origin_here(op, lane, made == Number::nan ? Origin::made_nan : Origin::made_infinity,
                        loaded)};
      }
    });
    set_taints(*machine_.frame, slot, taints, machine_.lanes);
  }
  return next;
}

}  // namespace smemlab::sim
