#include "analysis/checker.h"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <optional>
#include <utility>

#include "analysis/block_analyses.h"
#include "analysis/findings.h"
#include "analysis/recording.h"
#include "analysis/shadowed_variables.h"
#include "analysis/stray_accesses.h"

namespace smemlab::analysis {
namespace {

// What is kept for viewing, apart from the blocks in which a finding first occurs.
constexpr std::uint32_t listed_launches = 256;
constexpr std::uint32_t shown_launches = 32;
constexpr std::uint64_t first_blocks = 4;
constexpr std::uint64_t first_small_blocks = 16;
constexpr std::size_t small_block_bytes = std::size_t{256} << 10;

bool is_among_first(const trace::Launch& launch, std::uint64_t block, std::uint64_t count) {
  return launch.index < shown_launches && block < count;
}

class StreamingChecker final : public Checker {
 public:
  StreamingChecker(const trace::Program& program, Keeper keeper)
      : catalog_(program),
        keeper_(std::move(keeper)),
        shadowed_(shadowed_variables(catalog_)),
        totals_(catalog_.line_count()) {}

  void begin_launch(const trace::Launch& launch) override {
    const std::scoped_lock lock(mutex_);
    facts_ = std::make_shared<LaunchFacts>(catalog_, launch);
    launch_kept_ = false;
    ++coverage_.launches;
    coverage_.blocks += launch.grid.count();
    if (launch.index < listed_launches) keep_launch();
  }

  std::unique_ptr<trace::BlockObserver> begin_block(std::uint64_t index,
                                                    std::uint32_t processor) override {
    return std::make_unique<OpenBlock>(*this, index, processor);
  }

  std::unique_ptr<trace::DraftObserver> begin_draft(std::uint64_t first_block) override {
    if (keeper_.block && is_among_first(facts_->launch, first_block, first_small_blocks)) {
      return nullptr;
    }
    return std::make_unique<OpenDraft>(*this);
  }

  /// Only now is it certain which blocks hold first occurrences.
  void end_launch() override {
    const std::scoped_lock lock(mutex_);
    settle_carved_padding(ledger_);
    std::map<std::uint64_t, std::shared_ptr<Recording>> witnesses;
    for (auto& [cause, tally] : ledger_) {
      if (tally.recording) witnesses[tally.block] = std::move(tally.recording);
    }
    for (const auto& [index, recording] : witnesses) keep_block(*recording);
  }

  [[nodiscard]] std::vector<trace::Finding> findings() const override {
    const std::scoped_lock lock(mutex_);
    return word_findings(ledger_, cleared_, shadowed_);
  }

  [[nodiscard]] std::vector<trace::LineTotals> lines() const override {
    const std::scoped_lock lock(mutex_);
    std::vector<trace::LineTotals> lines;
    for (LineId line = 1; line < totals_.size(); ++line) {
      if (totals_[line].instructions == 0) continue;
      lines.emplace_back(totals_[line]).location = catalog_.location(line);
    }
    return lines;
  }

  [[nodiscard]] trace::Coverage coverage() const override {
    const std::scoped_lock lock(mutex_);
    trace::Coverage coverage = coverage_;
    coverage.shared_accesses = accesses_;
    return coverage;
  }

 private:
  class OpenBlock;
  class OpenDraft;

  void keep_launch() {
    if (!std::exchange(launch_kept_, true) && keeper_.launch) keeper_.launch(facts_->launch);
  }

  void keep_block(Recording& recording) {
    if (recording.block().truncated && recording.block().activity.events.empty()) return;
    keep_launch();
    keeper_.block(recording.hand_over());
  }

  const Catalog catalog_;
  const Keeper keeper_;
  const std::vector<trace::Finding> shadowed_;
  ClearedArrays cleared_{catalog_};
  /// The first blocks have a budget of their own, which the many open ones can't use up.
  Budget first_budget_{2 * Recording::most_bytes};
  Budget other_budget_{Recording::most_bytes};
  std::atomic<std::uint64_t> accesses_ = 0;

  mutable std::mutex mutex_;  ///< guards the rest, and the calls to the keeper
  std::shared_ptr<LaunchFacts> facts_;
  bool launch_kept_ = false;
  Ledger ledger_;
  std::vector<trace::LineTotals> totals_;
  trace::Coverage coverage_;
  std::vector<std::unique_ptr<BlockAnalyses>> idle_;

