#pragma once

#include "check/clash.h"
#include "check/global/touches.h"
#include "check/order/block_order.h"

namespace smemlab::check {

/// Adds one block's accesses to what the launch has done in global memory, and finds their clashes.
///
/// A segment keeps a short list of visits. A visit goes when a later one of its manner is ordered
/// after it, and none is added once two unordered warps of its block, or two blocks, are there: any
/// later thread is outside one of them. So a race is found in whatever order the accesses come.
/// Where flags can order one of the two and not the other, a few more are kept instead.
class GlobalHistory {
 public:
  explicit GlobalHistory(BlockOrder& order) : order_(order) {}

  void begin_block() {
    forgotten_stores_.clear();
    may_have_missed_ = false;
  }

  /// Whether the block has written bytes whose readers were too many to remember.
  [[nodiscard]] bool may_have_missed() const { return may_have_missed_; }

  /// The caller holds the lock of `page`. The clashes are valid until the next call.
  std::span<const Clash> add(const GlobalAccess& access, Manner manner, const Touch& touch,
                             Page& page);

 private:
  /// Some bytes of a visit, and the lanes that touch them.
  struct Share {
    ByteMask bytes = 0;
    LaneMask lanes = 0;
  };

  enum class Question : std::uint8_t { races, replaces };

  Share unordered(const Visit& visit, const Visit& earlier, ByteMask bytes, Question question);
  ByteMask current_bytes(const Segment& segment, const Visit& load, std::uint64_t address);
  void add_visit(Segment& segment, const Visit& visit, std::uint64_t address, ByteMask changed);
  void note(const Visit& visit, const Visit& earlier, Share racing, std::uint64_t address);
  ByteMask remember(Segment& segment, Visit visit);
  ByteMask remember_among_flags(Segment& segment, Visit visit);
  void append(Segment& segment, const Visit& visit);

  BlockOrder& order_;
  std::vector<Clash> clashes_;
  bool may_have_missed_ = false;
  /// By thread, the address of its last store that others stood for. It may read that back.
  std::vector<std::uint64_t> forgotten_stores_;
};

}  // namespace smemlab::check
