#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "model/program.h"

/// What one block did. Both engines write these, and every check and view reads them.
namespace smemlab::model {

inline constexpr unsigned warp_size = 32;
using LaneMask = std::uint32_t;

/// A place that may lie far outside the memory that it was meant for, with the origin of its
/// pointer. In shared memory the origin is an array, and the offset counts from the block's first
/// byte. In global memory there is no origin, and the offset is the device's address.
class MemoryAddress {
 public:
  static constexpr Id max_arrays = 4095;

  MemoryAddress() = default;
  /// `origin` is `no_id` where the engine can't tell, as in optimised code.
  constexpr MemoryAddress(Id origin, std::int64_t offset)
      : bits_((static_cast<std::uint64_t>(offset) << 16) | ((origin + 1) & 0xFFFF)) {}

  [[nodiscard]] constexpr Id origin() const { return static_cast<Id>(bits_ & 0xFFFF) - 1; }
  [[nodiscard]] constexpr std::int64_t offset() const {
    return static_cast<std::int64_t>(bits_) >> 16;
  }
  [[nodiscard]] constexpr std::uint64_t global() const { return bits_ >> 16; }
  [[nodiscard]] constexpr MemoryAddress moved(std::int64_t by) const {
    MemoryAddress other;
    other.bits_ = bits_ + (static_cast<std::uint64_t>(by) << 16);
    return other;
  }
  bool operator==(const MemoryAddress&) const = default;

 private:
  std::uint64_t bits_ = 0;
};

using WarpAddresses = std::array<MemoryAddress, warp_size>;

/// Where a whole warp's lanes are, in bytes from the first: they go along a row in equal steps, and
/// the warp may have up to eight such rows, equally far apart.
class Pattern {
 public:
  /// A step is less than this either way.
  static constexpr std::int64_t longest_step = std::int64_t{1} << 30;

  /// A row has `1 << row_bits` lanes. Rows that continue each other become one.
  constexpr Pattern(std::int64_t along, std::int64_t across = 0, unsigned row_bits = 5) {
    const bool is_one_row = row_bits == 5 || across == along * (1 << row_bits);
    bits_ = (static_cast<std::uint64_t>(along) << 33) |
            (is_one_row ? 0 : (static_cast<std::uint64_t>(across) << 33 >> 31) | (5 - row_bits));
  }

  [[nodiscard]] constexpr std::int64_t along() const {
    return static_cast<std::int64_t>(bits_) >> 33;
  }
  [[nodiscard]] constexpr std::int64_t across() const {
    return static_cast<std::int64_t>(bits_ << 31) >> 33;
  }
  [[nodiscard]] constexpr unsigned row_bits() const { return 5 - (bits_ & 3); }
  [[nodiscard]] constexpr unsigned row_length() const { return 1U << row_bits(); }

  [[nodiscard]] constexpr std::int64_t at(unsigned lane) const {
    return (along() * (lane & (row_length() - 1))) + (across() * (lane >> row_bits()));
  }
  /// The least and the greatest of those.
  [[nodiscard]] constexpr std::pair<std::int64_t, std::int64_t> range() const {
    const std::int64_t in_row = along() * (row_length() - 1);
    const std::int64_t of_rows = across() * ((warp_size - 1) >> row_bits());
    return {std::min<std::int64_t>(in_row, 0) + std::min<std::int64_t>(of_rows, 0),
            std::max<std::int64_t>(in_row, 0) + std::max<std::int64_t>(of_rows, 0)};
  }
  [[nodiscard]] constexpr bool is_aligned(unsigned width) const {
    return ((along() | across()) & (width - 1)) == 0;
  }
  bool operator==(const Pattern&) const = default;

