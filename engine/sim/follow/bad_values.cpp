#include "sim/follow/bad_values.h"

#include "sim/run/barriers.h"
#include "sim/run/machine.h"

namespace smemlab::sim {
namespace {

/// Beyond so many in a block, origins that differ only in their place count as one.
constexpr std::size_t most_origins = std::size_t{1} << 16;

}  // namespace

void BadValues::begin_block() {
  origins_.clear();
  numbers_.clear();
  reported_.clear();
  shared_.clear();
  follows_all_ = machine_.rerun.follow != Follow::undefined;
  if (machine_.rerun.follow == Follow::unwritten)
    shared_.assign((machine_.shared.size() + 3) / 4, {~0U});
  for (Warp& warp : machine_.warps) {
    if (!std::exchange(warp.was_tainted, false)) continue;
    warp.stack_taints.clear_from(0);
    warp.offered_taints = {};
  }
}

bool BadValues::holds_taints(const Warp& warp, const Frame* frame) const {
  while (frame != nullptr && frame->taints.empty()) frame = frame->caller;
  return frame != nullptr || !warp.stack_taints.empty();
}

bool BadValues::follows_undefined() const {
  return machine_.rerun.follower == nullptr && machine_.rerun.follow <= Follow::unwritten;
}

/// Puts the strand aside after this op, so that it goes on under watch.
void BadValues::start_following() {
  machine_.warp->was_tainted = true;
  if (!machine_.is_followed) machine_.limit = 0;
}

const Op* BadValues::run(const Op* op) {
  Frame& frame = *machine_.frame;
  machine_.warp->was_tainted = true;
  if (machine_.rerun.follow == Follow::not_finite &&
      (op->flow == Flow::compute || op->flow == Flow::select || op->flow == Flow::load ||
       picks_special(op)))
    return run_among_floats(op);
  switch (op->flow) {
    case Flow::compute:
    case Flow::select:
      compute(op);
      break;
    case Flow::copy:
      frame.taints.copy(op->slots[0], frame.taints, op->slots[1], machine_.lanes);
      break;
    case Flow::extract:
    case Flow::insert:
      move_field(op);
      break;
    case Flow::load:
    case Flow::store:
      transfer(op);
      break;
    case Flow::atomic:
      update(op);
      break;
    case Flow::branch:
      // The toolkit's functions branch on their arguments too, to no effect but on their result.
      if (const auto& sites = machine_.code.image().program().sites;
          frame.taints.has(op->slots[0]) && follows_undefined() &&
          op->source->site < sites.size() && sites[op->source->site].location.known()) {
        const Taints taints = used_taints(op, op->slots[0]);
        for_each_lane(machine_.lanes, [&](unsigned lane) {
          use(op, lane, taints[lane], op->source->mark ? Use::address : Use::branch);
        });
      }
      break;
    case Flow::meet:
      break;
  }
  return op->run(machine_, op);
}

model::BadValue BadValues::value_at(const Strand& strand, unsigned lane, Origin origin) const {
  return {.origin = origin,
          .site = strand.op->source->site,
          .path = strand.frame->path,
          .position = machine_.recorder.position(),
          .thread = machine_.warp->thread(lane)};
}

std::uint32_t BadValues::add_origin(const model::BadValue& value) {
  const std::uint64_t place = origins_.size() < most_origins ? value.place : 0;
  std::uint32_t& number =
      numbers_[{value.site, value.path, value.thread, value.origin, place, value.variable}];
  if (number == 0) {
    origins_.push_back({value});
    number = origins_.size();
  }
  return number;
}

std::uint32_t BadValues::origin_here(const Op* op, unsigned lane, Origin origin,
                                     std::uint64_t place, model::Id variable) {
  model::BadValue value = value_at(machine_.at(op), lane, origin);
  value.place = place;
  value.variable = variable;
  value.operation = op->source->opcode;
  // Of a toolkit's function, the user knows only the one that they called.
  const auto& sites = machine_.code.image().program().sites;
  for (const Frame* frame = machine_.frame;
       frame->caller != nullptr && op->source->site < sites.size() &&
       !sites[op->source->site].location.known();
       op = frame->call, frame = frame->caller) {
    value.operation = frame->routine->name;
  }
  return add_origin(value);
}

/// Tells the observer of each origin in the source once.
void BadValues::use(const Op* op, unsigned lane, Taint taint, Use how, Address address) {
  if (!taint) return;
  auto [value, is_reported] = origins_[taint.origin - 1];
  // An overflow matters to each access that it leads astray.
  const bool is_per_use = value.origin == Origin::overflow;
  if (is_reported && !is_per_use) return;
  origins_[taint.origin - 1].is_reported = true;
  if (!reported_
           .emplace(value.site, value.path, value.origin,
                    is_per_use ? op->source->site : value.variable)
           .second)
    return;
  value.use = how;
  value.use_site = op->source->site;
  value.use_path = machine_.frame->path;
  value.use_thread = machine_.warp->thread(lane);
  value.use_address = address;
  machine_.recorder.tell(value);
}

void BadValues::unset_register(Slot slot, model::Id variable) {
  if (!follows_undefined()) return;
  Taints taints;
  taints.fill({~std::uint64_t{0}, Taint::unused_variable | (variable + 1)});
  set_taints(*machine_.frame, slot, taints, machine_.lanes);
  start_following();
}

void BadValues::unset_stack(const UnsetVariable& variable) {
  if (!follows_undefined()) return;
  Shadows<WordTaint>& stack = machine_.warp->stack_taints;
  std::uint32_t word = (machine_.frame->local_start + variable.offset) / 4;
  for (const std::uint32_t bits : variable.bits) {
    Row<WordTaint> taints = stack.at(word);
    for (WordTaint& taint : taints)
      taint = {taint.bits | bits, Taint::unused_variable | (variable.variable + 1)};
    if (bits != 0) stack.set(word, taints, machine_.lanes);
    ++word;
  }
  start_following();
}

void BadValues::meet(const Op* op) {
  Warp& warp = *machine_.warp;
  LaneMask inside = 0;
  for (unsigned lane = 0; lane < warp_size; ++lane) inside |= warp.expected[lane] & lane_bits[lane];
  if (const LaneMask outside = machine_.lanes & ~inside; outside != 0 && follows_undefined()) {
    const unsigned lane = lowest_lane(outside);
    model::BadValue value = value_at(machine_.at(op), lane, Origin::caller_outside_mask);
    value.mask = warp.expected[lane];
    use(op, lane, {1, add_origin(value)}, Use::none);
  }
  if (op->exchange == nullptr || !warp.was_tainted) return;
  // A vote or a reduction gives every lane what any lane brought.
  const Taints offered = used_taints(op, op->slots[meeting_offer]);
  Taints result{};
  for_each_lane(machine_.lanes, [&](unsigned lane) {
    warp.offered_taints[lane] = offered[lane];
    if (offered[lane] && !result[0]) result.fill({~std::uint64_t{0}, offered[lane].origin});
  });
  set_taints(*machine_.frame, op->slots[meeting_result], result, machine_.lanes);
  machine_.frame->taints.clear(op->slots[meeting_predicate], machine_.lanes);
}

void BadValues::shuffle(const Strand& strand, LaneMask members, const Row<std::uint8_t>& sources) {
  Warp& warp = *machine_.warp;
  const auto operand = [&](MeetingSlot slot) {
    return row<std::uint32_t>(strand.frame->base(), strand.op->slots[slot]);
  };
  Taints result{};
  for_each_lane(strand.lanes, [&](unsigned lane) {
    const LaneMask mask = warp.expected[lane];
    const unsigned source = sources[lane];
    const std::uint32_t distance = operand(meeting_first_operand)[lane];
    const std::uint32_t bounds = operand(meeting_second_operand)[lane];
    const bool is_too_far =
        shuffles_too_far(static_cast<Shuffle>(strand.op->mode.variant), distance, bounds);
    if (has_lane(members, source)) result[lane] = warp.offered_taints[source];
    if ((has_lane(members, source) && !is_too_far) || !has_lane(mask, lane) || !follows_undefined())
      return;
    model::BadValue value =
        value_at(strand, lane,
                 is_too_far                                             ? Origin::no_partner
                 : warp.thread(source) >= machine_.launch.block.count() ? Origin::not_launched
                 : has_lane(mask, source)                               ? Origin::exited
                 : machine_.code.kernel().traits.asks_active_mask && has_lane(warp.live, source)
                     ? Origin::outside_active_mask
                     : Origin::outside_mask);
    value.mask = is_too_far ? shuffle_width(bounds) : mask;
    value.place = is_too_far ? distance : source;
    result[lane] = {~std::uint64_t{0}, add_origin(value)};
  });
  set_taints(*strand.frame, strand.op->slots[meeting_result], result, strand.lanes);
  if (!strand.frame->taints.empty()) start_following();
}

}  // namespace smemlab::sim
