#include "check/desks.h"

#include <mutex>

namespace smemlab::check {

std::unique_ptr<BlockChecks> Desks::Desk::take_checks(const ProgramIndex& program_index) {
  const std::scoped_lock lock(mutex_);
  if (idle_.empty()) return std::make_unique<BlockChecks>(program_index);
  std::unique_ptr<BlockChecks> checks = std::move(idle_.back());
  idle_.pop_back();
  return checks;
}

void Desks::Desk::put_back(std::unique_ptr<BlockChecks> checks) {
  const std::scoped_lock lock(mutex_);
  idle_.push_back(std::move(checks));
}

void Desks::Desk::count(AccessCounts counts) {
  const std::scoped_lock lock(mutex_);
  counts_ = {counts_.shared + counts.shared, counts_.global + counts.global};
}

void Desks::Desk::add_blocks(BlockChecks& checks, std::uint64_t checked) {
  const std::scoped_lock lock(mutex_);
  checks.move_totals_to(totals_);
  blocks_ += checked;
}

Desks::Desk& Desks::own() {
  static std::atomic<std::size_t> threads = 0;
  thread_local const std::size_t number = threads++;
  return desks_[number % desks_.size()];
}

std::vector<model::LineTotals> Desks::totals() {
  std::vector<model::LineTotals> all(line_count_);
  for (Desk& desk : desks_) {
    const std::scoped_lock lock(desk.mutex_);
    for (std::size_t line = 0; line < desk.totals_.size(); ++line)
      add_counts(all[line], desk.totals_[line]);
  }
  return all;
}

void Desks::add_to(model::Coverage& coverage) {
  for (Desk& desk : desks_) {
    const std::scoped_lock lock(desk.mutex_);
    coverage.shared_accesses += desk.counts_.shared;
    coverage.global_accesses += desk.counts_.global;
    coverage.blocks_checked += desk.blocks_;
  }
}

}  // namespace smemlab::check