 private:
  std::uint64_t bits_ = 0;
};

/// Whether an access takes place. Otherwise a store is dropped and a load gives zero.
constexpr bool takes_place(std::int64_t offset, unsigned width, std::uint32_t shared_bytes) {
  return offset >= 0 && offset + width <= shared_bytes && (offset & (width - 1)) == 0;
}

enum class EventKind : std::uint8_t {
  load,          ///< a lane's value: what it read
  store,         ///< a lane's value: what it wrote
  atomic,        ///< a lane's value: what it found, then what it left (twice the width)
  arrive,        ///< the lanes reached `__syncthreads` or one of its variants
  release,       ///< all live threads have arrived, and go on; site and path of the last arrival
  warp_sync,     ///< these lanes met at a `__syncwarp`, or had exited and were in its mask
  exit,          ///< the lanes left the kernel
  fence,         ///< `__threadfence` or one of its variants
  exchange,      ///< the lanes reached a shuffle, a vote, a match or a warp reduction
  async_copy,    ///< to these addresses: they hold its data only after a wait that covers it
  async_commit,  ///< the lanes' copies since their last commit form a group
  async_wait,    ///< the lanes' groups are complete, but for the latest `Semantics::number`
  signal,  ///< the lanes reached a barrier for some warps; they wait there if its order acquires
  bypass,  ///< the lanes reached code that lies beyond the barrier of this site, on every path
  /// A subscript left its dimension. A lane's address has the array as its origin, or outside
  /// shared memory the variable, and its value is four subscripts of 32 bits, outermost first.
  bad_subscript,
};

enum class Space : std::uint8_t { shared, global, constant, local };

/// PTX ISA, "Memory Consistency Model". A `volatile` access is weak there, but is kept apart here.
enum class MemoryOrder : std::uint8_t {
  weak,
  is_volatile,
  relaxed,
  acquire,
  release,
  acq_rel,
  seq_cst
};

/// The threads for which an order holds; `none` for a weak or volatile access.
enum class MemoryScope : std::uint8_t { none, block, cluster, device, system };

/// What the checks need to know of the arithmetic of an access.
enum class Operation : std::uint8_t {
  other,
  count,  ///< `atomicAdd`, `atomicSub`, `atomicInc` or `atomicDec`
  exchange,
  compare_and_swap,
  keep_bits,   ///< a load whose value is only stored back, around a bit-field
  async_copy,  ///< the store of an `async_copy`'s data, at any time up to the wait that covers it
  arrival,     ///< at an `mbarrier`
  arrival_of_copies,  ///< the same, once all of the thread's copies are complete
  end_of_phase,       ///< the load by which a thread finds an `mbarrier`'s phase complete
};

/// What an instruction says beyond its kind.
struct Semantics {
  Space space = Space::shared;            ///< of an access
  MemoryOrder order = MemoryOrder::weak;  ///< of an access or a fence
  MemoryScope scope = MemoryScope::none;  ///< the same
  std::uint8_t number = 0;  ///< of a barrier; of an access, its `Operation`; see also `async_wait`
  std::uint8_t warps : 6 = 0;  ///< that a barrier waits for; 0 for the whole block
  bool unaligned : 1 = false;  ///< threads may meet at different instructions of this barrier
  /// A GPU logged the read before it took place, so it may have seen what is logged after it, up to
  /// these lanes' next event.
  bool early : 1 = false;

  [[nodiscard]] Operation operation() const { return static_cast<Operation>(number); }
  [[nodiscard]] bool acquires() const {
    return order == MemoryOrder::acquire || order >= MemoryOrder::acq_rel;
  }
  [[nodiscard]] bool releases() const { return order >= MemoryOrder::release; }
  bool operator==(const Semantics&) const = default;
};

/// One instruction, executed together by some lanes of a warp. The bit-fields keep it to 32 bytes.
struct Event {
  CallPath path = 0;
  Id site = no_id;
  LaneMask lanes = 0;               ///< zero for `release`
  std::uint32_t first_address = 0;  ///< in `Activity::addresses`: one per lane, lowest first
  std::uint32_t first_value = 0;    ///< in `Activity::values`: `value_size()` bytes per lane
  EventKind kind = EventKind::load;
  std::uint8_t warp = 0;
  std::uint8_t width : 6 = 0;  ///< bytes per lane: 1, 2, 4, 8 or 16; zero unless an access
  bool has_values : 1 = false;
  /// All lanes take part, and the event has only the first one's address, and then a `Pattern`.
  /// Only engines and checks meet that: `Activity::append` gives each lane its own.
  bool is_regular : 1 = false;
  Semantics semantics;

  [[nodiscard]] bool has_addresses() const {
    return is_access() || kind == EventKind::async_copy || kind == EventKind::bad_subscript;
  }
  [[nodiscard]] bool is_access() const { return kind <= EventKind::atomic; }
  [[nodiscard]] bool is_global_access() const {
    return is_access() && semantics.space == Space::global;
  }
  /// Whether the views of shared memory show it. The rest are there for the checks.
  [[nodiscard]] bool is_shown() const {
    return is_access() ? is_shared_access() : kind < EventKind::bypass;
  }

