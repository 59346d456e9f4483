#include "sim/run/source_follower.h"

#include "ptx/instructions.h"
#include "sim/addresses.h"
#include "sim/run/barriers.h"
#include "sim/run/machine.h"

namespace smemlab::sim {
namespace {

using model::SourceSet;

/// Of joins, lines and samples together.
constexpr std::size_t most_replay_records = std::size_t{4} << 20;

}  // namespace

SourceFollower::SourceFollower(const model::Block& block, const LoggedValues& logged)
    : logged_(logged) {
  replay.value_from.resize(block.activity.addresses.size());
  replay.address_from.resize(block.activity.addresses.size());
  for (std::uint32_t index = 0; index < block.activity.events.size(); ++index) {
    if (block.activity.events[index].kind == model::EventKind::release)
      after_barriers_.push_back(index + 1);
  }
}

SourceSet SourceFollower::join(SourceSet one, SourceSet other) {
  const auto [older, newer] = std::minmax(one, other);
  if (older == 0 || older == newer) return newer;
  const std::size_t first_join = replay.value_from.size() + 1;
  if (newer >= first_join && std::ranges::count(replay.joins[newer - first_join], older) != 0)
    return newer;
  replay.joins.push_back({older, newer});
  return first_join + replay.joins.size() - 1;
}

void SourceFollower::add(Sets& into, const Sets& more, LaneMask lanes) {
  if (more == Sets{}) return;
  for_each_lane(lanes, [&](unsigned lane) { into[lane] = join(into[lane], more[lane]); });
}

SourceFollower::Sets SourceFollower::sets_of(const Frame& frame, Slot slot, LaneMask lanes) {
  Sets all{};
  for (unsigned half = 0; half < halves_of(slot); ++half)
    add(all, shadow_at(frame.sources, (2 * slot.offset) + half), lanes);
  return all;
}

void SourceFollower::compute(Machine& machine, const Op* op) {
  Frame& frame = *machine.frame;
  if (!op->slots[0] || frame.sources.empty()) return;
  const LaneMask first = op->flow == Flow::select ? predicate(machine.registers, op->slots[3]) : 0;
  Sets result{};
  for (std::size_t index = 1; index < op->slots.size(); ++index) {
    const bool is_choice = op->flow == Flow::select && index <= 2;
    const LaneMask lanes = machine.lanes & (!is_choice ? all_lanes : index == 1 ? first : ~first);
    add(result, sets_of(frame, op->slots[index], lanes), lanes);
  }
  set_shadow(frame.sources, op->slots[0], result, machine.lanes);
}

void SourceFollower::transfer(Machine& machine, const Op* op) {
  Frame& frame = *machine.frame;
  auto& stack = warps_[machine.warp->index].stack;
  const Sets address_from = sets_of(frame, op->slots[0], machine.lanes);
  const std::uint64_t* bases = row<std::uint64_t>(machine.registers, op->slots[0]);
  const bool stores = op->flow == Flow::store;
  for (unsigned index = 0; index < op->mode.variant; ++index) {
    const Slot value = op->slots[1 + index];
    for (unsigned half = 0; half < halves_of(value); ++half) {
      const std::uint32_t key = (2 * value.offset) + half;
      Sets moved = stores ? shadow_at(frame.sources, key) : address_from;
      for_each_lane(machine.lanes, [&](unsigned lane) {
        const Address address = bases[lane] + op->immediate + (index * value.type.bytes());
        const unsigned thread = machine.warp->thread(lane);
        if (is_near(address, local_window)) {
          const auto word = static_cast<std::uint32_t>((address - local_window) / 4) + half;
          if (!stores) {
            if (const auto held = stack.find(word); held != stack.end())
              moved[lane] = join(moved[lane], held->second[lane]);
          } else if (moved[lane] != 0 || stack.contains(word)) {
            SourceSet& held = stack[word][lane];
            held = value.type.bytes() < 4 ? join(held, moved[lane]) : moved[lane];
          }
        } else if (logged_.is_next(thread, *op->source)) {
          const model::AccessId access = logged_.next(thread, *op->source);
          replay.address_from[access] = address_from[lane];
          if (stores) replay.value_from[access] = join(replay.value_from[access], moved[lane]);
          moved[lane] = access + 1;
        }
      });
      if (!stores) set_shadow(frame.sources, key, moved, machine.lanes);
    }
  }
}

void SourceFollower::update(Machine& machine, const Op* op) {
  Frame& frame = *machine.frame;
  const Sets address_from = sets_of(frame, op->slots[0], machine.lanes);
  Sets operands = sets_of(frame, op->slots[2], machine.lanes);
  add(operands, sets_of(frame, op->slots[3], machine.lanes), machine.lanes);
  Sets found{};
  for_each_lane(machine.lanes, [&](unsigned lane) {
    const unsigned thread = machine.warp->thread(lane);
    if (!logged_.is_next(thread, *op->source)) return;
    const model::AccessId access = logged_.next(thread, *op->source);
    replay.address_from[access] = address_from[lane];
    replay.value_from[access] = operands[lane];
    found[lane] = access + 1;
  });
  set_shadow(frame.sources, op->slots[1], found, machine.lanes);
}

/// A vote or a reduction gives every lane what any lane brought.
void SourceFollower::offer(Machine& machine, const Op* op) {
  const Sets offered = sets_of(*machine.frame, op->slots[meeting_offer], machine.lanes);
  const bool shuffles = op->source->opcode == "shfl";
  SourceSet all = 0;
  for_each_lane(machine.lanes, [&](unsigned lane) {
    warps_[machine.warp->index].offered[lane] = offered[lane];
    if (!shuffles) all = join(all, offered[lane]);
  });
  Sets result{};
  result.fill(all);
  set_shadow(machine.frame->sources, op->slots[meeting_result], result, machine.lanes);
}

void SourceFollower::shuffle(Machine& machine, const Strand& strand,
                             const Row<std::uint8_t>& lanes_read) {
  Sets result{};
  for_each_lane(strand.lanes, [&](unsigned lane) {
    result[lane] = warps_[machine.warp->index].offered[lanes_read[lane]];
  });
  set_shadow(strand.frame->sources, strand.op->slots[meeting_result], result, strand.lanes);
}

std::uint32_t SourceFollower::position_of(const Warp& warp, unsigned lane) const {
  const std::size_t barriers =
      std::min<std::size_t>(warps_[warp.index].barriers[lane], after_barriers_.size() - 1);
  return std::max(logged_.position(warp.thread(lane)), after_barriers_[barriers]);
}

void SourceFollower::note_line(Machine& machine, const Op* op) {
  const Warp& warp = *machine.warp;
  machine.recorder.sample(machine, machine.at(op));
  for (model::Sample& sample : machine.recorder.samples()) {
    sample.position = position_of(warp, sample.thread % warp_size);
    samples.push_back(sample);
    replay.sample_steps.push_back(replay.lines.size());
  }
  machine.recorder.samples().clear();

  const std::vector<model::Site>& sites = machine.code.image().program().sites;
  const model::Id site = op->source->site;
  if (site >= sites.size() || !sites[site].location.known() || op->source->mark ||
      op->source->opcode == "bra")
    return;
  const std::pair line(sites[site].location, machine.frame->path);
  const std::size_t first = replay.lines.size();
  for_each_lane(machine.lanes, [&](unsigned lane) {
    if (std::exchange(warps_[warp.index].lines[lane], line) == line) return;
    const std::uint32_t position = position_of(warp, lane);
    if (replay.lines.size() == first || replay.lines.back().position != position) {
      replay.lines.push_back({line.second, position, site, 0, warp.index});
    }
    replay.lines.back().lanes |= lane_bit(lane);
  });
}

void SourceFollower::before(Machine& machine, const Op* op) {
  if (replay.joins.size() + replay.lines.size() + samples.size() > most_replay_records)
    throw LeftTheLog{};
  if (op->source == nullptr) return;
  note_line(machine, op);
  auto& sources = machine.frame->sources;
  const auto& slots = op->slots;
  const std::uint32_t half = op->immediate >= 32 ? 1 : 0;
  if (op->run == arrive)
    for_each_lane(machine.lanes,
                  [&](unsigned lane) { ++warps_[machine.warp->index].barriers[lane]; });
  switch (op->flow) {
    case Flow::compute:
    case Flow::select:
      return compute(machine, op);
    case Flow::copy:
      return copy_shadow(sources, slots[0], sources, slots[1], machine.lanes);
    case Flow::extract:
      return set_shadow(sources, slots[0], shadow_at(sources, (2 * slots[1].offset) + half),
                        machine.lanes);
    case Flow::insert: {
      const Sets inserted = sets_of(*machine.frame, slots[2], machine.lanes);
      copy_shadow(sources, slots[0], sources, slots[1], machine.lanes);
      Sets held =
          slots[2].type.bits < 32 ? shadow_at(sources, (2 * slots[0].offset) + half) : Sets{};
      add(held, inserted, machine.lanes);
      return set_shadow(sources, (2 * slots[0].offset) + half, held, machine.lanes);
    }
    case Flow::load:
    case Flow::store:
      return transfer(machine, op);
    case Flow::atomic:
      return update(machine, op);
    case Flow::meet:
      return offer(machine, op);
    case Flow::branch:
      return;
  }
}

}  // namespace smemlab::sim
