#include "runtime/reruns/follow_up.h"

#include <fmt/format.h>

#include "runtime/saved_checks.h"

namespace smemlab::runtime {
namespace {

using Origin = model::BadValue::Origin;

// A million ops take from 10 to 100 milliseconds.
constexpr std::uint64_t ops_for_a_block = 30'000'000;
constexpr std::uint64_t ops_for_unwritten_reads = 8'000'000;  // in the whole run
constexpr std::uint64_t ops_for_unset_variables = 1'000'000;  // in each launch
constexpr std::uint64_t ops_for_an_order = 4'000'000;
constexpr std::uint64_t most_reordered_accesses = 1'000'000;
constexpr std::uint32_t followed_launches = 8;  // of each kernel

}  // namespace

/// The simulator follows its own threads' variables as they run.
bool FollowUp::may_use_unset(model::Id kernel) {
  std::optional<bool>& known = kernels_[kernel].may_use_unset;
  if (!known)
    known = setup_.probed &&
            sim::may_use_unset_variables(reruns_.image(), reruns_.image().program.kernels[kernel]);
  return *known;
}

void FollowUp::begin(const device::SavedLaunch& saved) {
  const model::Id kernel = saved.launch.kernel;
  if (kernels_[kernel].launches < followed_launches && may_use_unset(kernel))
    unset_uses_ = std::async(std::launch::async, [this, saved] { return follow_unset(saved); });
}

bool FollowUp::take(check::Checker& checker, const model::Launch& launch,
                    const device::SavedLaunch* saved, std::uint64_t accesses,
                    const std::optional<device::LaunchFailure>& failure) {
  check::Checker::Suspects suspects = checker.suspects();
  const bool reads_unwritten = !suspects.unwritten.empty();
  if (saved != nullptr && !suspects.strays.empty())
    follow_overflows(checker, *saved, suspects.strays);
  follow_unwritten(checker, saved, std::move(suspects));
  if (failure && failure->problem.kind == model::Problem::Kind::program_failed && setup_.probed &&
      saved != nullptr && !checker.last_launch_has(model::FindingKind::out_of_bounds) &&
      !checker.last_launch_has(model::FindingKind::misaligned))
    find_fault(checker, *saved);

  const model::Kernel& kernel = reruns_.image().program.kernels[launch.kernel];
  OfKernel& own = kernels_[launch.kernel];
  if (++own.launches > followed_launches) saved = nullptr;
  UnsetUses unset = unset_uses_.valid() ? unset_uses_.get() : UnsetUses();
  if (saved == nullptr) unset = {};
  for (const auto& [block, value] : unset.by_block) checker.add_followed(block, value);
  if (may_use_unset(launch.kernel) && !unset.is_whole)
    checker.leave_unchecked(
        "threads' own unset variables in some blocks (`--engine sim` follows them all)");
  const model::KernelTraits& traits = kernel.traits;
  if ((traits.swaps || traits.releases || traits.asks_active_mask) && kernel.declared.known() &&
      !failure && !checker.last_launch_has(model::FindingKind::race) &&
      (saved == nullptr || !check_other_orders(checker, *saved, accesses)))
    checker.leave_unchecked(
        "other orders of a long or late launch with locks, flags or `__activemask`");
  return reads_unwritten && spent_ops_ < ops_for_unwritten_reads;
}

void FollowUp::follow_unwritten(check::Checker& checker, const device::SavedLaunch* saved,
                                check::Checker::Suspects suspects) {
  auto& open = suspects.unwritten;
  const bool is_new = std::ranges::any_of(
      open, [&](const auto& each) { return !harmless_reads_.contains(each.first); });
  const std::uint64_t left =
      ops_for_unwritten_reads - std::min(spent_ops_, ops_for_unwritten_reads);
  Reruns::Outcome outcome{.is_whole = open.empty()};
  const bool follows = !open.empty() && saved != nullptr && (is_new || left != 0);
  if (follows) {
    std::vector<std::uint64_t> first;
    first.reserve(open.size());
    for (const auto& [read, block] : open) first.push_back(block);
    outcome = reruns_.follow(
        *saved,
        {.follow = sim::Follow::unwritten,
         .blocks = reruns_.blocks_by_interest(saved->launch, first),
         .least_blocks = first.size() + 2,
         .enough_ops = left,
         .most_ops = ops_for_a_block},
        [&](std::uint64_t block, const model::BadValue& value) {
          if (value.origin != Origin::unwritten_shared && value.origin != Origin::unwritten_global)
            return false;
          checker.add_followed(block, value);
          open.erase({value.origin == Origin::unwritten_shared ? model::Space::shared
                                                               : model::Space::global,
                      reruns_.image().program.locate(value.site, value.path)});
          return open.empty();
        });
    spent_ops_ += outcome.ops;
  }
  // Far more of these reads do harm than not, so one that can't be followed at all is a finding.
  const bool stands = is_new && (!follows || (outcome.ended_blocks == 0 && !outcome.is_whole));
  checker.settle_unwritten(stands);
  if (!stands) {
    for (const auto& [read, block] : open) harmless_reads_.insert(read);
  }
  if (!outcome.is_whole)
    checker.leave_unchecked("whether unwritten values reach an output, in some blocks");
}

void FollowUp::follow_overflows(check::Checker& checker, const device::SavedLaunch& saved,
                                const std::set<std::uint64_t>& blocks) const {
  std::ignore = reruns_.follow(saved,
                               {.follow = sim::Follow::overflow,
                                .blocks = {blocks.begin(), blocks.end()},
                                .most_ops = ops_for_an_order},
                               [&](std::uint64_t block, const model::BadValue& value) {
                                 checker.add_followed(block, value);
                                 return false;
                               });
}

FollowUp::UnsetUses FollowUp::follow_unset(const device::SavedLaunch& saved) const {
  UnsetUses uses;
  const auto listener = [&](std::uint64_t block, const model::BadValue& value) {
    if (value.origin == Origin::unset_variable) uses.by_block.emplace_back(block, value);
    return false;
  };
  const sim::Rerun how{.blocks = reruns_.blocks_by_interest(saved.launch, {}),
                       .least_blocks = 2,
                       .enough_ops = ops_for_unset_variables,
                       .most_ops = ops_for_a_block};
  uses.is_whole = reruns_.follow(saved, how, listener).is_whole;
  return uses;
}

/// Adds the findings of these kinds, with the facts, that the launch has under fresh checks.
/// Returns whether it ran to its end.
bool FollowUp::check_again(check::Checker& checker, const device::SavedLaunch& saved,
                           model::Schedule schedule,
                           std::initializer_list<model::FindingKind> kinds,
                           const model::Facts& facts) const {
  const auto other = check::make_checker(reruns_.image().program, {});
  restore_regions(other->host().regions(), saved.memory);
  other->host().regions().history = checker.host().regions().history;
  const bool is_whole =
      reruns_.observe(saved, schedule, setup_.simulator.seed, ops_for_an_order, *other);
  for (model::Finding& finding : other->findings()) {
    if (std::ranges::count(kinds, finding.kind) == 0) continue;
    finding.witnesses.clear();  // they are of blocks that were not kept
    finding.facts.insert(facts.begin(), facts.end());
    checker.host().findings().add(std::move(finding));
  }
  return is_whole;
}

/// A GPU may end a kernel before the record of the access that did it has reached the host.
void FollowUp::find_fault(check::Checker& checker, const device::SavedLaunch& saved) const {
  using enum model::FindingKind;
  std::ignore =
      check_again(checker, saved, model::Schedule::lockstep, {out_of_bounds, misaligned}, {});
}

/// The first order can hide a fault: a lock that is taken without a fence does no harm to whoever
/// comes first.
bool FollowUp::check_other_orders(check::Checker& checker, const device::SavedLaunch& saved,
                                  std::uint64_t accesses) const {
  using enum model::FindingKind;
  if (accesses > most_reordered_accesses) return false;
  bool is_whole = true;
  for (const model::Schedule schedule : {model::Schedule::reversed, model::Schedule::random}) {
    if (!setup_.on_gpu && schedule == setup_.simulator.schedule) continue;
    is_whole &= check_again(checker, saved, schedule, {race, invalid_shuffle, divergent_barrier},
                            {{"schedule", fmt::format("`{}`", name(schedule))}});
  }
  return is_whole;
}

}  // namespace smemlab::runtime
