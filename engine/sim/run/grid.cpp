#include "sim/run/grid.h"

#include <algorithm>
#include <deque>
#include <limits>
#include <memory>
#include <set>

#include "device/telling_blocks.h"
#include "sim/run/residents.h"
#include "support/parallel.h"

namespace smemlab::sim {
namespace {

// Work is measured in ops, of which a millisecond holds about 100,000.
constexpr std::uint64_t opening_ops = 1 << 17;  ///< of a launch, before any speculation
constexpr std::uint64_t least_speculation_ops = 1 << 16;
constexpr std::uint64_t most_speculation_ops = 1 << 20;
constexpr std::uint64_t usual_speculation_bytes = 2 << 20;
/// Within those bounds a speculation is this part of the grid, so that a few vain ones cost little.
constexpr std::uint64_t speculations_per_grid = 64;
/// A speculation is given up when it takes this many times the work that was expected.
constexpr std::uint64_t patience = 8;

using Clock = std::chrono::steady_clock;
using device::Seconds;

/// A launch whose opening blocks promise this much work has its telling blocks run next, for at
/// most a tenth of that. So its order doesn't depend on the clock.
constexpr std::uint64_t long_launch_ops = 200'000'000;
/// A launch runs this long before its pace is believed.
constexpr Seconds settling_time{1};
/// It is given up if it would take this many times the time that is left.
constexpr double benefit_of_doubt = 1.25;

/// What a thread uses again from one attempt to the next.
struct SpeculationStorage {
  Speculation speculation;
  Frames frames;
};

/// One thread's run of consecutive blocks ahead of their turn.
struct Attempt {
  std::uint64_t first = 0;
  std::uint64_t count = 0;
  std::unique_ptr<model::SpeculationObserver> observer;
  SpeculationStorage* storage = nullptr;
  std::uint64_t finished = 0;  ///< blocks
  std::uint64_t ops = 0;

  void run(const Machine& real, Scheduler scheduler, std::uint64_t most_ops) {
    storage->speculation.begin(real.shared.size());
    Machine machine(real.code, storage->frames, real.memory, real.launch,
                    storage->speculation.shared(), {.detailed = false}, real.deadline);
    machine.speculation = &storage->speculation;
    machine.speculation_ops = most_ops;
    machine.rerun = real.rerun;
    try {
      for (; finished < count; ++finished) {
        const std::uint64_t block = scheduler.block_after(first + finished, real.launch);
        observer->begin_block(block);
        if (scheduler.run_block(machine, block, *observer)) break;
      }
    } catch (const OutOfTurn&) {  // NOLINT(bugprone-empty-catch): `finished` tells
    }
    if (finished < count) storage->frames = {};  // its threads still hold some
    ops = machine.clock;
  }
};

class GridRun {
 public:
  GridRun(Machine& machine, Scheduler& scheduler, model::Observer& observer, unsigned threads)
      : machine_(machine), scheduler_(scheduler), observer_(observer), threads_(threads) {}

  std::optional<device::LaunchFailure> run() {
    while (next_ < blocks_) {
      if (is_opening_ && machine_.clock - first_op_ >= opening_ops) {
        is_opening_ = false;
        if (auto failure =
                blocks_ * ops_per_block() > long_launch_ops ? run_telling_blocks() : std::nullopt)
          return failure;
      }
      if (const Seconds needed = time_for_the_rest();
          needed.count() > 0 && needed > benefit_of_doubt * (machine_.deadline - Clock::now()))
        return give_up(needed);
      if (done_early_.erase(next_) != 0) {
        ++next_;
        continue;
      }
      if (std::vector<Attempt> attempts = plan(); attempts.size() > 1) {
        run_ahead(attempts);
        continue;
      }
      const std::uint64_t start = machine_.clock;
      std::uint64_t started = next_;
      if (auto failure = residents_.run(started, end())) return failure;
      count_done(started - next_, machine_.clock - start);
    }
    return std::nullopt;
  }

 private:
  /// Of the blocks that come next and have not run.
  [[nodiscard]] std::uint64_t end() const {
    return done_early_.empty() ? blocks_ : *done_early_.begin();
  }

  /// Zero while it is too early to tell.
  [[nodiscard]] Seconds time_for_the_rest() const {
    const Seconds spent = Clock::now() - started_;
    if (spent < settling_time || next_ == 0 || Clock::now() > machine_.deadline) return {};
    const auto ops = static_cast<double>(machine_.clock - first_op_);
    // The first blocks may be the slowest.
    const double per_block =
        std::min(ops / static_cast<double>(next_ + done_early_.size()), sampled_ops_per_block_);
    return spent / ops * per_block * static_cast<double>(blocks_ - next_ - done_early_.size());
  }

  std::optional<device::LaunchFailure> run_telling_blocks() {
    if (!std::exchange(may_sample_, false)) return std::nullopt;
    const std::uint64_t last_op = machine_.clock + (long_launch_ops / 10);
    std::optional<device::LaunchFailure> failure;
    const auto run_each = [&](std::span<const std::uint64_t> blocks, std::size_t at_least) {
      std::size_t count = 0;
      for (const std::uint64_t block : blocks) {
        if (failure || (count >= at_least && machine_.clock > last_op)) break;
        if (block < next_ || !done_early_.insert(block).second) continue;
        failure = scheduler_.run_block(machine_, block, *observer_.begin_block(block, 0));
        ++count;
      }
      return count;
    };
    const device::TellingBlocks telling(machine_.launch.grid);
    run_each(telling.edges, 8);
    const std::uint64_t before_sample = machine_.clock;
    if (const std::size_t sampled = run_each(telling.sample, 4); sampled != 0)
      sampled_ops_per_block_ =
          static_cast<double>(machine_.clock - before_sample) / static_cast<double>(sampled);
    return failure;
  }

