// What an access does to taints. The stack and shared memory only hold a value; global memory is a
// use of it.
#include "sim/follow/bad_values.h"
#include "sim/instructions/spaces.h"

namespace smemlab::sim {
namespace {

/// The taint of `size` bytes at an offset. `word(index)` gives a word's.
template <typename Word>
Taint taint_of_bytes(u64 offset, unsigned size, Word word) {
  Taint taint;
  for (unsigned half = 0; 4 * half < size; ++half) {
    const WordTaint part = word((offset / 4) + half);
    const u64 bits = (u64{part.bits} >> (8 * (offset % 4)) << (32 * half)) & low_bits(8 * size);
    if (bits != 0) taint = {taint.bits | bits, part.origin};
  }
  return taint;
}

/// A word's taint once it has its `half` of `size` bytes at an offset.
WordTaint overwritten(WordTaint word, u64 offset, unsigned size, unsigned half, Taint taint) {
  const unsigned shift = 8 * (offset % 4);
  const auto replaced = static_cast<u32>(low_bits(8 * std::min(size, 4U)) << shift);
  const u32 bits = static_cast<u32>(taint.bits >> (32 * half) << shift) & replaced;
  word = {(word.bits & ~replaced) | bits, bits != 0 ? taint.origin : word.origin};
  return word ? word : WordTaint{};
}

}  // namespace

/// Whether it meets no taint, as most accesses of a strand that is followed do.
bool BadValues::is_plain_access(const Op* op) const {
  const Shadows<WordTaint>& taints = machine_.frame->taints;
  if (follows_all_ || taints.has(op->slots[0])) return false;
  if (op->flow != Flow::load && std::any_of(op->slots.begin() + 1, op->slots.end(),
                                            [&](Slot slot) { return taints.has(slot); }))
    return false;
  const Shadows<WordTaint>& stack = machine_.warp->stack_taints;
  if (stack.empty()) return true;
  const u64* bases = row<u64>(machine_.registers, op->slots[0]);
  const unsigned width = std::max<unsigned>(op->mode.variant, 1) * op->slots[1].type.bytes();
  bool is_plain = true;
  std::optional<Address> last;
  const bool is_alike = place_in_stacks(machine_, op, width) >= 0;
  for_each_lane(
      is_alike ? lane_bit(lowest_lane(machine_.lanes)) : machine_.lanes, [&](unsigned lane) {
        const Address address = bases[lane] + op->immediate;
        if (!is_near(address, local_window) || std::exchange(last, address) == address) return;
        for (unsigned byte = 0; byte < width; byte += 4)
          is_plain = is_plain && stack.find((address - local_window + byte) / 4) == nullptr;
      });
  return is_plain;
}

void BadValues::use_address(const Op* op) {
  if (!machine_.frame->taints.has(op->slots[0]) || machine_.rerun.follow == Follow::not_finite)
    return;
  const Taints taints = used_taints(op, op->slots[0]);
  const u64* bases = row<u64>(machine_.registers, op->slots[0]);
  for_each_lane(machine_.lanes, [&](unsigned lane) {
    if (follows_undefined() || peek(machine_, lane, bases[lane] + op->immediate, 1) == nullptr)
      use(op, lane, taints[lane], Use::address);
  });
}

Taint BadValues::load_from_stack(const Op* op, unsigned lane, std::uint32_t offset, unsigned size) {
  const Shadows<WordTaint>& stack = machine_.warp->stack_taints;
  Taint taint = taint_of_bytes(offset, size, [&](u64 word) { return stack.at(word, lane); });
  if ((taint.origin & Taint::unused_variable) == 0) return taint;
  const model::Id variable = (taint.origin & ~Taint::unused_variable) - 1;
  offset += std::countr_zero(taint.bits) / 8;
  const Frame* home = machine_.frame;
  while (home->local_start > offset) home = home->caller;
  const auto& unset = home->routine->unset_variables;
  const auto found = std::ranges::find(unset, variable, &UnsetVariable::variable);
  const u64 place = found == unset.end() ? 0 : offset - home->local_start - found->offset;
  return {taint.bits, origin_here(op, lane, Origin::unset_variable, place, variable)};
}

Taint BadValues::load(const Op* op, unsigned lane, Address address, unsigned size) {
  if (address % size != 0) return {};
  if (is_near(address, local_window)) {
    return address - local_window < machine_.frame->local_end
               ? load_from_stack(op, lane, address - local_window, size)
               : Taint{};
  }
  if (const auto shared = as_shared(address, machine_.origins)) {
    if (!model::takes_place(shared->offset(), size, 4 * shared_.size())) return {};
    Taint taint = taint_of_bytes(shared->offset(), size, [&](u64 word) { return shared_[word]; });
    if (taint && taint.origin == 0) taint.origin = origin_here(op, lane, Origin::unwritten_shared);
    return taint;
  }
  const unsigned bytes =
      machine_.rerun.unwritten ? machine_.rerun.unwritten->among(address, size) : 0;
  if (bytes == 0) return {};
  Taint taint{0, origin_here(op, lane, Origin::unwritten_global, address)};
  for (unsigned byte = 0; byte < size; ++byte)
    taint.bits |= ((bytes >> byte) & 1) != 0 ? u64{0xFF} << (8 * byte) : 0;
  return taint;
}

void BadValues::store_in_shared(std::int64_t offset, unsigned size, Taint taint) {
  if (taint && shared_.empty()) {
    shared_.resize((machine_.shared.size() + 3) / 4);
    follows_all_ = true;
  }
  if (!model::takes_place(offset, size, 4 * shared_.size())) return;
  for (unsigned half = 0; 4 * half < size; ++half) {
    WordTaint& word = shared_[(offset / 4) + half];
    word = overwritten(word, offset, size, half, taint);
  }
}

void BadValues::store(const Op* op, unsigned lane, Address address, unsigned size, Taint taint) {
  if (address % size != 0) return;
  if (is_near(address, local_window)) {
    const Address offset = address - local_window;
    Shadows<WordTaint>& stack = machine_.warp->stack_taints;
    for (unsigned half = 0; 4 * half < size && offset < machine_.frame->local_end; ++half) {
      const auto word = static_cast<std::uint32_t>((offset / 4) + half);
      stack.set(word, lane, overwritten(stack.at(word, lane), offset, size, half, taint));
    }
    return;
  }
  const auto shared = as_shared(address, machine_.origins);
  if (shared && (!taint || origin_of(taint) > Origin::no_partner))
    return store_in_shared(shared->offset(), size, taint);
  if (shared) store_in_shared(shared->offset(), size, {});
  if (!shared && machine_.rerun.unwritten) machine_.rerun.unwritten->write(address, size);
  if (follows_undefined() || machine_.rerun.watched - address < size)
    use(op, lane, taint, Use::stored, address);
}

/// The first assignment of a variable, for the whole strand at once. Returns whether it is one.
bool BadValues::stores_plain_words_in_stacks(const Op* op) {
  const unsigned width = op->mode.variant * op->slots[1].type.bytes();
  const i64 place = place_in_stacks(machine_, op, width);
  if (place < 0 || width % 4 != 0 ||
      std::ranges::any_of(op->slots, [&](Slot slot) { return machine_.frame->taints.has(slot); }))
    return false;
  for (unsigned byte = 0; byte < width; byte += 4)
    machine_.warp->stack_taints.clear((place + byte) / 4, machine_.lanes);
  return true;
}

void BadValues::transfer(const Op* op) {
  Frame& frame = *machine_.frame;
  const bool loads = op->flow == Flow::load;
  // The bits around a bit-field are only stored back.
  const bool is_plain =
      op->source->semantics.operation() == model::Operation::keep_bits || is_plain_access(op);
  if (!is_plain && !loads && stores_plain_words_in_stacks(op)) return;
  if (!is_plain) use_address(op);

  Row<u64> bases;
  if (!is_plain) gather(machine_.registers, op->slots[0], bases);
  for (unsigned index = 0; index < op->mode.variant; ++index) {
    const Slot value = op->slots[1 + index];
    if (is_plain) {
      if (loads) frame.taints.clear(value, machine_.lanes);
      continue;
    }
    const unsigned size = value.type.bytes();
    Taints taints = loads ? Taints{} : used_taints(op, value);
    for_each_lane(machine_.lanes, [&](unsigned lane) {
      const Address address = bases[lane] + op->immediate + (index * size);
      if (loads) {
        taints[lane] = load(op, lane, address, size);
      } else {
        store(op, lane, address, size, taints[lane]);
      }
    });
    if (loads) set_taints(frame, value, taints, machine_.lanes);
  }
}

void BadValues::update(const Op* op) {
  if (is_plain_access(op)) return machine_.frame->taints.clear(op->slots[1], machine_.lanes);
  use_address(op);
  const u64* bases = row<u64>(machine_.registers, op->slots[0]);
  const unsigned size = op->mode.type.bytes();
  const bool replaces = op->source->semantics.operation() == model::Operation::exchange;
  const Taints first = used_taints(op, op->slots[2]);
  const Taints second = used_taints(op, op->slots[3]);
  Taints found{};
  for_each_lane(machine_.lanes, [&](unsigned lane) {
    const Address address = bases[lane] + op->immediate;
    found[lane] = load(op, lane, address, size);
    for (const Taint left : {replaces ? Taint{} : found[lane], first[lane], second[lane]}) {
      if (left) return store(op, lane, address, size, {~u64{0}, left.origin});
    }
    store(op, lane, address, size, {});
  });
  // A compare-and-swap that starts from an unwritten read is that read's fault too.
  for_each_lane(machine_.lanes, [&](unsigned lane) {
    const Address address = bases[lane] + op->immediate;
    if (follows_undefined() && !as_shared(address, machine_.origins))
      use(op, lane, first[lane], Use::stored, address);
  });
  set_taints(*machine_.frame, op->slots[1], found, machine_.lanes);
}

void BadValues::print(const Op* op, unsigned lane, Address argument, unsigned size) {
  if (!machine_.is_followed || !follows_undefined()) return;
  const Taint taint = load(op, lane, argument, size);
  if (taint && origin_of(taint) > Origin::no_partner) use(op, lane, taint, Use::printed);
}

}  // namespace smemlab::sim
