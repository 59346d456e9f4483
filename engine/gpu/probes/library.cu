// The device functions that probes call. None uses shared memory of its own.
#include "log.h"

using namespace smemlab::gpu::log;

#define SMEMLAB_PROBE extern "C" __device__

extern "C" {
__device__ Config smemlab_config;
__device__ unsigned smemlab_silenced;
__device__ unsigned smemlab_stopping;
}

namespace {

template <typename T>
__device__ volatile T& fresh(T& memory) {
  return memory;
}

__device__ unsigned thread_index() {
  return threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);
}

__device__ Word block_index() {
  return blockIdx.x + Word{gridDim.x} * (blockIdx.y + Word{gridDim.y} * blockIdx.z);
}

__device__ unsigned slot_index() {
  return static_cast<unsigned>(block_index()) & smemlab_config.slot_mask;
}

__device__ Slot& own_slot() { return smemlab_config.slots[slot_index()]; }

__device__ Recollection& own_recollection() { return smemlab_config.recollections[slot_index()]; }

__device__ bool is_silent() { return smemlab_config.silent != 0 || fresh(smemlab_silenced) != 0; }

/// The same from the multiprocessor's own cache, which is far quicker. It may lag until one of its
/// blocks finds the host deaf; what is logged meanwhile is never read.
__device__ bool seems_silent() { return (smemlab_config.silent | __ldca(&smemlab_silenced)) != 0; }

/// A silent block needs one only for its copies.
__device__ bool needs_slot() { return smemlab_config.copies != 0 || !is_silent(); }

__device__ unsigned rank_in(unsigned lanes) {
  return __popc(lanes & ((1U << (thread_index() % 32)) - 1));
}

__device__ Word first_byte() {
  // The optimiser of nvcc 13.0 never finishes with __cvta_shared_to_generic here.
  Word pointer = 0;
  asm("cvta.shared.u64 %0, %1;" : "=l"(pointer) : "l"(Word{smemlab_config.first_address}));
  return pointer;
}

__device__ bool is_tagged(Word pointer) {
  return (pointer >> tag_shift) - tag_base <= unknown_origin;
}

__device__ bool in_window(Word pointer) { return __isShared(reinterpret_cast<void*>(pointer)); }

__device__ Word place_of(Word pointer) {
  const Word origin = is_tagged(pointer) ? (pointer >> tag_shift) - tag_base : unknown_origin;
  return origin << tag_shift | ((pointer - first_byte()) & offset_mask);
}

/// Unlike `__syncthreads`, this lets a warp's lanes come separately.
__device__ void meet_block() { asm volatile("barrier.sync 0;" ::: "memory"); }

/// The same, and tells each thread whether any has voted.
__device__ bool meet_and_vote(bool vote) {
  unsigned any = 0;
  asm volatile(
      "{ .reg .pred own, any; setp.ne.u32 own, %1, 0; barrier.red.or.pred any, 0, own; selp.u32 "
      "%0, 1, 0, any; }"
      : "=r"(any)
      : "r"(unsigned{vote})
      : "memory");
  return any != 0;
}

__device__ constexpr Word header_of(Record kind, unsigned value_words = 0) {
  return static_cast<Word>(kind) | value_words << value_words_shift;
}

constexpr Word golden_ratio = 0x9E3779B97F4A7C15;

/// Waits until the host has read so many words of the slot's ring.
__device__ void await_host(Word words) {
  Slot& slot = own_slot();
  Word tail = fresh(slot.tail);
  while (tail < words) {
    __nanosleep(500);
    tail = fresh(smemlab_config.rings[slot_index()].tail);
    fresh(slot.tail) = tail;
  }
  if (tail == deaf) fresh(smemlab_silenced) = 1;
}

/// Reserves words in the slot's ring, and waits until the host has read what was there.
__device__ Word reserve(unsigned words) {
  const Word start = atomicAdd(&own_slot().head, Word{words});
  if (start + words > ring_words) await_host(start + words - ring_words);
  return start;
}

__device__ void put(Word at, Word word) {
  fresh(smemlab_config.rings[slot_index()].words[at % ring_words]) =
      (at & ring_words) == 0 ? word | stamp_bit : word;
}

/// A lane's part of a record: where its key is, and how many lanes share the record.
struct Entry {
  Word key_at;
  unsigned lanes;
};

__device__ Loads& own_loads() { return own_recollection().loads[thread_index() / 32]; }

