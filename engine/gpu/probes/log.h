#pragma once

#include <cstdint>

/// What the probes on the device and the drain on the host agree on. `nvcc` compiles this too.
///
/// A block holds one slot while it runs, and appends records to that slot's ring in mapped host
/// memory. The top bit of every word alternates from lap to lap, so the host can tell word by word
/// what has arrived, and the device needs no fence.
namespace smemlab::gpu::log {

using Word = unsigned long long;  // the type of CUDA's 64-bit atomics

constexpr unsigned ring_words = 8192;
constexpr Word stamp_bit = Word{1} << 63;

/// A record is three words (header, lanes, call path), then a key for each lane, and then each
/// lane's first 32 bits of value, each lane's second 32 bits, and so on.
constexpr unsigned header_words = 3;
constexpr unsigned max_value_words = 4;

enum class Record : std::uint8_t {
  load,       ///< key: a place
  store,      ///< key: a place
  atomic,     ///< key: a place
  arrive,     ///< key: the barrier's number
  warp_sync,  ///< key: the member mask
  exit,
  begin,     ///< key: the block's linear index; value: the multiprocessor
  end,       ///< the slot is free again
  snapshot,  ///< key: an offset; value: the 16 bytes there
  sample,    ///< the site is a variable; key: see `sample_*`; value: its bytes, or a place
  fence,
  exchange,
  shuffle,  ///< key: see `shuffle_*`
  signal,   ///< key: the barrier's number, and from bit 32 its threads
  bypass,
  bad_subscript,  ///< key: the array; value: the subscripts
  async_copy,     ///< key: a place
  async_commit,
  async_wait,
};

// The header's fields.
constexpr unsigned width_shift = 8;
/// A load from shared memory that orders nothing and has no values: see `Loads`.
constexpr Word is_plain_load = Word{1} << 15;
constexpr unsigned value_words_shift = 16;
/// A whole warp's keys go in even steps along rows of lanes, and from row to row. Two words
/// stand for them: lane 0's key, and the steps, of 31 bits each.
constexpr Word is_regular = Word{1} << 19;
constexpr unsigned regular_words = 2;
constexpr unsigned warp_shift = 20;
constexpr Word is_global = Word{1} << 25;  ///< of an access, whose key is then the address
/// The lanes go on only once the host has read the record, so that it knows of a release before
/// any other block can see it.
constexpr Word is_awaited = Word{1} << 26;
/// A thread logs it only if its last record was another. That keeps spinning threads quiet.
constexpr Word may_repeat = Word{1} << 27;
constexpr unsigned site_shift = 28;

// The fields above the lanes.
constexpr unsigned row_bits_shift = 32;  ///< a regular record's rows have `1 << bits` lanes
constexpr unsigned loads_shift = 40;     ///< the warp's `Loads::made` before the record

// A shuffle's key has its operand `b` in the lowest five bits.
constexpr unsigned shuffle_c_shift = 5;
constexpr unsigned shuffle_far_shift = 10;  // `b` has higher bits too; `c` has none here
constexpr unsigned shuffle_kind_shift = 18;
constexpr unsigned shuffle_mask_shift = 20;

// A place is a signed offset from the block's first byte, below the pointer's tag less `tag_base`.
constexpr unsigned tag_shift = 48;
constexpr Word tag_base = 0x5000;
constexpr Word unknown_origin = 0xFFF;
constexpr Word offset_mask = (Word{1} << tag_shift) - 1;

// A sample's key is the piece's offset in the variable, with these flags.
constexpr Word sample_is_pointer = 0x100;
constexpr Word sample_is_place = 0x200;

#ifdef __CUDACC__
#define SMEMLAB_ANYWHERE __host__ __device__
#else
#define SMEMLAB_ANYWHERE
#endif

SMEMLAB_ANYWHERE constexpr Word regular_key(Word first, Word steps, unsigned lane, unsigned bits) {
  const long long along = static_cast<long long>(steps << 33) >> 33;
  const long long across = static_cast<long long>(steps << 2) >> 33;
  return first +
         static_cast<Word>((along * (lane & ((1U << bits) - 1))) + (across * (lane >> bits)));
}

enum class Stop : std::uint8_t { none, time_limit, unsupported, trap, misaligned };

/// A slot's log, in mapped host memory.
struct Ring {
  alignas(128) Word tail;  ///< words that the host has read
  alignas(128) Word words[ring_words];
};

/// Tiled kernels make the same loads after every barrier. So a warp numbers its regular plain loads
/// from its last barrier on, and logs only one that differs from the last of that number. The host
/// remembers them too, and the warp's next record tells it how many to repeat.
struct Loads {
  static constexpr unsigned capacity = 4096;  ///< for all warps of a block