  device::LaunchFailure give_up(Seconds needed) {
    if (auto failure = run_telling_blocks()) return *failure;
    const model::Kernel& kernel = machine_.code.kernel();
    return {
        .problem = {model::Problem::Kind::not_done,
                    "`" + kernel.name + "` can't end within the time limit, so only its first " +
                        (done_early_.empty() ? "blocks were run"
                                             : "and last blocks, its edges and a sample were run"),
                    kernel.declared, true},
        .seconds_needed = (needed + Seconds(Clock::now() - started_)).count()};
  }

  [[nodiscard]] std::uint64_t ops_per_block() const { return (recent_ops_ / recent_blocks_) + 1; }

  void count_done(std::uint64_t blocks, std::uint64_t ops) {
    next_ += blocks;
    recent_blocks_ += blocks;
    recent_ops_ += ops;
  }

  /// Fewer than two if the next block should run in its turn.
  std::vector<Attempt> plan() {
    std::vector<Attempt> attempts;
    if (threads_ < 2 || machine_.clock < resume_at_ ||
        scheduler_.schedule() == model::Schedule::random) {
      return attempts;
    }
    const std::uint64_t left = end() - next_;
    const std::uint64_t ops = ops_per_block();
    const std::uint64_t wanted =
        std::min(blocks_ / speculations_per_grid, ((left - 1) / width_) + 1);
    const std::uint64_t size = std::max<std::uint64_t>(
        1, std::min(std::clamp(wanted, least_speculation_ops / ops, most_speculation_ops / ops),
                    usual_speculation_bytes / bytes_per_block_));
    if (left <= size) return attempts;
    for (std::uint64_t first = next_; first < end() && attempts.size() < width_; first += size) {
      const std::uint64_t count = std::min(size, end() - first);
      const std::uint64_t lowest =
          std::min(scheduler_.block_after(first, machine_.launch),
                   scheduler_.block_after(first + count - 1, machine_.launch));
      auto observer =
          machine_.recorder.watches(lowest) ? nullptr : observer_.begin_speculation(lowest);
      if (!observer) break;
      if (storage_.size() == attempts.size()) storage_.emplace_back();
      attempts.push_back({first, count, std::move(observer), &storage_[attempts.size()]});
    }
    return attempts;
  }

  void run_ahead(std::vector<Attempt>& attempts) {
    const std::uint64_t expected_ops = attempts.front().count * ops_per_block();
    in_parallel(attempts.size(), threads_, "", {}, [&](std::size_t index, const Job& /*quiet*/) {
      attempts[index].run(machine_, scheduler_,
                          patience * std::max(expected_ops, most_speculation_ops));
    });
    bytes_per_block_ = 1;
    for (const Attempt& attempt : attempts) {
      const std::uint64_t begun = std::min(attempt.finished + 1, attempt.count);
      bytes_per_block_ = std::max(bytes_per_block_, attempt.storage->speculation.bytes() / begun);
    }
    recent_blocks_ = recent_ops_ = 0;
    // What follows a speculation that failed may rest on anything that its blocks will really do.
    if (std::ranges::all_of(attempts, [&](const Attempt& attempt) { return adopt(attempt); })) {
      width_ = std::min(2 * width_, threads_);
      pause_ = 0;
    } else {
      width_ = 2;
      pause_ = std::max(4 * pause_, expected_ops);
      resume_at_ = machine_.clock + pause_;
    }
  }

  bool adopt(const Attempt& attempt) {
    if (attempt.finished < attempt.count || !attempt.storage->speculation.is_current() ||
        !attempt.observer->accept()) {
      return false;
    }
    attempt.storage->speculation.apply(machine_.shared);
    machine_.clock += attempt.ops;
    count_done(attempt.count, attempt.ops);
    return true;
  }

  Machine& machine_;
  Scheduler& scheduler_;
  model::Observer& observer_;
  const unsigned threads_;
  const std::uint64_t blocks_ = machine_.launch.grid.count();
  std::uint64_t next_ = 0;  ///< how many blocks have been started
  Residents residents_{machine_, scheduler_, observer_};
  std::deque<SpeculationStorage> storage_;

  const Clock::time_point started_ = Clock::now();
  const std::uint64_t first_op_ = machine_.clock;
  /// Blocks that may wait for each other keep their order, and so does a schedule that sets one.
  bool may_sample_ = !machine_.code.kernel().traits.releases &&
                     scheduler_.schedule() <= model::Schedule::sequential;
  bool is_opening_ = true;
  std::set<std::uint64_t> done_early_;
  double sampled_ops_per_block_ = std::numeric_limits<double>::max();

  // What blocks have cost lately.
  std::uint64_t recent_blocks_ = 0;
  std::uint64_t recent_ops_ = 0;
  std::uint64_t bytes_per_block_ = 1;

  // Speculations become more while they succeed, and ever rarer while they fail.
  unsigned width_ = 2;
  std::uint64_t pause_ = 0;
  std::uint64_t resume_at_ = machine_.clock + opening_ops;
};

}  // namespace

std::optional<device::LaunchFailure> run_grid(Machine& machine, Scheduler& scheduler,
                                              model::Observer& observer, unsigned threads) {
  const std::uint64_t start = machine.clock;
  auto failure = GridRun(machine, scheduler, observer, threads).run();
  // A later launch samples variables that are not yet assigned, and so sees what is left in these.
  // That must not tell which blocks ran as speculations.
  if (failure || machine.clock - start >= opening_ops) machine.frames = {};
  return failure;
}

}  // namespace smemlab::sim
