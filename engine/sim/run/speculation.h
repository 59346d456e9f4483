#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "sim/memory.h"
#include "sim/run/warp.h"

namespace smemlab::sim {

/// Thrown when blocks that run ahead of their turn need something that only their turn can give.
struct OutOfTurn {};

/// The memory of consecutive blocks that run ahead of their turn. It keeps their writes to itself,
/// and remembers what they read, so that it can tell later whether they would have done the same in
/// their turn. Device memory must not change while they run.
///
/// Only allocations that the launch has written to go through it. The first write to any other is
/// `OutOfTurn`, so those can be read directly.
class Speculation {
 public:
  /// An atomic operation whose result nobody looks at. It can wait for its turn.
  struct Update {
    void (*apply)(const Update&) = nullptr;
    const Op* op = nullptr;
    std::uint8_t* bytes = nullptr;
    std::uint64_t operand = 0;
  };

  /// Forgets the last blocks, but keeps the room that they took.
  void begin(std::size_t shared_bytes);

  [[nodiscard]] std::span<std::uint8_t> shared() { return shared_; }

  /// Notes an access to `shared()`. Reading what an earlier block left there is `OutOfTurn`.
  void touch_shared(model::EventKind kind, unsigned width, LaneMask lanes,
                    const Row<std::uint8_t*>& targets);

  void touch_shared(model::EventKind kind, unsigned width, std::size_t first,
                    model::Pattern pattern);

  [[nodiscard]] bool has_written_all_shared() const { return first_stale_ == stale_.size(); }

  /// Turns the targets of an access to device memory into the speculation's own copies.
  void redirect(model::EventKind kind, unsigned width, LaneMask lanes, Row<std::uint8_t*>& targets);

  /// Any later access to those bytes, but for another update, is `OutOfTurn`.
  void defer(const Update& update, unsigned width);

  /// How much host memory it has taken for device memory.
  [[nodiscard]] std::size_t bytes() const;

  /// Whether device memory still holds what the blocks read from it.
  [[nodiscard]] bool is_current() const;

  /// Does to device memory and to the real shared memory what the blocks did.
  void apply(std::span<std::uint8_t> shared) const;

 private:
  using ByteMask = std::uint64_t;
  static constexpr std::size_t line_size = Memory::line_size;

  struct Line {
    alignas(16) std::array<std::uint8_t, line_size> now;
    std::array<std::uint8_t, line_size> found;
    std::uint8_t* home = nullptr;
    ByteMask read = 0;  ///< before the speculation wrote them
    ByteMask written = 0;
    ByteMask updated = 0;
  };

  template <typename Offset>
  void touch_offsets(model::EventKind kind, unsigned width, LaneMask lanes, Offset offset_of);
  std::uint32_t& entry_for(const std::uint8_t* home);
  Line& line_at(std::uint8_t* home);

  std::vector<std::uint8_t> shared_;
  std::vector<ByteMask> stale_;  ///< the bytes of `shared_` that the speculation has not written
  std::size_t first_stale_ = 0;  ///< in `stale_`: all before it are zero
  std::vector<Line> lines_;      ///< never move
  /// A hash table of indices into `lines_`, plus one. `std::unordered_map` would take longer than
  /// a kernel that copies an array.
  std::vector<std::uint32_t> table_;
  std::vector<Update> updates_;
};

}  // namespace smemlab::sim
