#include "sim/follow/source_follower.h"

#include "ptx/instructions.h"
#include "sim/addresses.h"
#include "sim/run/barriers.h"
#include "sim/run/machine.h"

namespace smemlab::sim {
namespace {

/// Of sets, parts, lines and samples together.
constexpr std::size_t most_replay_records = std::size_t{4} << 20;

/// How far from a `__constant__` variable a load may fall and still be meant for it.
constexpr std::int64_t constant_reach = 1 << 16;

unsigned width_of(const Op& access) { return access.mode.variant * access.slots[1].type.bytes(); }

}  // namespace

SourceFollower::SourceFollower(const model::Block& block, const LoggedValues& logged,
                               const ConstantVariables& constants)
    : log_(block.activity),
      logged_(logged),
      constants_(constants),
      is_global_(log_.addresses.size()) {
  replay_.value_from.resize(log_.addresses.size());
  replay_.address_from.resize(log_.addresses.size());
  for (std::uint32_t index = 0; index < log_.events.size(); ++index) {
    const model::Event& event = log_.events[index];
    if (event.kind == model::EventKind::release) after_barriers_.push_back(index + 1);
    if (event.is_global_access())
      std::fill_n(is_global_.begin() + event.first_address, event.lane_count(), true);
  }
}

model::Replay SourceFollower::finish() {
  sets_.renumber();
  std::ranges::stable_sort(replay_.parts, {}, &model::StoredPart::store);
  return std::move(replay_);
}

void SourceFollower::add(Words& into, const Words& more, LaneMask lanes) {
  if (more == Words{}) return;
  for_each_lane(lanes, [&](unsigned lane) {
    into[lane] = {.set = sets_.join(into[lane].set, sets_.whole(more[lane]))};
  });
}

SourceFollower::Words SourceFollower::words_of(const Frame& frame, Slot slot, LaneMask lanes) {
  Words all{};
  for (unsigned half = 0; half < halves_of(slot); ++half)
    add(all, frame.sources.at(shadow_key(slot, half)), lanes);
  return all;
}

void SourceFollower::compute(Machine& machine, const Op* op) {
  Frame& frame = *machine.frame;
  if (!op->slots[0] || frame.sources.empty()) return;
  const LaneMask first = op->flow == Flow::select ? predicate(machine.registers, op->slots[3]) : 0;
  Words result{};
  for (std::size_t index = 1; index < op->slots.size(); ++index) {
    const bool is_choice = op->flow == Flow::select && index <= 2;
    const LaneMask lanes = machine.lanes & (!is_choice ? all_lanes : index == 1 ? first : ~first);
    add(result, words_of(frame, op->slots[index], lanes), lanes);
  }
  frame.sources.set(op->slots[0], result, machine.lanes);
}

void SourceFollower::extract(Machine& machine, const Op* op) {
  const auto byte = static_cast<std::uint32_t>(op->immediate / 8);
  Words words = machine.frame->sources.at(shadow_key(op->slots[1], byte / 4));
  for_each_lane(machine.lanes, [&](unsigned lane) {
    words[lane] = sets_.bytes_of(words[lane], byte % 4, std::max(op->slots[0].type.bytes(), 1U));
  });
  machine.frame->sources.set(op->slots[0], words, machine.lanes);
}

void SourceFollower::insert(Machine& machine, const Op* op) {
  auto& sources = machine.frame->sources;
  const Slot field = op->slots[2];
  const std::array inserted{sources.at(shadow_key(field)), sources.at(shadow_key(field, 1))};
  sources.copy(op->slots[0], sources, op->slots[1], machine.lanes);
  const auto byte = static_cast<std::uint32_t>(op->immediate / 8);
  for (unsigned half = 0; 4 * half < field.type.bytes(); ++half) {
    const std::uint32_t key = shadow_key(op->slots[0], (byte / 4) + half);
    Words words = sources.at(key);
    for_each_lane(machine.lanes, [&](unsigned lane) {
      words[lane] = sets_.replaced(words[lane], byte % 4, field.type.bytes(), inserted[half][lane]);
    });
    sources.set(key, words, machine.lanes);
  }
}

void SourceFollower::use_stack(Shadows<WordSources>& stack, bool stores, std::uint32_t at,
                               unsigned lane, Set address_from) {
  WordSources loaded;
  for (Piece& piece : pieces_) {
    const std::uint32_t word = (at + piece.offset) / 4;
    const unsigned within = (at + piece.offset) % 4;
    if (stores) {
      if (piece.size != 0)
        stack.set(word, lane,
                  sets_.replaced(stack.at(word, lane), within, piece.size, piece.words[lane]));
      continue;
    }
    if (piece.size != 0) loaded = sets_.bytes_of(stack.at(word, lane), within, piece.size);
    if (piece.size == 0 || address_from != 0)
      loaded = {.set = sets_.join(sets_.whole(loaded), address_from)};
    piece.words[lane] = loaded;
  }
}

/// Gives 0 unless the address is meant for one of the user's variables.
SourceFollower::Set SourceFollower::load_constant(const Machine& machine, const Op* op,
                                                  Address address, unsigned lane,
                                                  Set address_from) {
  const auto found = constants_.find(machine.memory.nearest(address));
  if (found == constants_.end()) return 0;
  const auto& [memory, variable] = *found;
  const auto offset = static_cast<std::int64_t>(address - memory->address);
  if (offset < -constant_reach || offset > 2 * constant_reach || log_.events.empty()) return 0;
  auto constant = std::ranges::find(replay_.constants, variable, &model::Constant::variable);
  if (constant == replay_.constants.end()) {
    constant = replay_.constants.insert(constant,
                                        {variable, {memory->bytes, memory->bytes + memory->size}});
  }
  return sets_.add({.path = machine.frame->path,
                    .site = op->source->site,
                    .position = position_of(*machine.warp, lane),
                    .constant = static_cast<std::uint32_t>(constant - replay_.constants.begin()),
                    .offset = static_cast<std::int32_t>(offset),
                    .address_from = address_from,
                    .thread = static_cast<std::uint16_t>(machine.warp->thread(lane)),
                    .width = static_cast<std::uint16_t>(width_of(*op))});
}

/// A `double` is one number, so its halves need no slices of their own.
void SourceFollower::hand_out(Set load, unsigned width, unsigned lane) {
  Set last = 0;
  for (Piece& piece : pieces_) {
    const unsigned size = piece.is_double ? 8 : piece.size;
    if (size != 0 && piece.offset % size == 0)
      last = size == width ? load : sets_.slice(load, piece.offset, size);
    piece.words[lane] = {.set = last, .copied = piece.is_double ? 0 : piece.size};
  }
}

void SourceFollower::note_store(model::AccessId store, unsigned lane) {
  const WordSources first = pieces_.front().words[lane];
  if (first.copied == 0 && first.is_mixed == 0 &&
      std::ranges::all_of(pieces_, [&](const Piece& each) { return each.words[lane] == first; })) {
    replay_.value_from[store] = first.set;
    return;
  }
  for (const Piece& piece : pieces_) {
    const WordSources word = piece.words[lane];
    const unsigned size = word.is_mixed != 0 ? 1 : piece.size;
    for (unsigned byte = 0; byte < piece.size; byte += size) {
      const WordSources part = sets_.bytes_of(word, byte, size);
      if (part.set == 0) continue;
      replay_.parts.push_back({store, part.set, static_cast<std::uint8_t>(piece.offset + byte),
                               static_cast<std::uint8_t>(size),
                               static_cast<std::uint16_t>(part.copied == size ? 1 : 0)});
    }
  }
}

void SourceFollower::transfer(Machine& machine, const Op* op) {
  Frame& frame = *machine.frame;
  OfWarp& own = warps_[machine.warp->index];
  const bool stores = op->flow == Flow::store;
  pieces_.clear();
  for (unsigned index = 0; index < op->mode.variant; ++index) {
    const Slot value = op->slots[1 + index];
    const unsigned bytes = value.type.bytes();
    for (unsigned half = 0; half < halves_of(value); ++half) {
      const std::uint32_t key = shadow_key(value, half);
      pieces_.push_back({key, (index * bytes) + (4 * half),
                         4 * half < bytes ? std::min(bytes, 4U) : 0, value.type == f64,
                         stores ? frame.sources.at(key) : Words{}});
    }
  }
  const Words address_from = words_of(frame, op->slots[0], machine.lanes);
  const std::uint64_t* bases = row<std::uint64_t>(machine.registers, op->slots[0]);
  for_each_lane(machine.lanes, [&](unsigned lane) {
    const Address address = bases[lane] + op->immediate;
    const Set leading_here = address_from[lane].set;
    if (is_near(address, local_window)) {
      return use_stack(own.stack, stores, static_cast<std::uint32_t>(address - local_window), lane,
                       leading_here);
    }
    const unsigned thread = machine.warp->thread(lane);
    const bool is_logged = logged_.is_next(thread, *op->source);
    const model::AccessId access = is_logged ? logged_.next(thread, *op->source) : 0;
    if (is_logged) replay_.address_from[access] = leading_here;
    if (stores) {
      if (!is_logged) return;
      if (is_global_[access]) own.last_stores[lane] = access;
      return note_store(access, lane);
    }
    // The simulator logs a load that misses all memory, with no address.
    const bool is_placed =
        is_logged && (!is_global_[access] || log_.addresses[access].global() != 0);
    Set load = is_placed ? 0 : load_constant(machine, op, address, lane, leading_here);
    if (load == 0 && is_logged) load = SourceSets::logged_load(access);
    if (load != 0) return hand_out(load, width_of(*op), lane);
    for (Piece& piece : pieces_) piece.words[lane] = address_from[lane];
  });
  if (stores) return;
  for (const Piece& piece : pieces_) frame.sources.set(piece.key, piece.words, machine.lanes);
}

void SourceFollower::update(Machine& machine, const Op* op) {
  Frame& frame = *machine.frame;
  const Words address_from = words_of(frame, op->slots[0], machine.lanes);
  Words operands = words_of(frame, op->slots[2], machine.lanes);
  add(operands, words_of(frame, op->slots[3], machine.lanes), machine.lanes);
  Words found{};
  for_each_lane(machine.lanes, [&](unsigned lane) {
    const unsigned thread = machine.warp->thread(lane);
    if (!logged_.is_next(thread, *op->source)) return;
    const model::AccessId access = logged_.next(thread, *op->source);
    replay_.address_from[access] = address_from[lane].set;
    replay_.value_from[access] = operands[lane].set;
    found[lane] = {.set = SourceSets::logged_load(access)};
  });
  frame.sources.set(op->slots[1], found, machine.lanes);
}

/// A vote or a reduction gives every lane what any lane brought.
void SourceFollower::offer(Machine& machine, const Op* op) {
  const Words offered = words_of(*machine.frame, op->slots[meeting_offer], machine.lanes);
  const bool shuffles = op->source->opcode == "shfl";
  Set all = 0;
  for_each_lane(machine.lanes, [&](unsigned lane) {
    warps_[machine.warp->index].offered[lane] = offered[lane];
    if (!shuffles) all = sets_.join(all, offered[lane].set);
  });
  Words result{};
  result.fill({.set = all});
  machine.frame->sources.set(op->slots[meeting_result], result, machine.lanes);
}

void SourceFollower::shuffle(Machine& machine, const Strand& strand,
                             const Row<std::uint8_t>& lanes_read) {
  Words result{};
  for_each_lane(strand.lanes, [&](unsigned lane) {
    result[lane] = warps_[machine.warp->index].offered[lanes_read[lane]];
  });
  strand.frame->sources.set(strand.op->slots[meeting_result], result, strand.lanes);
}

void SourceFollower::note_turns(Machine& machine, const Op* op) {
  if (op->source->mark) return;  // The program has no such branch.
  OfWarp& own = warps_[machine.warp->index];
  Row<Passage>& passages = own.passages[op];
  const LaneMask holds = predicate(machine.registers, op->slots[0]);
  for_each_lane(machine.lanes, [&](unsigned lane) {
    std::optional<model::AccessId>& store = own.last_stores[lane];
    const Passage now{has_lane(holds, lane), store.value_or(model::no_id)};
    const Passage before = std::exchange(passages[lane], now);
    if (!store || !before.condition || before.condition == now.condition ||
        before.last_store == *store)
      return;
    const Set condition = words_of(*machine.frame, op->slots[0], lane_bit(lane))[lane].set;
    if (condition != 0) replay_.turns.push_back({*store, condition});
    store.reset();
  });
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
    replay_.sample_steps.push_back(replay_.lines.size());
  }
  machine.recorder.samples().clear();

