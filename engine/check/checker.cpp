#include "check/checker.h"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <optional>
#include <utility>

#include "check/block_checks.h"
#include "check/desks.h"
#include "check/findings.h"
#include "check/kept_block.h"
#include "check/stray_accesses.h"
#include "check/unset_variables.h"
#include "support/spin_lock.h"

namespace smemlab::check {
namespace {

// What is kept for viewing, apart from the blocks in which a finding first occurs.
constexpr std::uint32_t listed_launches = 256;
constexpr std::uint32_t shown_launches = 32;
constexpr std::uint64_t first_blocks = 4;
constexpr std::uint64_t first_small_blocks = 16;
constexpr std::size_t small_block_bytes = std::size_t{256} << 10;

/// A speculation that has deferred more than this is given up.
constexpr std::size_t most_deferred_bytes = std::size_t{128} << 20;

bool is_among_first(const model::Launch& launch, std::uint64_t block, std::uint64_t count) {
  return launch.index < shown_launches && block < count;
}

class StreamingChecker final : public Checker {
 public:
  StreamingChecker(const model::Program& program, BlockSink sink)
      : program_index_(program),
        sink_(std::move(sink)),
        source_findings_(findings_in_source(program_index_)) {
    if (!sink_.detail.wanted_element.empty())
      watch_.emplace(program, sink_.detail.wanted_element, host_);
  }

  HostChecks& host() override { return host_; }
  ElementWatch* element_watch() override { return watch_ ? &*watch_ : nullptr; }

  [[nodiscard]] std::pair<model::Launch, bool> last_launch() const override {
    const std::scoped_lock lock(mutex_);
    return {facts_->launch, launch_kept_};
  }

  [[nodiscard]] bool last_launch_has(model::FindingKind kind) const override {
    const std::scoped_lock lock(mutex_);
    return std::ranges::count(launch_keys_, kind, &Key::kind) != 0;
  }

  [[nodiscard]] bool last_launch_has_advice() const override {
    const std::scoped_lock lock(mutex_);
    return std::ranges::any_of(launch_keys_, [&](const Key& key) {
      const auto is_excused = definition_of(key.kind).is_excused;
      return model::severity(key.kind) == model::Severity::advice && by_key_.contains(key) &&
             (is_excused == nullptr || !is_excused(key, by_key_, excused_));
    });
  }

  [[nodiscard]] Suspects suspects() const override {
    const std::scoped_lock lock(mutex_);
    Suspects found;
    for (const auto& [key, first] : by_key_) {
      if (is_librarys_own(key, first)) continue;
      if (is_unsettled(key, first))
        found.unwritten.try_emplace({first.part.space, program_index_.location(key.line)},
                                    first.block);
      if (key.kind == model::FindingKind::out_of_bounds && is_stray(first) && first.facts == facts_)
        found.strays.insert(first.block);
    }
    return found;
  }

  void add_followed(std::uint64_t block, const model::BadValue& value) override {
    using enum model::BadValue::Origin;
    const std::scoped_lock lock(mutex_);
    if (value.origin == unset_variable) {
      BlockLog log(facts_, block, excused_);
      report_unset_variable(value, log);
      return add(std::move(log.by_key));
    }
    const bool overflows = value.origin == overflow;
    const LineId line = overflows ? program_index_.line(value.use_site, value.use_path)
                                  : program_index_.line(value.site, value.path);
    const auto space =
        value.origin == unwritten_shared ? model::Space::shared : model::Space::global;
    for (auto& [key, first] : by_key_) {
      if (key.line != line || first.origin) continue;
      if (overflows ? is_stray(first) && first.facts == facts_
                    : is_unsettled(key, first) && first.part.space == space)
        first.origin = value;
    }
  }

  void settle_unwritten(bool stand) override {
    const std::scoped_lock lock(mutex_);
    std::set<std::pair<model::Space, LineId>> certain;
    std::erase_if(by_key_, [&](const auto& entry) {
      const auto& [key, first] = entry;
      if (!is_unsettled(key, first)) return false;
      if (stand || first.origin) certain.emplace(first.part.space, key.line);
      return !stand && !first.origin;
    });
    certain_reads_.merge(certain);
  }

  void count_repeat() override {
    const std::scoped_lock lock(mutex_);
    ++coverage_.launches;
    ++coverage_.launches_repeated;
  }