  class OpenBlock final : public trace::BlockObserver {
   public:
    OpenBlock(StreamingChecker& checker, std::uint64_t index, std::uint32_t processor)
        : checker_(checker), facts_(checker.facts_), index_(index), log_(facts_, index) {
      if (const std::scoped_lock lock(checker.mutex_); !checker.idle_.empty()) {
        analyses_ = std::move(checker.idle_.back());
        checker.idle_.pop_back();
      }
      if (!analyses_)
        analyses_ = std::make_unique<BlockAnalyses>(checker.catalog_, checker.cleared_);
      analyses_->begin_block(*facts_);
      if (checker.keeper_.block) {
        recording_ = std::make_shared<Recording>(
            trace::Block{facts_->launch.index, index, processor},
            among_first(first_blocks) ? checker.first_budget_ : checker.other_budget_);
      }
    }

    void observe(const trace::Activity& activity) override {
      if (recording_) {
        recording_->append(activity);
        log_.recorded = recording_->block().activity.end();
      }
      if (index_ == 0) facts_->pointers.observe(activity.samples);
      checker_.accesses_ += analyses_->observe(activity, log_);
    }

    void observe(const trace::StrayAccess& access) override { report_stray_access(access, log_); }

    void finish(trace::BlockEnd end) override {
      analyses_->finish(end, log_);
      if (recording_) recording_->set_faults(std::move(log_.faults));

      const std::scoped_lock lock(checker_.mutex_);
      if (end != trace::BlockEnd::stopped) ++checker_.coverage_.blocks_checked;
      analyses_->move_totals_to(checker_.totals_);
      checker_.idle_.push_back(std::move(analyses_));
      if (recording_ && (among_first(first_blocks) || (among_first(first_small_blocks) &&
                                                       recording_->bytes() <= small_block_bytes))) {
        checker_.keep_block(*std::exchange(recording_, nullptr));
      }
      for (auto& [cause, tally] : log_.ledger) {
        if (cause.kind != trace::FindingKind::no_reuse) tally.recording = recording_;
      }
      merge(checker_.ledger_, std::exchange(log_.ledger, {}));
      recording_.reset();
    }

   private:
    [[nodiscard]] bool among_first(std::uint64_t count) const {
      return is_among_first(facts_->launch, index_, count);
    }

    StreamingChecker& checker_;
    std::shared_ptr<LaunchFacts> facts_;
    std::uint64_t index_;
    BlockLog log_;
    std::unique_ptr<BlockAnalyses> analyses_;
    std::shared_ptr<Recording> recording_;
  };

  /// Is accepted if it only adds to what is counted already. A block that has anything new to tell
  /// runs again in its turn, and can then be kept.
  class OpenDraft final : public trace::DraftObserver {
   public:
    explicit OpenDraft(StreamingChecker& checker)
        : checker_(checker), cleared_(checker.cleared_), analyses_(checker.catalog_, cleared_) {}

    void begin_block(std::uint64_t index) override {
      log_.emplace(checker_.facts_, index);
      analyses_.begin_block(log_->facts());
    }

    void observe(const trace::Activity& activity) override {
      accesses_ += analyses_.observe(activity, *log_);
    }

    void observe(const trace::StrayAccess& access) override { report_stray_access(access, *log_); }

    void finish(trace::BlockEnd end) override {
      analyses_.finish(end, *log_);
      merge(ledger_, std::move(log_->ledger));
      ++blocks_;
    }

    bool accept() override {
      const std::scoped_lock lock(checker_.mutex_);
      const auto is_known = [&](const auto& entry) {
        return checker_.ledger_.contains(entry.first);
      };
      if (cleared_ != checker_.cleared_ || !std::ranges::all_of(ledger_, is_known)) return false;
      merge(checker_.ledger_, std::move(ledger_));
      analyses_.move_totals_to(checker_.totals_);
      checker_.coverage_.blocks_checked += blocks_;
      checker_.accesses_ += accesses_;
      return true;
    }

   private:
    StreamingChecker& checker_;
    ClearedArrays cleared_;
    BlockAnalyses analyses_;
    std::optional<BlockLog> log_;
    Ledger ledger_;
    std::uint64_t blocks_ = 0;
    std::uint64_t accesses_ = 0;
  };
};

}  // namespace

std::unique_ptr<Checker> make_checker(const trace::Program& program, Keeper keeper) {
  return std::make_unique<StreamingChecker>(program, std::move(keeper));
}

}  // namespace smemlab::analysis
