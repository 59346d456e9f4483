#pragma once

#include <array>
#include <atomic>

#include "check/block_checks.h"
#include "support/spin_lock.h"

namespace smemlab::check {

/// What threads count and reuse from block to block. Each has a desk of its own where there are
/// enough, so that short blocks don't make them queue for one lock. Thread-safe.
class Desks {
 public:
  class alignas(64) Desk {
   public:
    std::unique_ptr<BlockChecks> take_checks(const ProgramIndex& program_index);
    void put_back(std::unique_ptr<BlockChecks> checks);
    void count(AccessCounts counts);
    /// Takes their totals from `checks`.
    void add_blocks(BlockChecks& checks, std::uint64_t checked);

   private:
    friend Desks;

    SpinLock mutex_;
    std::vector<std::unique_ptr<BlockChecks>> idle_;
    std::vector<model::LineTotals> totals_;  ///< empty until a block has ended here
    AccessCounts counts_;
    std::uint64_t blocks_ = 0;
  };

  explicit Desks(std::size_t line_count) : line_count_(line_count) {}

  Desk& own();
  /// By line.
  [[nodiscard]] std::vector<model::LineTotals> totals();
  /// The accesses, and the blocks that were checked.
  void add_to(model::Coverage& coverage);

 private:
  std::size_t line_count_;
  std::array<Desk, 32> desks_;
};

}  // namespace smemlab::check