  void leave_unchecked(const std::string& what) override {
    const std::scoped_lock lock(mutex_);
    add_unchecked(what);
  }

  void begin_launch(const model::Launch& launch) override {
    const std::scoped_lock lock(mutex_);
    releases_.reset();
    facts_ = std::make_shared<LaunchFacts>(program_index_, launch, host_.regions(), releases_);
    launch_kept_ = false;
    launch_keys_.clear();
    if (watch_) watch_->begin_launch(launch);
    ++coverage_.launches;
    coverage_.blocks += launch.grid.count();
    if (launch.index >= listed_launches) return;
    keep_launch();
    if (sink_.totals) totals_before_ = desks_.totals();
  }

  std::unique_ptr<model::BlockObserver> begin_block(std::uint64_t index,
                                                    std::uint32_t processor) override {
    return std::make_unique<OpenBlock>(*this, index, processor);
  }

  std::unique_ptr<model::SpeculationObserver> begin_speculation(
      std::uint64_t first_block) override {
    if (facts_->traits.releases ||
        (sink_.block && is_among_first(facts_->launch, first_block, first_small_blocks))) {
      return nullptr;
    }
    return std::make_unique<OpenSpeculation>(*this);
  }

  /// Only now is it certain which blocks hold first occurrences.
  void end_launch() override {
    host_.end_launch();
    if (releases_.gave_up()) leave_unchecked("some races among millions of locks and flags");
    if (host_.regions().met_unknown_memory)
      leave_unchecked("memory from `malloc` or `new` in device code");
    if (!program_index_.program().kernels[facts_->launch.kernel].declared.known())
      leave_unchecked("races and shared memory within the kernels of CUDA's own libraries");
    const std::scoped_lock lock(mutex_);
    if (sink_.totals && facts_->launch.index < listed_launches)
      sink_.totals({facts_->launch.index, lines_since(totals_before_)});
    settle(by_key_);
    std::map<std::uint64_t, std::shared_ptr<KeptBlock>> witnesses;
    for (auto& [key, occurrences] : by_key_) {
      if (occurrences.kept_block) witnesses[occurrences.block] = std::move(occurrences.kept_block);
    }
    for (const auto& [index, kept_block] : witnesses) keep_block(*kept_block, true);
  }

  [[nodiscard]] std::vector<model::Finding> findings() const override {
    const std::scoped_lock lock(mutex_);
    return word_findings(by_key_, excused_, host_.findings().all(), source_findings_);
  }

  [[nodiscard]] std::vector<model::LineTotals> lines() const override {
    const std::scoped_lock lock(mutex_);
    return lines_since({});
  }

  [[nodiscard]] model::Coverage coverage() const override {
    const std::scoped_lock lock(mutex_);
    model::Coverage coverage = coverage_;
    desks_.add_to(coverage);
    return coverage;
  }

 private:
  class OpenBlock;
  class OpenSpeculation;

  /// `before` is an earlier `Desks::totals`, or empty.
  [[nodiscard]] std::vector<model::LineTotals> lines_since(
      const std::vector<model::LineTotals>& before) const {
    using Totals = model::LineTotals;
    std::vector<Totals> lines;
    const std::vector<Totals> totals = desks_.totals();
    for (LineId line = 1; line < totals.size(); ++line) {
      Totals own = totals[line];
      const Totals earlier = before.empty() ? Totals() : before[line];
      for (const auto count : shared_counts) own.*count -= earlier.*count;
      for (const auto count : global_counts) own.*count -= earlier.*count;
      if (own.instructions == 0 && own.sectors == 0) continue;
      lines.emplace_back(own).location = program_index_.location(line);
    }
    return lines;
  }

  void add(OccurrencesByKey found) {
    for (const auto& [key, occurrences] : found) launch_keys_.insert(key);
    merge(by_key_, std::move(found));
  }

  void add_unchecked(std::string_view what) {
    if (std::ranges::count(coverage_.unchecked, what) == 0) coverage_.unchecked.emplace_back(what);
  }

  [[nodiscard]] bool is_unsettled(const Key& key, const Occurrences& first) const {
    return key.kind == model::FindingKind::uninitialized_read &&
           first.part.space != model::Space::local &&
           !certain_reads_.contains({first.part.space, key.line});
  }

  void keep_launch() {
    if (!std::exchange(launch_kept_, true) && sink_.launch) sink_.launch(facts_->launch);
  }