  const std::vector<model::Site>& sites = machine.code.image().program().sites;
  const model::Id site = op->source->site;
  if (site >= sites.size() || !sites[site].location.known() || op->source->mark ||
      op->source->opcode == "bra")
    return;
  const std::pair line(sites[site].location, machine.frame->path);
  const std::size_t first = replay_.lines.size();
  for_each_lane(machine.lanes, [&](unsigned lane) {
    if (std::exchange(warps_[warp.index].lines[lane], line) == line) return;
    const std::uint32_t position = position_of(warp, lane);
    if (replay_.lines.size() == first || replay_.lines.back().position != position) {
      replay_.lines.push_back({line.second, position, site, 0, warp.index});
    }
    replay_.lines.back().lanes |= lane_bit(lane);
  });
}

void SourceFollower::before(Machine& machine, const Op* op) {
  if (sets_.records() + replay_.parts.size() + replay_.lines.size() + samples.size() >
      most_replay_records)
    throw LeftTheLog{};
  if (op->source == nullptr) return;
  note_line(machine, op);
  auto& sources = machine.frame->sources;
  if (op->run == arrive)
    for_each_lane(machine.lanes,
                  [&](unsigned lane) { ++warps_[machine.warp->index].barriers[lane]; });
  switch (op->flow) {
    case Flow::compute:
    case Flow::select:
      return compute(machine, op);
    case Flow::copy:
      return sources.copy(op->slots[0], sources, op->slots[1], machine.lanes);
    case Flow::extract:
      return extract(machine, op);
    case Flow::insert:
      return insert(machine, op);
    case Flow::load:
    case Flow::store:
      return transfer(machine, op);
    case Flow::atomic:
      return update(machine, op);
    case Flow::meet:
      return offer(machine, op);
    case Flow::branch:
      return note_turns(machine, op);
  }
}

}  // namespace smemlab::sim