  unsigned made;   ///< since the whole warp last arrived at a barrier, up to `most_loads`
  unsigned known;  ///< the most that `made` has been in this block
};

/// That each warp remembers.
SMEMLAB_ANYWHERE constexpr unsigned most_loads(unsigned threads) {
  return threads <= 256 ? Loads::capacity / 8 : Loads::capacity / 32;
}

/// A slot's state, in device memory. It starts as zeros.
struct alignas(128) Slot {
  Word head;        ///< words reserved so far
  Word tail;        ///< a copy of the ring's, which is slow to read
  Word next_block;  ///< of this launch, that should have it next; else zero
  unsigned busy;
  unsigned live_threads;
  unsigned snapshot_due;
};

/// What a slot's block remembers, in device memory. The block sets it up.
struct alignas(128) Recollection {
  Word last_poll[1024];  ///< for each thread, a hash of its last record if that was `may_repeat`
  Loads loads[32];
  Word known_loads[Loads::capacity];  ///< hashes of their records
};

/// A ring's tail once the host reads none of them any more. The probes then fall silent.
constexpr Word deaf = ~Word{0};

/// In mapped host memory.
struct Shared {
  unsigned abort;  ///< set by the host at the time limit
  unsigned printed;

  // The first thread that stopped the kernel.
  unsigned stop;
  unsigned stop_site;
  unsigned stop_thread;
  Word stop_path;

  unsigned addresses[unknown_origin + 1];  ///< of the kernel's arrays, when describing
};

/// One thread's asynchronous copies that have not landed, in device memory.
struct Copies {
  static constexpr unsigned capacity = 32;  ///< beyond that the oldest lands early, as it may

  struct Copy {
    Word header;  ///< of its store
    Word path;
    Word pointer;
    unsigned words[max_value_words];
    unsigned group;
  };
  unsigned started;
  unsigned landed;
  unsigned commits;
  Copy ring[capacity];
};

/// Which blocks of the grid run. The others end at once.
enum class Blocks : unsigned {  // NOLINT(performance-enum-size): `Config` has no padding
  all,
  until_silence,  ///< those that start before it
  listed,         ///< the same, of those in `Config::list` that have not run
  remaining,      ///< those that have not run
};

/// In device memory, set by the host before a launch.
struct Config {
  static constexpr unsigned most_listed = 128;

  Shared* shared;
  Ring* rings;
  Slot* slots;
  Recollection* recollections;
  unsigned* marks;      ///< has `mark` for each block that has run; unless `all` do
  Word copies;          ///< the address of each slot's threads' `Copies`, if the code has any
  unsigned describing;  ///< only report the arrays' addresses
  unsigned first_address;
  unsigned shared_bytes;
  unsigned detailed;
  unsigned watched_blocks;
  unsigned polls;      ///< some records are `may_repeat`
  unsigned slot_mask;  ///< gives a block's slot, from its index
  unsigned silent;     ///< from the start
  Blocks blocks;
  unsigned mark;
  unsigned listed;
  unsigned unused;  ///< leaves no padding, since the host copies all bytes
  unsigned list[most_listed];

  bool operator==(const Config&) const = default;
};

}  // namespace smemlab::gpu::log
