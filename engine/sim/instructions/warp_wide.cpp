// PTX ISA, "Parallel Synchronization and Communication Instructions": barriers, and exchanges
// between the lanes of a warp.

#include <algorithm>

#include "sim/follow/follower.h"
#include "sim/instructions/lanes.h"
#include "sim/run/barriers.h"

namespace smemlab::sim {
namespace {

/// Gives each lane of the strand a value, and the predicate that may go with it.
void deliver(const Strand& strand, const Row<u64>& values, LaneMask flags) {
  std::byte* registers = strand.frame->base();
  scatter(registers, strand.op->slots[meeting_result], values, strand.lanes);
  if (const Slot flag = strand.op->slots[meeting_predicate]) {
    assign(predicate(registers, flag), flags, strand.lanes);
  }
}

LaneMask offering(const Warp& warp, u64 value, LaneMask members) {
  LaneMask same = 0;
  for_each_lane(members,
                [&](unsigned lane) { same |= warp.offered[lane] == value ? lane_bits[lane] : 0; });
  return same;
}

struct Routes {
  Row<u8> sources;  ///< a lane without a partner is its own
  LaneMask partnered = 0;
  LaneMask too_far = 0;
};

template <Shuffle Kind>
SMEMLAB_WIDE_VECTORS Routes routes_of(const u32* b, const u32* c) {
  Row<u8> sources;
  LaneMask partnered = 0;
  LaneMask too_far = 0;
  for (unsigned lane = 0; lane < warp_size; ++lane) {
    const std::optional<unsigned> source = shuffle_source(Kind, lane, b[lane], c[lane]);
    const bool is_within = source.has_value();
    sources[lane] = source.value_or(lane);
    partnered |= lane_bits[lane] & (0U - static_cast<LaneMask>(is_within));
    too_far |=
        lane_bits[lane] & (0U - static_cast<LaneMask>(shuffles_too_far(Kind, b[lane], c[lane])));
  }
  return {sources, partnered, too_far};
}

/// A lane that takes no part gives zero, where CUDA leaves the value undefined.
void shuffle(Machine& machine, const Strand& strand, LaneMask members) {
  constexpr std::array by_kind{routes_of<Shuffle::up>, routes_of<Shuffle::down>,
                               routes_of<Shuffle::butterfly>, routes_of<Shuffle::indexed>};
  std::byte* const registers = strand.frame->base();
  const Op& op = *strand.op;
  const auto [sources, partnered, too_far] =
      by_kind[op.mode.variant](row<u32>(registers, op.slots[meeting_first_operand]),
                               row<u32>(registers, op.slots[meeting_second_operand]));
  const Warp& warp = *machine.warp;
  Row<u64> values;
  for (unsigned lane = 0; lane < warp_size; ++lane) values[lane] = warp.offered[sources[lane]];
  bool lacks_source = false;
  for_each_lane(members == all_lanes ? 0 : strand.lanes, [&](unsigned lane) {
    if (has_lane(members, sources[lane])) return;
    values[lane] = 0;
    lacks_source = true;
  });
  deliver(strand, values, partnered);
  if (machine.rerun.follower != nullptr) machine.rerun.follower->shuffle(machine, strand, sources);
  if (warp.was_tainted || (too_far & strand.lanes) != 0 || lacks_source)
    machine.bad_values.shuffle(strand, members, sources);
}

void vote(Machine& machine, const Strand& strand, LaneMask members) {
  const LaneMask ayes = offering(*machine.warp, 1, members);
  const u64 result = std::array<u64, 4>{ayes == members, ayes != 0, ayes == members || ayes == 0,
                                        ayes}[strand.op->mode.variant];
  broadcast(strand.frame->base(), strand.op->slots[meeting_result], result, strand.lanes);
}

/// The op's variant is 1 for `match.all`, and 0 for `match.any`.
void match(Machine& machine, const Strand& strand, LaneMask members) {
  Row<u64> values{};
  LaneMask agreed = 0;
  for_each_lane(strand.lanes, [&](unsigned lane) {
    const LaneMask same = offering(*machine.warp, machine.warp->offered[lane], members);
    values[lane] = strand.op->mode.variant == 0 || same == members ? same : 0;
    if (same == members) agreed |= lane_bits[lane];
  });
  deliver(strand, values, agreed);
}

void reduce(Machine& machine, const Strand& strand, LaneMask members) {
  Lane operands{.a = machine.warp->offered[lowest_lane(members)], .mode = strand.op->mode};
  for_each_lane(members & (members - 1), [&](unsigned lane) {
    operands.b = machine.warp->offered[lane];
    operands.a = strand.op->scalar(operands);
  });
  broadcast(strand.frame->base(), strand.op->slots[meeting_result], operands.a, strand.lanes);
  if (machine.rerun.follower != nullptr) machine.rerun.follower->reduce(machine, strand, members);
}

constexpr std::array<Scalar, 6> reductions{[](const Lane& x) { return x.a + x.b; },
                                           minimum,
                                           maximum,
                                           [](const Lane& x) { return x.a & x.b; },
                                           [](const Lane& x) { return x.a | x.b; },
                                           [](const Lane& x) { return x.a ^ x.b; }};

const Op* read_active_mask(Machine& machine, const Op* op) {
  return produce_uniform(machine, op, machine.lanes);
}

bool decode_exchange(Decoder& decoder, std::string_view opcode) {
  if (opcode != "shfl" && opcode != "vote" && opcode != "match" && opcode != "redux") return false;
  require(decoder.take("sync"));
  Op op{.run = meet, .mode = {.type = decoder.take_type()}, .flow = Flow::meet};
  Type offered = op.mode.type;
  Type result = b32;
  if (opcode == "shfl") {
    op.exchange = shuffle;
    op.mode.variant = decoder.take_one({"up", "down", "bfly", "idx"});
    op.slots[meeting_first_operand] = decoder.read(2, b32);
    op.slots[meeting_second_operand] = decoder.read(3, b32);
  } else if (opcode == "vote") {
    op.exchange = vote;
    op.mode.variant = decoder.take_one({"all", "any", "uni", "ballot"});
    result = std::exchange(offered, pred);
  } else if (opcode == "match") {
    op.exchange = match;
    op.mode.variant = decoder.take_one({"any", "all"});
  } else {
    require(offered.is_integer());
    op.exchange = reduce;
    op.scalar = reductions[decoder.take_one({"add", "min", "max", "and", "or", "xor"})];
  }
  op.slots[meeting_offer] = decoder.read(1, offered);
  op.slots[meeting_mask] = decoder.read(decoder.operand_count() - 1, b32);
  const ptx::Operand& results = decoder.operand(0);
  const bool two_results = results.kind == ptx::Operand::Kind::pair;
  op.slots[meeting_result] = decoder.write(two_results ? results.parts.front() : results, result);
  if (two_results) op.slots[meeting_predicate] = decoder.write(results.parts.back(), pred);
  decoder.emit(op);
  return true;
}

void decode_barrier(Decoder& decoder) {
  if (decoder.take("cluster")) throw Unsupported{"thread block clusters"};
  decoder.take("cta");
  decoder.take("aligned");
  if (decoder.take("warp")) {
    require(decoder.take("sync"));
    Op op{.run = meet};
    op.slots[meeting_mask] = decoder.read(0, b32);
    decoder.emit(op);
  } else if (decoder.operand_count() == 1 && decoder.take("sync")) {
    decoder.emit({.run = arrive, .slots = {Slot(), Slot(), decoder.read(0, b32)}});
  } else if (decoder.operand_count() == 2 && decoder.take_any({"sync", "arrive"})) {
    decoder.emit(
        {.run = signal, .slots = {Slot(), Slot(), decoder.read(0, b32), decoder.read(1, b32)}});
  } else if (decoder.operand_count() == 3 && decoder.take("red")) {
    const auto reduction = static_cast<u8>(decoder.take_one({"popc", "and", "or"}));
    const Slot vote = decoder.read(2, pred);
    decoder.emit({.run = arrive,
                  .slots = {decoder.write(0, decoder.take_type()), vote, decoder.read(1, b32)},
                  .mode = {.variant = reduction}});
  } else {
    throw Unsupported{};
  }
}

}  // namespace

bool decode_warp_wide(Decoder& decoder, std::string_view opcode) {
  if (opcode == "bar" || opcode == "barrier") {
    decode_barrier(decoder);
    return true;
  }
  if (opcode != "activemask") return decode_exchange(decoder, opcode);
  require(decoder.take_type() == b32);
  decoder.emit({.run = read_active_mask, .slots = {decoder.write(0, b32)}});
  return true;
}

}  // namespace smemlab::sim