  // The next three are false for an access to any other space.
  [[nodiscard]] bool is_shared_access() const {
    return is_access() && semantics.space == Space::shared;
  }
  [[nodiscard]] bool reads() const { return is_shared_access() && kind != EventKind::store; }
  [[nodiscard]] bool writes() const { return is_shared_access() && kind != EventKind::load; }
  [[nodiscard]] unsigned lane_count() const { return static_cast<unsigned>(std::popcount(lanes)); }
  [[nodiscard]] unsigned value_size() const {
    if (!has_values) return 0;
    return kind == EventKind::atomic ? 2U * width : width;
  }
};

/// The number of a block's events that have happened: 0 is its start, and event `n` leads from
/// position `n` to `n + 1`.
using Position = std::uint64_t;

/// The whole of the block's shared memory: at its start, after each `release`, and at its end.
struct Snapshot {
  Position position = 0;
  std::vector<std::uint8_t> bytes;
};

/// Up to eight bytes of a variable, as one thread held them when it next executed an event at or
/// after `position`. A value holds until the next sample of the same thread, variable and offset.
struct Sample {
  Position position = 0;
  std::uint64_t bits = 0;  ///< a `MemoryAddress` if `points_to_shared`
  Id variable = no_id;
  std::uint16_t thread = 0;
  std::uint8_t offset = 0;  ///< within the variable: a multiple of 8, below `max_sampled_bytes`
  bool points_to_shared = false;
};
inline constexpr unsigned max_sampled_bytes = 64;

/// One lane's part in an access.
struct Access {
  std::uint32_t thread = 0;  ///< linear: x + y * blockDim.x + z * blockDim.x * blockDim.y
  MemoryAddress address;
  std::span<const std::uint8_t> value;  ///< see `EventKind`; empty unless `has_values`
};

/// A run of consecutive events of one block. Positions count from the block's start, not the run's.
struct Activity {
  Position start = 0;
  std::vector<Event> events;
  std::vector<MemoryAddress> addresses;
  std::vector<std::uint8_t> values;
  std::vector<Snapshot> snapshots;  ///< ordered by position
  std::vector<Sample> samples;      ///< ordered by position
  std::size_t regular_events = 0;

  [[nodiscard]] Position end() const { return start + events.size(); }
  /// How many addresses it stands for.
  [[nodiscard]] std::size_t lane_accesses() const {
    return addresses.size() + (regular_events * (warp_size - 2));
  }

  /// Of a regular event.
  [[nodiscard]] Pattern pattern(const Event& event) const {
    return std::bit_cast<Pattern>(addresses[event.first_address + 1]);
  }
  /// `rank` counts the event's lanes.
  [[nodiscard]] MemoryAddress address(const Event& event, unsigned rank) const {
    return event.is_regular ? addresses[event.first_address].moved(pattern(event).at(rank))
                            : addresses[event.first_address + rank];
  }
  /// One for each lane of the event. They may be put into `room`.
  [[nodiscard]] const MemoryAddress* addresses_of(const Event& event, WarpAddresses& room) const;

  /// Calls `visit(Access)` for each lane of an access, lowest first.
  template <typename Visit>
  void for_each_access(const Event& event, Visit&& visit) const {
    const std::size_t size = event.value_size();
    unsigned rank = 0;
    for (LaneMask rest = event.lanes; rest != 0; rest &= rest - 1, ++rank) {
      visit(Access{(event.warp * warp_size) + static_cast<unsigned>(std::countr_zero(rest)),
                   address(event, rank),
                   std::span(values).subspan(event.first_value + (rank * size), size)});
    }
  }

  /// Both give the last event its addresses.
  void add_addresses(const MemoryAddress* first, unsigned count);
  void add_addresses(MemoryAddress first, Pattern pattern) {
    events.back().is_regular = true;
    ++regular_events;
    addresses.push_back(first);
    addresses.push_back(std::bit_cast<MemoryAddress>(pattern));
  }

  /// Adds the run that follows this one.
  void append(const Activity& next);

  /// Empties the run, so that it can collect what follows.
  void advance();

  /// That it would add to another.
  [[nodiscard]] std::size_t bytes() const;
};

}  // namespace smemlab::model
