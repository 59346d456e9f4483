#include "check/block_checks.h"

#include <utility>

#include "check/handshakes.h"

namespace smemlab::check {

using model::EventKind;

namespace {

/// Whether the line has read those bytes before, where the launch can't write, and they were set.
bool is_known_read(const Touch& touch, LineId line, Manner manner) {
  Page* page = touch.region->visited_slot(touch.segment).load(std::memory_order_acquire);
  const std::size_t segment = segment_in_page(touch.segment);
  return page != nullptr && page->reads.has(line, manner, segment, touch.bytes) &&
         (touch.region->all_written ||
          (touch.bytes &
           ~std::atomic_ref(page->written[segment]).load(std::memory_order_relaxed)) == 0);
}

}  // namespace

BlockChecks::BlockChecks(const ProgramIndex& program_index) : totals_(program_index.line_count()) {
  for (const CheckDefinition* definition : all_checks) {
    if (definition->make != nullptr) checks_.push_back(definition->make());
  }
}

void BlockChecks::begin_block(const LaunchFacts& facts, std::uint64_t block,
                              DeferredAccesses* deferred) {
  order_.begin_block(facts.launch, block, facts.traits.releases ? &facts.releases : nullptr);
  touches_.begin_block();
  global_history_.begin_block();
  deferred_ = deferred;
  if (deferred != nullptr) deferred->begin_block();
  global_listeners_.clear();
  history_.begin_block(facts.launch);
  copies_.begin_block(facts.launch);
  listeners_.clear();
  plain_listeners_.clear();
  for (const auto& check : checks_) {
    const Listener listener{check.get(), check->begin_block(facts)};
    if ((listener.interests & ~global_accesses) != 0) listeners_.push_back(listener);
    if ((listener.interests & global_accesses) != 0) global_listeners_.push_back(check.get());
    if ((listener.interests & (all_accesses | accesses_in_step)) != 0)
      plain_listeners_.push_back(listener);
  }
  intervals_.begin_block(facts);
  footprints_.begin_block(facts);
  is_settled_.assign(facts.program_index.program().arrays.size(), 0);
  end_ = shared_accesses_ = 0;
  before_tally_.reset();
}

AccessCounts BlockChecks::observe(const model::Activity& activity, BlockLog& log) {
  const LaunchFacts& facts = log.facts();
  AccessCounts counts;
  intervals_.look_ahead(activity, activity.events);
  for (std::size_t index = 0; index < activity.events.size(); ++index) {
    if (activity.events[index].is_regular) {
      const std::size_t quiet = add_quiet_accesses(activity, index, facts.program_index);
      counts.shared += quiet * model::warp_size;
      index += quiet;
      if (index == activity.events.size()) break;
    }
    const model::Event& event = activity.events[index];
    const model::Position position = activity.start + index;
    const LineId line = facts.program_index.line(event.site, event.path);
    if (concerns_copies(event)) follow_copies(activity, event, position, line, log);
    const bool is_weak = event.semantics.order == model::MemoryOrder::weak;
    order_.observe(event, position,
                   is_weak || !event.is_access() ? nullptr : activity.addresses_of(event, room_));
    if (!is_weak) note_handshake(activity, event, line, log);
    if (event.is_global_access()) {
      counts.global += lane_count(event.lanes);
      global_access(touches_.find(activity, event, position, line, facts), log);
    } else if (!event.is_shared_access()) {
      other_event(activity, event, position, log);
      if (event.kind == EventKind::release) {
        log.last_barrier = line;
        settle_arrays(log);
        intervals_.end();
        intervals_.look_ahead(activity, std::span(activity.events).subspan(index + 1));
      }
    } else if (event.lanes != 0) {
      counts.shared += lane_count(event.lanes);
      access({activity, event, position, line, footprints_.of(activity, event, facts), facts}, log);
    }
  }
  end_ = activity.end();
  shared_accesses_ += counts.shared;
  return counts;
}

/// What tiled kernels do most concerns no check: it is sound, has no bank conflict, can't race, and
/// is to an array that is settled. Counts such accesses from `first` on, and returns how many.
std::size_t BlockChecks::add_quiet_accesses(const model::Activity& activity, std::size_t first,
                                            const ProgramIndex& program_index) {
  if (!intervals_.is_race_free() || copies_.any() || order_.can_release()) return 0;
  std::size_t count = 0;
  for (const model::Event& event : std::span(activity.events).subspan(first)) {
    const model::Semantics said = event.semantics;
    if (!event.is_regular || said.space != model::Space::shared ||
        said.order != model::MemoryOrder::weak || said.number != 0 || !event.is_access())
      break;
    const Footprint* footprint = footprints_.shifted(activity, event);
    if (footprint == nullptr || footprint->cost.conflicts != 0 ||
        is_settled_[footprint->array] == 0)
      break;
    add_to_totals(event, program_index.line(event.site, event.path), footprint->cost);
    ++count;
  }
  return count;
}

void BlockChecks::observe(const model::StrayAccess& access, BlockLog& log) {
  for (const auto& check : checks_) check->stray(access, log);
}

void BlockChecks::observe(const model::BadValue& value, BlockLog& log) {
  before_tally_.reset();
  for (const auto& check : checks_) check->bad_value(value, log);
}

void BlockChecks::other_event(const model::Activity& activity, const model::Event& event,
                              model::Position position, BlockLog& log) {
  for (const auto& check : checks_) check->event(event, position, log);
  if (event.kind == EventKind::bad_subscript) {
    for (const auto& check : checks_) check->bad_subscript(activity, event, position, log);
  }
  if (event.kind == EventKind::release) history_.release();
  if (deferred_ != nullptr &&
      (event.kind == EventKind::release || event.kind == EventKind::warp_sync)) {
    deferred_->add(event, position, log.facts().program_index.line(event.site, event.path));
  }
}

void BlockChecks::global_access(const GlobalAccess& access, BlockLog& log) {
  for (const model::StrayAccess& stray : touches_.strays()) observe(stray, log);
  if (touches_.changed_region())
    log.unchecked.insert(
        "whether an access that goes from one allocation to another overran the first (`--engine "
        "sim` tells)");
  if (access.touches.empty()) return;
  model::LineTotals& totals = totals_of(access.line);
  if (access.event.kind != EventKind::store) totals.global_reads += lane_count(access.event.lanes);
  if (access.event.kind != EventKind::load) totals.global_writes += lane_count(access.event.lanes);
  totals.sectors += access.traffic.sectors;
  for (Check* check : global_listeners_) check->global_access(access, log);
  if (deferred_ == nullptr) return add_to_global_history(access, log);
  if (!deferred_->add_plain_load(access, log.facts().regions)) deferred_->add(access);
}

void BlockChecks::add_to_global_history(const GlobalAccess& access, BlockLog& log) {
  Regions& regions = log.facts().regions;
  const Manner manner = order_.manner_of(access.event);
  const model::Operation operation = access.event.semantics.operation();
  const bool needs_value = manner.kind != EventKind::store &&
                           operation != model::Operation::exchange &&
                           operation != model::Operation::keep_bits && !log.out_of_step;
  std::unique_lock<SpinLock> lock;
  Page* page = nullptr;
  bool is_only_read = false;
  for (const Touch* last = nullptr; const Touch& touch : access.touches) {
    if (is_known_read(touch, access.line, manner)) continue;
    if (last == nullptr || last->region != touch.region ||
        last->segment / page_size != touch.segment / page_size) {
      lock = {};
      lock = std::unique_lock(regions.lock_of(touch.segment));
      page = &regions.visited_page(*touch.region, touch.segment);
      is_only_read = regions.is_only_read(*touch.region);
      if (is_only_read && manner.writes())
        log.unchecked.insert(
            "races between the reads of an allocation and a write that reaches it from another "
            "one's pointer");
    }
    last = &touch;
    if (!touch.region->all_written) {
      ByteMask& written = page->written[segment_in_page(touch.segment)];
      if (needs_value && (touch.bytes & ~written) != 0) {
        for (const auto& check : checks_) check->unwritten(access, touch, written, log);
      }
      if (manner.writes())
        std::atomic_ref(written).store(written | touch.bytes, std::memory_order_relaxed);
    }
    if (log.out_of_step) continue;
    if (is_only_read && !manner.writes()) {
      page->reads.add(access.line, manner, segment_in_page(touch.segment), touch.bytes);
    } else {
      add_touch(access, manner, touch, *page, log);
    }
  }
}

void BlockChecks::add_touch(const GlobalAccess& access, Manner manner, const Touch& touch,
                            Page& page, BlockLog& log) {
  if (!page.segments) page.segments = std::make_unique<Segments>();
  // The host's checks need every byte that the launch has used.
  const bool is_used =
      (touch.bytes & ~page.segments->all[segment_in_page(touch.segment)].touched) == 0;
  if (is_used && log.racy_in_global.has(access.line)) return;
  const std::span<const Clash> clashes = global_history_.add(access, manner, touch, page);
  if (clashes.empty()) return;
  for (const auto& check : checks_) check->global_clash(access, manner, touch, clashes, log);
}

void BlockChecks::catch_up(const DeferredAccesses& deferred, std::size_t first, std::size_t last,
                           std::uint64_t block, BlockLog& log) {
  if (first == last) return;
  order_.begin_block(log.facts().launch, block, nullptr);
  global_history_.begin_block();
  deferred.for_each(first, last, [&](const GlobalAccess& step) {
    if (!step.touches.empty()) return add_to_global_history(step, log);
    order_.observe(step.event, step.position, nullptr);
    if (step.event.kind == EventKind::release) log.last_barrier = step.line;
  });
}

void BlockChecks::settle_arrays(const BlockLog& log) {
  for (const model::Placement& placed : log.facts().launch.placements) {
    if (is_settled_[placed.array] != 0) continue;
    is_settled_[placed.array] = std::ranges::all_of(plain_listeners_, [&](const Listener& each) {
      return each.check->is_done_with(placed.array, log);
    });
  }
}

void BlockChecks::access(const WarpAccess& access, BlockLog& log) {
  const Footprint& footprint = access.footprint;
  add_to_totals(access.event, access.line, footprint.cost);
  if ((footprint.outside | footprint.misaligned) != 0 ||
      access.event.semantics.order != model::MemoryOrder::weak)
    before_tally_.reset();
  if (copies_.any() && access.event.semantics.operation() != model::Operation::async_copy &&
      is_early(access, log)) {
    // The copy's wait may yet come with nothing to order it against this.
    if (!intervals_.is_race_free()) add_to_history(access, log);
    return;
  }
  const Interests faults = (footprint.outside != 0 ? outside_accesses : 0) |
                           (footprint.misaligned != 0 ? misaligned_accesses : 0) |
                           (footprint.cost.conflicts != 0 ? conflicting_accesses : 0);
  if (faults != 0 || footprint.array >= is_settled_.size() || is_settled_[footprint.array] == 0) {
    const Interests met = faults | all_accesses | (log.out_of_step ? 0 : accesses_in_step);
    for (const auto& [check, interests] : faults == 0 ? plain_listeners_ : listeners_) {
      if ((interests & met) != 0) check->access(access, log);
    }
  }
  if (!intervals_.is_race_free()) add_to_history(access, log);
}

void BlockChecks::follow_copies(const model::Activity& activity, const model::Event& event,
                                model::Position position, LineId line, BlockLog& log) {
  const LaunchFacts& facts = log.facts();
  if (event.kind == EventKind::async_copy && copies_.any()) {
    model::Event store = event;
    store.kind = EventKind::store;
    is_early({activity, store, position, line, footprints_.of(activity, store, facts), facts}, log);
  }
  for (const auto& [stored, copy_line] : copies_.observe(activity, event, position, line)) {
    const model::Event& store = stored.events[0];
    add_to_history(
        {stored, store, position, copy_line, footprints_.of(stored, store, facts), facts}, log);
  }
}

bool BlockChecks::is_early(const WarpAccess& access, BlockLog& log) {
  LaneMask early = 0;
  const Part* first = nullptr;
  access.footprint.for_each_spot([&](const model::Spot& spot) {
    const Part* copy = copies_.writing(spot.offset, access.event.width);
    if (copy == nullptr) return;
    // Where not even the copy's start came before, the fault is a race.
    const Stamp start{order_.block(), copy->event, lane_bit(copy->thread % model::warp_size),
                      static_cast<std::uint8_t>(copy->thread / model::warp_size)};
    const LaneMask after = spot.lanes & ~order_.unordered(access.event.warp, spot.lanes, start);
    early |= after;
    if (first == nullptr && after != 0) first = copy;
  });
  if (first == nullptr || log.out_of_step) return false;
  for (const auto& check : checks_) check->early_access(access, early, *first, log);
  return true;
}

void BlockChecks::add_to_history(const WarpAccess& access, BlockLog& log) {
  const auto awaits = [](const Listener& each) { return each.check->awaits_clashes(); };
  if (log.out_of_step ||
      (log.racy_in_shared.has(access.line) && std::ranges::none_of(listeners_, awaits)))
    return doubt();
  history_.add(access);
  if (history_.clashes().empty()) return;
  doubt();
  for (const auto& [check, interests] : listeners_) {
    if ((interests & clashing_accesses) != 0) check->clash(access, history_, log);
  }
}

/// An access has clashed, or was not compared with the others.
void BlockChecks::doubt() {
  intervals_.doubt();
  before_tally_.reset();
}

inline model::LineTotals& BlockChecks::totals_of(LineId line) {
  model::LineTotals& totals = totals_[line];
  if (totals.instructions == 0 && totals.sectors == 0) totalled_lines_.push_back(line);
  return totals;
}

[[gnu::always_inline]] inline void BlockChecks::add_to_totals(const model::Event& access,
                                                              LineId line, model::BankCost cost) {
  model::LineTotals& totals = totals_of(line);
  ++totals.instructions;
  const unsigned lanes = lane_count(access.lanes);
  if (access.kind != EventKind::store) totals.reads += lanes;
  if (access.kind != EventKind::load) totals.writes += lanes;
  totals.wavefronts += cost.wavefronts;
  totals.conflicts += cost.conflicts;
}

void BlockChecks::finish(model::BlockEnd end, BlockLog& log) {
  if (end == model::BlockEnd::finished) intervals_.end();
  if (history_.may_have_missed() || global_history_.may_have_missed())
    log.unchecked.insert(
        "races with some of the many threads that read one cell, in a kernel with fences");
  const BlockEnding ending{end, end_, order_.live_threads()};
  for (const auto& check : checks_) check->finish(ending, log);

  // What an array is used for can't be judged from a run in which its use went wrong.
  if (end != model::BlockEnd::finished || log.out_of_step) {
    for (const model::Placement& placed : log.facts().launch.placements)
      log.excused.add(placed.array);
  }
  for (const auto& [key, occurrences] : log.by_key) {
    if (model::severity(key.kind) != model::Severity::error ||
        occurrences.part.space != model::Space::shared)
      continue;
    log.excused.add(occurrences.part.address.origin());
    if (occurrences.earlier) log.excused.add(occurrences.earlier->address.origin());
  }
}

void BlockChecks::begin_tally(const BlockLog& log) {
  Counted& before = before_tally_.emplace(Counted{.shared_accesses = shared_accesses_});
  for (const LineId line : totalled_lines_) before.lines[line] = totals_[line];
  for (const auto& [key, occurrences] : log.by_key) before.keys[key] = occurrences.count;
}

std::shared_ptr<const model::Tally> BlockChecks::end_tally(const BlockLog& log,
                                                           bool is_whole_block) {
  std::optional<Counted> before = std::exchange(before_tally_, {});
  const auto needs_repeats = [&](const auto& check) { return check->needs_repeats(log); };
  if (!before || log.out_of_step ||
      (!is_whole_block && std::ranges::any_of(checks_, needs_repeats)))
    return nullptr;
  const auto tally = std::make_shared<model::Tally>();
  for (const auto& [key, occurrences] : log.by_key) {
    const std::uint64_t more = occurrences.count - before->keys[key];
    if (more == 0 || occurrences.part.space == model::Space::global) continue;
    if (model::severity(key.kind) != model::Severity::advice) return nullptr;
    (tally->advice[key] = occurrences).count = more;
  }
  for (const LineId line : totalled_lines_) {
    model::LineTotals more;
    for (const auto count : shared_counts)
      more.*count = totals_[line].*count - before->lines[line].*count;
    if (more.instructions != 0) tally->lines.emplace_back(line, more);
  }
  tally->shared_accesses = shared_accesses_ - before->shared_accesses;
  return tally;
}

void BlockChecks::repeat(const model::Tally& tally, std::uint64_t times, BlockLog& log) {
  if (times == 0) return;
  for (const auto& [line, more] : tally.lines) {
    model::LineTotals& totals = totals_of(line);
    for (const auto count : shared_counts) totals.*count += times * more.*count;
  }
  for (const auto& [key, more] : tally.advice) {
    const auto [own, is_first] = log.by_key.try_emplace(key, more);
    own->second.count += (times - (is_first ? 1 : 0)) * more.count;
  }
}

void BlockChecks::move_totals_to(std::vector<model::LineTotals>& totals) {
  totals.resize(totals_.size());
  for (const LineId line : totalled_lines_)
    add_counts(totals[line], std::exchange(totals_[line], {}));
  totalled_lines_.clear();
}

}  // namespace smemlab::check