/// For a whole warp. Counts a load, and says whether the host can repeat it: see `Loads`.
__device__ bool count_load(Word hash, unsigned made) {
  const unsigned most = most_loads(blockDim.x * blockDim.y * blockDim.z);
  if (made >= most) return false;
  Loads& loads = own_loads();
  Word& known = own_recollection().known_loads[thread_index() / 32 * most + made];
  const bool is_new = made >= loads.known;
  const bool is_same = __all_sync(~0U, !is_new && known == hash);
  loads.made = made + 1;
  if (is_new) loads.known = made + 1;
  if (!is_same) known = hash;
  return is_same;
}

/// Starts one record for the lanes that are here together. It has no place if it is left out.
__device__ Entry open_record(Word header, Word path, Word key) {
  if (smemlab_config.polls != 0) own_recollection().last_poll[thread_index()] = 0;
  const Word identity = header + path * golden_ratio;
  const unsigned lanes = __match_any_sync(__activemask(), identity);
  const unsigned count = __popc(lanes);
  const unsigned rank = rank_in(lanes);
  const unsigned value_words = header >> value_words_shift & 7;
  const unsigned made = __shfl_sync(lanes, own_loads().made, __ffs(lanes) - 1);
  const Word lanes_word = lanes | Word{made} << loads_shift;
  if (count == 32 && static_cast<Record>(header) == Record::arrive) own_loads().made = 0;
  header |= Word{thread_index() / 32} << warp_shift;
  if (count == 32 && (header & is_awaited) == 0) {
    constexpr Word step_mask = 0x7FFFFFFF;
    const Word first = __shfl_sync(lanes, key, 0);
    const unsigned step = static_cast<unsigned>(key - first) & step_mask;
    const unsigned along = __shfl_sync(lanes, step, 1);
    const unsigned off_row = __ballot_sync(lanes, step != (along * rank & step_mask));
    const unsigned bits = (off_row & 0x1F) != 0      ? 2
                          : (off_row & 0x1FF) != 0   ? 3
                          : (off_row & 0x1FFFF) != 0 ? 4
                                                     : 5;
    const Word steps = along | Word{__shfl_sync(lanes, step, (1 << bits) % 32)} << 31;
    if (__all_sync(lanes, key == regular_key(first, steps, rank, bits))) {
      const Word hash = ((identity * golden_ratio + first) * golden_ratio + steps) * golden_ratio;
      if ((header & is_plain_load) != 0 && !__all_sync(lanes, (key ^ first) >> tag_shift == 0))
        header &= ~is_plain_load;
      if ((header & is_plain_load) != 0 && count_load(hash + bits, made)) return {0, lanes};
      constexpr unsigned words = header_words + regular_words;
      const Word start = __shfl_sync(lanes, rank == 0 ? reserve(words + 32 * value_words) : 0, 0);
      const Word word = rank == 0   ? header | is_regular
                        : rank == 1 ? lanes_word | Word{bits} << row_bits_shift
                        : rank == 2 ? path
                        : rank == 3 ? first
                                    : steps;
      if (rank < words) put(start + rank, word);
      return {start + words + rank - 32, lanes};  // as if the keys were there
    }
  }
  Word start = rank == 0 ? reserve(header_words + count * (1 + value_words)) : 0;
  start = __shfl_sync(lanes, start, __ffs(lanes) - 1);
#pragma unroll 1
  for (unsigned index = rank; index < header_words; index += count) {
    put(start + index, index == 0 ? header : index == 1 ? lanes_word : path);
  }
  put(start + header_words + rank, key);
  return {start + header_words + rank, lanes};
}

__device__ void put_value(Word key_at, unsigned count, unsigned value_words, uint4 value) {
  if (value_words > 0) put(key_at + count, value.x);
  if (value_words > 1) put(key_at + 2 * count, value.y);
  if (value_words > 2) put(key_at + 3 * count, value.z);
  if (value_words > 3) put(key_at + 4 * count, value.w);
}

/// Appends a whole record. Returns a place within it, or 0 if the probes are silent.
__device__ __noinline__ Word append(Word header, Word path, Word key, uint4 value) {
  if (seems_silent()) return 0;
  const Entry entry = open_record(header, path, key);
  put_value(entry.key_at, __popc(entry.lanes), header >> value_words_shift & 7, value);
  __syncwarp(entry.lanes);
  return entry.key_at;
}

