#pragma once

#include <vector>

#include "check/check.h"
#include "check/global/deferred.h"
#include "check/global/global_history.h"
#include "check/intervals.h"
#include "check/order/pending_copies.h"
#include "check/tally.h"
#include "model/trace.h"

namespace smemlab::check {

// The members of a `model::LineTotals`.
inline constexpr std::array shared_counts{
    &model::LineTotals::reads, &model::LineTotals::writes, &model::LineTotals::instructions,
    &model::LineTotals::wavefronts, &model::LineTotals::conflicts};
inline constexpr std::array global_counts{&model::LineTotals::global_reads,
                                          &model::LineTotals::global_writes,
                                          &model::LineTotals::sectors};

inline void add_counts(model::LineTotals& sum, const model::LineTotals& more) {
  for (const auto count : shared_counts) sum.*count += more.*count;
  for (const auto count : global_counts) sum.*count += more.*count;
}

/// In lanes.
struct AccessCounts {
  std::uint64_t shared = 0;
  std::uint64_t global = 0;
};

/// Shows each event of a block to every check. One of these serves block after block, so that
/// its tables are allocated once.
class BlockChecks {
 public:
  explicit BlockChecks(const ProgramIndex& program_index);

  /// With `deferred`, the block's global accesses go there, and not yet into the history.
  void begin_block(const LaunchFacts& facts, std::uint64_t block,
                   DeferredAccesses* deferred = nullptr);
  AccessCounts observe(const model::Activity& activity, BlockLog& log);
  void observe(const model::StrayAccess& access, BlockLog& log);
  void observe(const model::BadValue& value, BlockLog& log);
  void finish(model::BlockEnd end, BlockLog& log);

  /// As for a `model::BlockObserver`.
  void begin_tally(const BlockLog& log);
  [[nodiscard]] std::shared_ptr<const model::Tally> end_tally(const BlockLog& log,
                                                              bool is_whole_block);
  void repeat(const model::Tally& tally, std::uint64_t times, BlockLog& log);

  /// Adds what a finished block had deferred, from `first` up to `last`.
  void catch_up(const DeferredAccesses& deferred, std::size_t first, std::size_t last,
                std::uint64_t block, BlockLog& log);

  /// Adds the block's totals to `totals`, which is indexed by line, and forgets them.
  void move_totals_to(std::vector<model::LineTotals>& totals);

 private:
  std::size_t add_quiet_accesses(const model::Activity& activity, std::size_t first,
                                 const ProgramIndex& program_index);
  void access(const WarpAccess& access, BlockLog& log);
  void add_to_history(const WarpAccess& access, BlockLog& log);
  void follow_copies(const model::Activity& activity, const model::Event& event,
                     model::Position position, LineId line, BlockLog& log);
  bool is_early(const WarpAccess& access, BlockLog& log);
  void global_access(const GlobalAccess& access, BlockLog& log);
  void add_to_global_history(const GlobalAccess& access, BlockLog& log);
  void add_touch(const GlobalAccess& access, Manner manner, const Touch& touch, Page& page,
                 BlockLog& log);
  void other_event(const model::Activity& activity, const model::Event& event,
                   model::Position position, BlockLog& log);
  void doubt();
  void settle_arrays(const BlockLog& log);
  model::LineTotals& totals_of(LineId line);
  void add_to_totals(const model::Event& access, LineId line, model::BankCost cost);

  struct Listener {
    Check* check = nullptr;
    Interests interests = 0;
  };

  std::vector<std::unique_ptr<Check>> checks_;
  std::vector<Listener> listeners_;        ///< the checks with any interest in this block
  std::vector<Listener> plain_listeners_;  ///< those of them that want an access with no fault
  Footprints footprints_;
  std::vector<Check*> global_listeners_;
  BlockOrder order_;
  History history_{order_};
  PendingCopies copies_;
  TouchFinder touches_;
  GlobalHistory global_history_{order_};
  DeferredAccesses* deferred_ = nullptr;

  Intervals intervals_{order_};
  /// By array: none of the `plain_listeners_` needs to see more of it.
  std::vector<std::uint8_t> is_settled_;
  model::WarpAddresses room_;

  model::Position end_ = 0;
  std::vector<model::LineTotals> totals_;
  std::vector<LineId> totalled_lines_;
  std::uint64_t shared_accesses_ = 0;

  /// The block's counts when a tally began. Empty once anything has happened that no tally holds.
  struct Counted {
    std::map<LineId, model::LineTotals> lines;
    std::map<Key, std::uint64_t> keys;
    std::uint64_t shared_accesses = 0;
  };
  std::optional<Counted> before_tally_;
};

}  // namespace smemlab::check