  [[nodiscard]] bool is_wanted(std::uint64_t block) const {
    return facts_->launch.index == sink_.detail.wanted_launch &&
           std::cmp_equal(block, sink_.detail.wanted_block);
  }

  void keep_block(KeptBlock& kept_block, bool is_wanted) {
    if (kept_block.block().truncated && kept_block.block().activity.events.empty()) return;
    keep_launch();
    sink_.block(kept_block.hand_over(), facts_->launch, is_wanted);
  }

  const ProgramIndex program_index_;
  const BlockSink sink_;
  const std::vector<model::Finding> source_findings_;
  ExcusedArrays excused_{program_index_};
  /// The first blocks have a budget of their own, which the many open ones can't use up.
  Budget first_budget_{2 * KeptBlock::most_bytes};
  Budget other_budget_{KeptBlock::most_bytes};
  mutable Desks desks_{program_index_.line_count()};
  HostChecks host_{program_index_};
  Releases releases_;
  std::optional<ElementWatch> watch_;

  mutable SpinLock mutex_;  ///< guards the rest, and the calls to the sink
  std::shared_ptr<const LaunchFacts> facts_;
  bool launch_kept_ = false;
  std::set<Key> launch_keys_;
  OccurrencesByKey by_key_;
  std::set<std::pair<model::Space, LineId>> certain_reads_;  ///< of unwritten memory
  std::vector<model::LineTotals> totals_before_;             ///< the launch under way
  model::Coverage coverage_;

  class OpenBlock final : public model::BlockObserver {
   public:
    OpenBlock(StreamingChecker& checker, std::uint64_t index, std::uint32_t processor)
        : checker_(checker),
          facts_(checker.facts_),
          index_(index),
          log_(facts_, index, checker.excused_) {
      checks_ = desk_.take_checks(checker.program_index_);
      checks_->begin_block(*facts_, index);
      if (checker.watch_) watched_ = checker.watch_->begin_block(index);
      if (checker.sink_.block) {
        kept_block_ = std::make_shared<KeptBlock>(
            model::Block{facts_->launch.index, index, processor},
            among_first(first_blocks) ? checker.first_budget_ : checker.other_budget_);
      }
    }

    void observe(const model::Activity& activity) override {
      if (kept_block_) {
        kept_block_->append(activity);
        log_.recorded = kept_block_->block().activity.end();
      }
      if (watched_) watched_->observe(activity);
      if (index_ == 0) facts_->pointers.observe(activity.samples);
      desk_.count(checks_->observe(activity, log_));
    }

    void observe(const model::StrayAccess& access) override { checks_->observe(access, log_); }
    void observe(const model::BadValue& value) override { checks_->observe(value, log_); }

    void begin_tally() override {
      if (!kept_block_ && !watched_) checks_->begin_tally(log_);
    }

    std::shared_ptr<const model::Tally> end_tally() override {
      return checks_ ? checks_->end_tally(log_, false) : whole_tally_;
    }

    void repeat(const model::Tally& tally, std::uint64_t times) override {
      checks_->repeat(tally, times, log_);
      desk_.count({.shared = times * tally.shared_accesses});
    }

    void finish(model::BlockEnd end) override {
      checks_->finish(end, log_);
      whole_tally_ = checks_->end_tally(log_, true);
      if (kept_block_) kept_block_->set_faults(std::move(log_.faults));

      desk_.add_blocks(*checks_, end == model::BlockEnd::stopped ? 0 : 1);
      desk_.put_back(std::move(checks_));
      if (!kept_block_ && !watched_ && log_.by_key.empty() && log_.unchecked.empty()) return;

      const std::scoped_lock lock(checker_.mutex_);
      for (const std::string_view what : log_.unchecked) checker_.add_unchecked(what);
      const bool writes_wanted =
          watched_ && checker_.watch_->finish_block(std::move(*watched_), kept_block_);
      if (kept_block_ &&
          (among_first(first_blocks) || checker_.is_wanted(index_) ||
           (among_first(first_small_blocks) && kept_block_->bytes() <= small_block_bytes))) {
        const bool has_news = std::ranges::any_of(log_.by_key, [&](const auto& entry) {
          return !checker_.by_key_.contains(entry.first);
        });
        checker_.keep_block(*std::exchange(kept_block_, nullptr),
                            index_ == 0 || has_news || writes_wanted || checker_.is_wanted(index_));
      }
      for (auto& [key, occurrences] : log_.by_key) {
        if (definition_of(key.kind).keeps_block && occurrences.needs_block)
          occurrences.kept_block = kept_block_;
      }
      checker_.add(std::exchange(log_.by_key, {}));
      kept_block_.reset();
    }