__device__ void append(Record kind, unsigned site, Word path, Word key = 0) {
  append(header_of(kind) | Word{site} << site_shift, path, key, {});
}

__device__ Copies& own_copies() {
  const unsigned threads = blockDim.x * blockDim.y * blockDim.z;
  return reinterpret_cast<Copies*>(smemlab_config.copies)[slot_index() * threads + thread_index()];
}

/// Blocks take a slot in the order of their numbers, because a block may wait for earlier ones. The
/// order in which a GPU starts them is not promised, so a slot that stays free goes to any.
__device__ void take_slot(Slot& slot) {
  constexpr unsigned patience = 2000;
  const Word block = block_index();
  const Word slots = Word{smemlab_config.slot_mask} + 1;
  const bool has_turn = block < slots || smemlab_config.blocks >= Blocks::listed;
  for (unsigned idle = 0; needs_slot(); __nanosleep(1000)) {
    if (fresh(slot.busy) != 0) {
      idle = 0;
    } else if ((has_turn || fresh(slot.next_block) == block || ++idle > patience) &&
               atomicCAS(&slot.busy, 0, 1) == 0) {
      const Word blocks = Word{gridDim.x} * gridDim.y * gridDim.z;
      __threadfence();
      fresh(slot.next_block) = block + slots < blocks ? block + slots : 0;
      atomicExch(&slot.live_threads, blockDim.x * blockDim.y * blockDim.z);
      return;
    }
  }
}

/// Whether `Config::blocks` has this one.
__device__ bool choose_block() {
  const Config& config = smemlab_config;
  if (config.blocks == Blocks::all) return true;
  const auto block = static_cast<unsigned>(block_index());
  bool is_chosen = config.blocks != Blocks::listed;
#pragma unroll 1
  for (unsigned at = 0; at < config.listed; ++at) is_chosen |= config.list[at] == block;
  return is_chosen && config.marks[block] != config.mark;
}

/// For the block's first thread. Returns whether the block is to run.
__device__ bool start_block() {
  const Config& config = smemlab_config;
  const bool needs_listener =
      config.blocks == Blocks::until_silence || config.blocks == Blocks::listed;
  if (!choose_block() || (needs_listener && is_silent())) return false;
  take_slot(own_slot());
  if (config.blocks != Blocks::all) config.marks[block_index()] = config.mark;
  unsigned processor = 0;
  asm volatile("mov.u32 %0, %%smid;" : "=r"(processor));
  append(header_of(Record::begin, 1), 0, block_index(), {processor});
  return true;
}

/// `count` threads call this, each with its own `rank`.
__device__ __noinline__ void log_snapshot(unsigned rank, unsigned count) {
  for (unsigned offset = 16 * rank; offset < smemlab_config.shared_bytes; offset += 16 * count) {
    uint4 bytes{};
    const auto* from = reinterpret_cast<const volatile unsigned char*>(first_byte() + offset);
    const unsigned size = min(16U, smemlab_config.shared_bytes - offset);
    if (size == 16) {
      const auto* words = reinterpret_cast<const volatile unsigned*>(from);
      bytes = {words[0], words[1], words[2], words[3]};
    } else {
      Word low = 0;
      Word high = 0;
#pragma unroll 1
      for (unsigned at = 0; at < size; ++at) {
        const Word byte = Word{from[at]} << at % 8 * 8;
        low |= at < 8 ? byte : 0;
        high |= at < 8 ? 0 : byte;
      }
      bytes = {unsigned(low), unsigned(low >> 32), unsigned(high), unsigned(high >> 32)};
    }
    append(header_of(Record::snapshot, max_value_words), 0, offset, bytes);
  }
}

}  // namespace

/// Tells the host where the kernel is about to be stopped, if no other thread has.
SMEMLAB_PROBE __noinline__ void smemlab_stop(unsigned site, Word path, unsigned why) {
  if (atomicCAS(&smemlab_stopping, 0, 1) == 0) {
    Shared& shared = *smemlab_config.shared;
    fresh(shared.stop_site) = site;
    fresh(shared.stop_thread) = thread_index();
    fresh(shared.stop_path) = path;
    fresh(shared.stop) = why;
    __threadfence_system();
    atomicExch(&smemlab_stopping, 2);
  }
  while (fresh(smemlab_stopping) != 2) __nanosleep(100);
}

