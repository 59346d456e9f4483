#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "sim/run/async_copies.h"
#include "sim/run/frames.h"

namespace smemlab::sim {

template <typename T>
using Row = std::array<T, warp_size>;

/// Lanes of a warp that stand at the same op, by way of the same calls.
struct Strand {
  Frame* frame = nullptr;
  const Op* op = nullptr;
  LaneMask lanes = 0;
  bool yielded = false;  ///< it seems to wait in a loop for other lanes
};

/// The strands of a warp that can run. Always running the one that is least far on in its
/// routine, and only until it catches up with another, makes lanes reconverge as early as they can.
class ReadyStrands {
 public:
  [[nodiscard]] bool empty() const { return strands_.empty(); }
  [[nodiscard]] std::size_t size() const { return strands_.size(); }
  /// Null unless there is exactly one.
  [[nodiscard]] Strand* only() { return size() == 1 ? strands_.data() : nullptr; }

  /// Joins it to a strand that stands at the same place, if there is one.
  void add(const Strand& strand) {
    if (empty()) {
      // Field by field, as it was just written: a wider copy would stall the processor.
      strands_.emplace_back(strand.frame, strand.op, strand.lanes, strand.yielded);
    } else {
      insert(strand);
    }
  }

  Strand take(std::size_t index);

  /// The strand that is furthest behind in the code. One that has yielded is taken only if all
  /// have.
  Strand take_hindmost() {
    if (size() > 1) return take(hindmost());
    const Strand only = strands_.back();
    strands_.clear();
    return only;
  }

  /// The op of `strand`'s frame at which it catches up with another strand; null if there is none.
  [[nodiscard]] const Op* next_ahead(const Strand& strand) const;

 private:
  void insert(const Strand& strand);
  std::size_t hindmost();

  std::vector<Strand> strands_;  ///< the furthest on first
};

/// The `.local` memory of a warp's threads.
class Stacks {
 public:
  [[nodiscard]] std::uint8_t* of(unsigned lane) { return bytes_.data() + (lane * stride_); }
  [[nodiscard]] std::size_t stride() const { return stride_; }
  void reserve(std::size_t bytes) {
    if (bytes > stride_) grow(bytes);
  }
  void clear() { stride_ = 0; }

 private:
  void grow(std::size_t bytes);

  std::vector<std::uint8_t> bytes_;
  std::size_t stride_ = 0;
};

/// Recognises lanes that wait for a lock or a flag: one op finds one address unchanged, many times.
class SpinDetector {
 public:
  void polled(const Op* op, std::uint64_t address) {
    repeats_ = op == op_ && address == address_ ? repeats_ + 1 : 0;
    op_ = op;
    address_ = address;
  }
  void slept() { repeats_ = enough; }
  void reset() { repeats_ = 0; }
  [[nodiscard]] bool spinning() const { return repeats_ >= enough; }

 private:
  static constexpr unsigned enough = 4;

  const Op* op_ = nullptr;
  std::uint64_t address_ = 0;
  unsigned repeats_ = 0;
};

struct Warp {
  unsigned index = 0;
  LaneMask live = 0;
  ReadyStrands ready;
  std::vector<Strand> at_barrier;
  std::vector<Strand>
      signalling;               ///< at a barrier for some warps, until the rest of this one is too
  std::vector<Strand> meeting;  ///< at a `*_sync` instruction, for other lanes of the warp
  SpinDetector spin;
  unsigned lonely_iterations = 0;  ///< of loops, while other strands were ready
  Stacks stacks;
  model::CopyGroups<AsyncCopy> copies;
  std::array<Row<std::uint32_t>, 3> thread_index{};
  Row<LaneMask> expected{};      ///< the member mask of each lane that is meeting
  Row<std::uint64_t> offered{};  ///< and the value that it brought
  std::pair<const Op*, std::uint64_t> last_global_read;  ///< and its first address

  // For `BadValues`.
  bool was_tainted = false;  ///< in this block
  Shadows<WordTaint> stack_taints;
  Row<Taint> offered_taints{};

  [[nodiscard]] unsigned thread(unsigned lane) const { return (index * warp_size) + lane; }
};

}  // namespace smemlab::sim