   private:
    [[nodiscard]] bool among_first(std::uint64_t count) const {
      return is_among_first(facts_->launch, index_, count);
    }

    StreamingChecker& checker_;
    const std::shared_ptr<const LaunchFacts>& facts_;
    Desks::Desk& desk_ = checker_.desks_.own();
    std::uint64_t index_;
    BlockLog log_;
    std::unique_ptr<BlockChecks> checks_;
    std::shared_ptr<KeptBlock> kept_block_;
    std::optional<ElementWatch::InBlock> watched_;
    std::shared_ptr<const model::Tally> whole_tally_;
  };

  /// Is accepted if it only adds to what is counted already. A block that has anything new to tell
  /// runs again in its turn, and can then be kept.
  class OpenSpeculation final : public model::SpeculationObserver {
   public:
    explicit OpenSpeculation(StreamingChecker& checker)
        : checker_(checker), excused_(checker.excused_), checks_(checker.program_index_) {}

    void begin_block(std::uint64_t index) override {
      given_up_ |= checker_.is_wanted(index);
      if (checker_.watch_) watched_ = checker_.watch_->begin_block(index);
      log_.emplace(checker_.facts_, index, excused_);
      blocks_.push_back({index});
      checks_.begin_block(log_->facts(), index, &deferred_);
    }

    void observe(const model::Activity& activity) override {
      if (deferred_.bytes() > most_deferred_bytes) given_up_ = true;
      if (given_up_) return;
      if (watched_) watched_->observe(activity);
      const AccessCounts more = checks_.observe(activity, *log_);
      counts_ = {counts_.shared + more.shared, counts_.global + more.global};
    }

    void observe(const model::BadValue& value) override { checks_.observe(value, *log_); }

    void observe(const model::StrayAccess& access) override { checks_.observe(access, *log_); }

    void finish(model::BlockEnd end) override {
      checks_.finish(end, *log_);
      merge(by_key_, std::move(log_->by_key));
      blocks_.back().handshake = log_->handshake;
      blocks_.back().end = deferred_.end();
      unchecked_.merge(log_->unchecked);
      given_up_ |= log_->out_of_step || (watched_ && watched_->matters());
    }

    bool accept() override {
      const std::scoped_lock lock(checker_.mutex_);
      const auto is_known = [&](const auto& entry) {
        return checker_.by_key_.contains(entry.first);
      };
      if (given_up_ || excused_ != checker_.excused_ || !std::ranges::all_of(by_key_, is_known))
        return false;
      deferred_.hand_over_plain_loads(checker_.facts_->regions);
      for (std::size_t first = 0; const RunAhead& block : blocks_) {
        BlockLog log(checker_.facts_, block.index, excused_);
        log.handshake = block.handshake;
        checks_.catch_up(deferred_, std::exchange(first, block.end), block.end, block.index, log);
        merge(by_key_, std::move(log.by_key));
        unchecked_.merge(log.unchecked);
      }
      checker_.add(std::move(by_key_));
      for (const std::string_view what : unchecked_) checker_.add_unchecked(what);
      Desks::Desk& desk = checker_.desks_.own();
      desk.add_blocks(checks_, blocks_.size());
      desk.count(counts_);
      return true;
    }

   private:
    struct RunAhead {
      std::uint64_t index = 0;
      Handshake handshake;
      std::size_t end = 0;  ///< of its accesses in `deferred_`
    };

    StreamingChecker& checker_;
    ExcusedArrays excused_;
    BlockChecks checks_;
    std::optional<BlockLog> log_;
    std::optional<ElementWatch::InBlock> watched_;
    OccurrencesByKey by_key_;
    std::set<std::string_view> unchecked_;
    std::vector<RunAhead> blocks_;
    DeferredAccesses deferred_;
    bool given_up_ = false;
    AccessCounts counts_;
  };
};

}  // namespace

std::unique_ptr<Checker> make_checker(const model::Program& program, BlockSink sink) {
  return std::make_unique<StreamingChecker>(program, std::move(sink));
}

}  // namespace smemlab::check