/// Ends the kernel if its time is up.
SMEMLAB_PROBE void smemlab_poll(unsigned site, Word path) {
  if (fresh(smemlab_config.shared->abort) == 0) return;
  smemlab_stop(site, path, static_cast<unsigned>(Stop::time_limit));
  __trap();
}

/// Starts a block. Returns 1 if it should only report its arrays' addresses, and end.
SMEMLAB_PROBE unsigned smemlab_begin(unsigned site) {
  if (smemlab_config.describing != 0) return 1;
  const unsigned threads = blockDim.x * blockDim.y * blockDim.z;
  if (thread_index() == 0 && block_index() % 1024 == 1023) smemlab_poll(site, 0);
  if (!meet_and_vote(thread_index() == 0 && start_block())) return 1;
  own_loads() = {};
  if (smemlab_config.polls != 0) own_recollection().last_poll[thread_index()] = 0;
  if (smemlab_config.copies != 0) {
    Copies& copies = own_copies();
    copies.started = copies.landed = copies.commits = 0;
  }
  if (smemlab_config.detailed != 0) {
    log_snapshot(thread_index(), threads);
    meet_block();
  }
  return 0;
}

SMEMLAB_PROBE void smemlab_describe(unsigned index, unsigned address) {
  if (smemlab_config.describing != 0) fresh(smemlab_config.shared->addresses[index]) = address;
}

/// The last threads to leave take the final snapshot and free the slot.
SMEMLAB_PROBE void smemlab_exit(unsigned site, Word path) {
  if (!needs_slot()) return;
  append(Record::exit, site, path);
  Slot& slot = own_slot();
  const unsigned lanes = __activemask();
  const unsigned count = __popc(lanes);
  __threadfence();  // the slot's next block, on any multiprocessor, must come after these stores
  __syncwarp(lanes);
  const bool last = rank_in(lanes) == 0 && atomicSub(&slot.live_threads, count) == count;
  if (!__any_sync(lanes, last)) return;
  if (smemlab_config.detailed != 0) log_snapshot(rank_in(lanes), count);
  __syncwarp(lanes);
  if (!last) return;
  append(Record::end, 0, 0);
  __threadfence();
  atomicExch(&slot.busy, 0);
}

SMEMLAB_PROBE void smemlab_arrive(unsigned site, Word path, unsigned number) {
  if (smemlab_config.detailed != 0 && !seems_silent()) fresh(own_slot().snapshot_due) = 1;
  append(Record::arrive, site, path, number);
}

SMEMLAB_PROBE void smemlab_signal(unsigned site, Word path, unsigned number, unsigned threads) {
  append(Record::signal, site, path, number | Word{threads} << 32);
}

SMEMLAB_PROBE void smemlab_shuffle(unsigned site, Word path, unsigned kind, unsigned b, unsigned c,
                                   unsigned mask) {
  append(Record::shuffle, site, path,
         (b & 31) | (b > 31 ? 1U << shuffle_far_shift : 0) | (c & 0x1F1F) << shuffle_c_shift |
             kind << shuffle_kind_shift | Word{mask} << shuffle_mask_shift);
}

/// After a barrier, whichever lanes come first take the snapshot: any others may have exited.
SMEMLAB_PROBE void smemlab_depart() {
  const unsigned lanes = __activemask();
  const bool first = rank_in(lanes) == 0 && atomicExch(&own_slot().snapshot_due, 0) != 0;
  if (__any_sync(lanes, first)) log_snapshot(rank_in(lanes), __popc(lanes));
  __syncwarp(lanes);
  meet_block();
}

SMEMLAB_PROBE void smemlab_warp_sync(unsigned site, Word path, unsigned members) {
  append(Record::warp_sync, site, path, members);
}

SMEMLAB_PROBE void smemlab_print() { fresh(smemlab_config.shared->printed) = 1; }

/// For an event that has nothing to tell but its place and its lanes.
SMEMLAB_PROBE void smemlab_event(unsigned site, Word path, unsigned record) {
  append(static_cast<Record>(record), site, path);
}

/// The pointer without its tag if the access takes place (`model::takes_place`), else 0.
SMEMLAB_PROBE Word smemlab_reach(Word pointer, unsigned width) {
  const Word address = pointer & offset_mask;
  const Word offset = address - first_byte();
  const Word size = smemlab_config.shared_bytes;
  return offset < size && offset + width <= size && (offset & (width - 1)) == 0 ? address : 0;
}

