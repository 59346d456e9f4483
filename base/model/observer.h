#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "model/activity.h"
#include "model/launch.h"

namespace smemlab::model {

/// An access outside a global, constant or local allocation, or a misaligned one, that the
/// simulator has refused. It drops the store, or gives the load zero, and goes on.
struct StrayAccess {
  Id site = no_id;
  CallPath path = 0;
  Position position = 0;  ///< where the block stood
  std::uint32_t thread = 0;
  bool writes = false;
  bool misaligned = false;  ///< else out of bounds
  std::uint8_t width = 0;
  Space space = Space::global;
  std::uint64_t start = 0;   ///< of the nearest allocation; 0 if none is near
  std::uint64_t size = 0;    ///< of that allocation
  std::int64_t offset = 0;   ///< from its start
  Id last_variable = no_id;  ///< on the stack that it goes past
};

/// A value that can't be trusted, where it came from, and what became of it.
struct BadValue {
  enum class Origin : std::uint8_t {
    // Of a shuffle's source lane.
    outside_mask,
    outside_active_mask,  ///< in a kernel that asks `__activemask()`
    exited,
    not_launched,
    no_partner,           ///< the shuffle's distance is its width or more
    caller_outside_mask,  ///< of any warp function; it needs no use
    unset_variable,
    // The rest are followed only in a saved launch, on request.
    unwritten_shared,
    unwritten_global,
    overflow,
    made_infinity,
    made_nan,
    loaded_not_finite,
  };
  enum class Use : std::uint8_t { none, stored, address, branch, printed };

  Origin origin = Origin::outside_mask;
  Id site = no_id;
  CallPath path = 0;
  Position position = 0;  ///< where the block stood
  std::uint32_t thread = 0;
  LaneMask mask = 0;  ///< of a warp function; for `no_partner`, its width
  /// A shuffle's source lane or distance, a byte of `variable`, or the global address of a load.
  std::uint64_t place = 0;
  Id variable = no_id;
  std::string_view operation;  ///< that made it: an opcode, or the toolkit's function that has it

  Use use = Use::none;
  Id use_site = no_id;
  CallPath use_path = 0;
  std::uint32_t use_thread = 0;
  std::uint64_t use_address = 0;  ///< of a store to global memory

  [[nodiscard]] bool is_from_warp_function() const { return origin <= Origin::caller_outside_mask; }
};

enum class BlockEnd : std::uint8_t {
  finished,
  deadlocked,  ///< its live threads wait at barriers that can never complete
  stopped,     ///< by a fault, an assert or the time limit
};

/// What a stretch of a block's events, other than its global accesses, has added to the counts.
struct Tally;

/// Receives one block's activity, in order and from one thread at a time.
class BlockObserver {
 public:
  virtual ~BlockObserver() = default;

  /// Engines hand over a few thousand events at a time, so that memory stays bounded.
  virtual void observe(const Activity& activity) = 0;
  virtual void observe(const StrayAccess& access) = 0;
  virtual void observe(const BadValue& /*value*/) {}
  virtual void finish(BlockEnd end) = 0;

  /// A stretch goes from one barrier to the next, or from the block's start to after `finish`. It
  /// has no tally if the observer must see it each time, as when it has a fault.
  virtual void begin_tally() {}
  virtual std::shared_ptr<const Tally> end_tally() { return nullptr; }
  /// The block has had that stretch so many times more, and shown only its global accesses,
  /// releases, `warp_sync`s and exits. The tally is its own, or that of a whole block of its
  /// launch.
  virtual void repeat(const Tally& /*tally*/, std::uint64_t /*times*/) {}
};

/// Receives a speculation: consecutive blocks that an engine runs ahead of their turn, without the
/// details for viewing. They have not happened unless they are accepted.
class SpeculationObserver : public BlockObserver {
 public:
  virtual void begin_block(std::uint64_t index) = 0;

  /// Asked once all earlier blocks have finished. After a no, the engine runs these in their turn.
  [[nodiscard]] virtual bool accept() = 0;
};

/// Receives a program's launches from an engine, one after the other.
class Observer {
 public:
  virtual ~Observer() = default;

  virtual void begin_launch(const Launch& launch) = 0;

  /// May be called from several threads, and for blocks in any order. If one block's write is seen
  /// by another through a flag, the first has been shown up to the flag before the second goes on.
  virtual std::unique_ptr<BlockObserver> begin_block(std::uint64_t index,
                                                     std::uint32_t processor) = 0;

  /// Null if that block must run in its turn. Each speculation may be shown its blocks on a thread
  /// of its own, while no block is open.
  virtual std::unique_ptr<SpeculationObserver> begin_speculation(std::uint64_t /*first_block*/) {
    return nullptr;
  }

  /// Names something in this launch that the engine could not tell of, for `Coverage::unchecked`.
  virtual void leave_unchecked(const std::string& /*what*/) {}
  virtual void end_launch() = 0;
};

/// Ignores all that it is told.
class Unobserved final : public Observer, public BlockObserver {
 public:
  void begin_launch(const Launch& /*launch*/) override {}
  std::unique_ptr<BlockObserver> begin_block(std::uint64_t /*index*/,
                                             std::uint32_t /*processor*/) override {
    return std::make_unique<Unobserved>();
  }
  void end_launch() override {}
  void observe(const Activity& /*activity*/) override {}
  void observe(const StrayAccess& /*access*/) override {}
  void finish(BlockEnd /*end*/) override {}
};

}  // namespace smemlab::model
