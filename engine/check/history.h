#pragma once

#include <span>
#include <vector>

#include "check/clash.h"
#include "check/footprint.h"
#include "check/order/block_order.h"

namespace smemlab::check {

/// An earlier read or atomic update that a write races with.
struct Overtaken {
  std::uint32_t word = 0;
  std::uint8_t bytes = 0;
  bool atomic = false;
  LineId line = 0;
};

/// Who has touched each word of a block's shared memory since the last barrier.
///
/// A word keeps a short chain of records for each line and sort of access. A record is dropped when
/// a newer one would race with everything that it would, and none is added once two warps are in
/// the chain, since any later thread is outside one of them. So every pair of racing lines is found
/// in whatever order the accesses come, and a long interval takes no more memory than a short one.
/// Where flags can order one warp and not another, more warps are kept, up to a limit.
class History {
 public:
  explicit History(BlockOrder& order) : order_(order) {}

  void begin_block(const model::Launch& launch);

  /// Forgets every access, in constant time.
  void release();

  /// Adds the sound lanes of an access, and finds its clashes.
  void add(const WarpAccess& access);

  /// Whether the block has written a word whose readers were too many to remember.
  [[nodiscard]] bool may_have_missed() const { return may_have_missed_; }

  // Of the last access.
  [[nodiscard]] std::span<const Clash> clashes() const { return clashes_; }
  /// The earlier accesses that it races with, each with those of its lanes.
  [[nodiscard]] std::span<const std::pair<model::Position, LaneMask>> raced() const {
    return raced_;
  }
  [[nodiscard]] std::span<const Overtaken> overtaken() const { return overtaken_; }

 private:
  /// A `reread` is a load by a thread that has itself just stored the word. Like a store it has a
  /// value, and does not race with other stores of that value.
  enum Role : std::uint8_t { load = 1, reread = 2, store = 4, atomic = 8 };
  /// Among a cell's roles: a reader was not remembered.
  static constexpr std::uint32_t lost_reader = 16;

  /// Some lanes of one warp that did the same thing to one word.
  struct Record {
    model::Position position = 0;
    std::uint32_t key = 0;  ///< line, strength, role and the mask of bytes
    LaneMask lanes = 0;
    std::uint32_t value = 0;
    std::uint32_t next = 0;  ///< an older record, or zero
    model::Id array = model::no_id;
    std::uint8_t warp = 0;
    std::uint8_t lead = 0;  ///< a lane that was in the event at `position`; others may be merged in
    std::uint8_t width = 0;

    [[nodiscard]] std::uint8_t bytes() const { return key & 15; }
    [[nodiscard]] unsigned role() const { return (key >> 4) & 15; }
    [[nodiscard]] Strength strength() const { return static_cast<Strength>((key >> 8) & 7); }
    [[nodiscard]] LineId line() const { return key >> 11; }
    [[nodiscard]] Record as(Role other) const {
      Record changed = *this;
      changed.key = (key & ~0xF0U) | (other << 4);
      return changed;
    }
  };

  class Rivals;

  struct Cell {
    std::uint32_t epoch = 0;
    std::uint32_t quiet_key = 0;  ///< a further such access would meet nothing and add nothing
    std::uint32_t newest = 0;
    std::uint32_t roles = 0;
  };

  template <Role role>
  void add_words(const WarpAccess& access, Strength strength);
  void add_loads(std::uint32_t word, Record loads);
  void visit(std::uint32_t word, const Record& access);
  LaneMask unordered(const Record& access, const Record& earlier);
  void drop_ordered(Cell& cell, const Record& access);
  bool compare(std::uint32_t word, const Record& access, const Record& earlier);
  void note(std::uint32_t word, const Record& access, const Record& earlier, LaneMask lanes,
            bool same_value);
  void remember_read(Cell& cell, const Record& access, bool could_clash);
  void remember_value(Cell& cell, const Record& access, bool contested);
  void absorb(Cell& cell, const Record& access);
  void add_shared_stores(const WarpAccess& access, std::uint32_t word, unsigned first_byte,
                         Record stores);
  void push(Cell& cell, const Record& access);
  void unlink(std::uint32_t& link);

  BlockOrder& order_;
  bool may_have_missed_ = false;
  std::vector<Cell> cells_;
  std::vector<Record> records_;  ///< the first is never used
  std::uint32_t used_ = 1;
  std::uint32_t free_ = 0;
  std::uint32_t epoch_ = 0;
  std::vector<Record> rereads_;
  std::vector<Clash> clashes_;
  std::vector<std::pair<model::Position, LaneMask>> raced_;
  std::vector<Overtaken> overtaken_;
};

}  // namespace smemlab::check