SMEMLAB_PROBE void smemlab_access(Word header, Word path, Word pointer, uint4 value) {
  append(header, path, place_of(pointer), value);
}

namespace {

__device__ __noinline__ void land_oldest(Copies& copies) {
  const Copies::Copy& copy = copies.ring[copies.landed++ % Copies::capacity];
  const unsigned width = copy.header >> width_shift & 0xFF;
  auto* target = reinterpret_cast<volatile unsigned*>(smemlab_reach(copy.pointer, width));
#pragma unroll 1
  for (unsigned word = 0; target != nullptr && word < width / 4; ++word)
    target[word] = copy.words[word];
  append(copy.header, copy.path, place_of(copy.pointer),
         {copy.words[0], copy.words[1], copy.words[2], copy.words[3]});
}

}  // namespace

/// The data lands as late as it may, as on the simulator. `header` is that of its store.
SMEMLAB_PROBE __noinline__ void smemlab_start_copy(Word header, Word path, Word pointer,
                                                   uint4 value) {
  const unsigned lanes = __activemask();
  Copies& copies = own_copies();
  if (copies.started - copies.landed == Copies::capacity) land_oldest(copies);
  __syncwarp(lanes);
  copies.ring[copies.started++ % Copies::capacity] = {
      header, path, pointer, {value.x, value.y, value.z, value.w}, copies.commits};
  append((header & ~Word{0xFF}) | static_cast<Word>(Record::async_copy), path, place_of(pointer),
         value);
}

SMEMLAB_PROBE void smemlab_commit_copies() { ++own_copies().commits; }

/// Lands the copies that at least so many commits have followed.
SMEMLAB_PROBE __noinline__ void smemlab_land_copies(unsigned commits) {
  const unsigned lanes = __activemask();
  Copies& copies = own_copies();
  const auto is_due = [&] {
    return copies.landed != copies.started &&
           copies.commits - copies.ring[copies.landed % Copies::capacity].group >= commits;
  };
  while (__any_sync(lanes, is_due())) {
    if (is_due()) land_oldest(copies);
  }
}

/// With `smemlab_finish_access`, logs an access in a place that was taken before it happened.
SMEMLAB_PROBE __noinline__ Word smemlab_start_access(Word header, Word path, Word pointer) {
  if (seems_silent()) return 0;
  const Entry entry = open_record(header, path, place_of(pointer));
  return entry.key_at << 6 | __popc(entry.lanes);
}

SMEMLAB_PROBE void smemlab_finish_access(Word started, unsigned value_words, uint4 value) {
  if (started != 0) put_value(started >> 6, started & 63, value_words, value);
}

/// For a record whose key needs no translation.
SMEMLAB_PROBE void smemlab_record(Word header, Word path, Word key, uint4 value) {
  append(header, path, key & offset_mask, value);
}

/// For a global access that is `may_repeat` or `is_awaited`.
SMEMLAB_PROBE __noinline__ void smemlab_strong_access(Word header, Word path, Word address,
                                                      uint4 value) {
  if (is_silent()) return;
  Word& last = own_recollection().last_poll[thread_index()];
  const Word hash = ((header * golden_ratio + path) * golden_ratio + address * 2) | 1;
  if ((header & may_repeat) != 0 && last == hash) return;
  const Word place = append(header, path, address & offset_mask, value);
  if ((header & may_repeat) != 0) last = hash;
  if ((header & is_awaited) != 0 && place != 0) await_host(place + 1);
}

SMEMLAB_PROBE unsigned smemlab_watching() {
  return block_index() < smemlab_config.watched_blocks && thread_index() < 32;
}

SMEMLAB_PROBE void smemlab_sample(Word header, Word key, uint4 value) {
  const Word pointer = value.x | Word{value.y} << 32;
  if ((key & sample_is_pointer) != 0 && (is_tagged(pointer) || in_window(pointer))) {
    const Word place = place_of(pointer);
    value = {unsigned(place), unsigned(place >> 32)};
    key |= sample_is_place;
  } else if (smemlab_config.detailed == 0) {
    return;
  }
  append(header, 0, key, value);
}

/// A pointer without its tag. Any other number stays as it is.
SMEMLAB_PROBE Word smemlab_untag(Word value) {
  const Word distance = (value & offset_mask) - first_byte() + (Word{1} << 24);
  return is_tagged(value) && distance < (Word{1} << 25) ? value & offset_mask : value;
}
