#include "check/findings.h"

#include <algorithm>

#include "check/check.h"
#include "model/wrong_output.h"

namespace smemlab::check {
namespace {

using model::Finding;

model::Witness witness(const Occurrences& occurrences, const Part& part) {
  return {occurrences.moment(part), part.thread,
          part.width == 0 || part.space != model::Space::shared ? std::nullopt
                                                                : std::optional(part.address)};
}

Finding word(const Key& key, const Occurrences& occurrences) {
  const ProgramIndex& program_index = occurrences.facts->program_index;
  Finding finding{
      .kind = key.kind,
      .count = occurrences.count,
      .locations = {program_index.location(key.line), program_index.location(key.other_line)}};
  if (occurrences.earlier) finding.witnesses.push_back(witness(occurrences, *occurrences.earlier));
  finding.witnesses.push_back(witness(occurrences, occurrences.part));
  finding.space = occurrences.part.space;
  const Wording words(occurrences);
  finding.facts = words.common_facts();
  definition_of(key.kind).describe(words, finding);
  for (const LineId line : occurrences.more_lines)
    finding.locations.push_back(program_index.location(line));

  std::vector<model::Location> places;
  std::set<model::Location> listed;
  for (const model::Location place : finding.locations) {
    if (place.known() && listed.insert(place).second) places.push_back(place);
  }
  const model::Location kernel =
      program_index.program().kernels[occurrences.facts->launch.kernel].declared;
  if (places.empty() && kernel.known()) places.push_back(kernel);
  finding.locations = std::move(places);
  return finding;
}

/// An earlier launch's fault may cause a later one's. Within a launch, garbage in a variable,
/// memory that is not where the code thinks, and threads that are out of step lead to races and
/// unwritten reads.
auto order_of(const HostFinding& placed) {
  using enum model::FindingKind;
  const Finding& finding = placed.finding;
  const bool misleads_threads = finding.kind == aliased_arrays ||
                                finding.kind == divergent_barrier ||
                                finding.kind == out_of_bounds || finding.kind == misaligned ||
                                finding.cause == model::Cause::caller_outside_mask;
  const bool is_unset = finding.cause == model::Cause::variable_never_set ||
                        finding.cause == model::Cause::extern_pointer;
  const int rank = finding.witnesses.empty() ? 0 : is_unset ? 1 : misleads_threads ? 2 : 3;
  return std::tuple(finding.kind != wrong_output, model::severity(finding.kind), placed.launches,
                    rank, finding.locations);
}

/// What another order shows adds nothing at a line that has such a finding already.
void drop_repeats_in_other_orders(std::vector<HostFinding>& all) {
  std::set<std::pair<model::FindingKind, model::Location>> known;
  const auto is_new = [&](const Finding& finding) {
    return std::ranges::count_if(finding.locations, [&](model::Location place) {
             return !known.emplace(finding.kind, place).second;
           }) == 0;
  };
  for (const HostFinding& each : all) {
    if (!each.finding.facts.contains("schedule")) is_new(each.finding);
  }
  std::erase_if(all, [&](const HostFinding& each) {
    return each.finding.facts.contains("schedule") && !is_new(each.finding);
  });
}

/// What a failed call, a wrong index or a wrong mask leads to needs no remedy of its own, and data
/// that is then missing no warning.
void drop_consequences(std::vector<HostFinding>& all) {
  using enum model::FindingKind;
  bool has_failed_call = false;
  bool has_lost_data = false;
  std::optional<std::uint32_t> wrongly_masked;  // a launch
  std::set<model::Location> wrong_indices;
  std::set<std::pair<std::uint32_t, model::Id>> wrongly_indexed;  // shared arrays, by launch
  for (HostFinding& each : all) {
    Finding& finding = each.finding;
    if (has_failed_call && finding.kind == uninitialized_read &&
        finding.space == model::Space::global)
      finding.explain(model::Cause::after_failed_call);
    if (finding.kind == race && !finding.witnesses.empty()) {
      const auto& address = finding.witnesses.back().address;
      const std::pair array(each.launches, address ? address->origin() : model::no_id);
      if (wrongly_indexed.contains(array) || wrongly_masked == each.launches ||
          (finding.locations.size() == 1 && wrong_indices.contains(finding.locations[0])))
        finding.explain(model::Cause::after_earlier_fault);
      if (address && finding.cause == model::Cause::index_lacks_axis) wrongly_indexed.insert(array);
    }
    if (finding.cause == model::Cause::caller_outside_mask) wrongly_masked = each.launches;
    if (finding.kind == out_of_bounds)
      wrong_indices.insert(finding.locations.begin(), finding.locations.end());
    has_failed_call |= finding.kind == failed_call;
    has_lost_data |= finding.kind == failed_call || finding.kind == out_of_bounds ||
                     finding.kind == misaligned || finding.kind == divergent_barrier ||
                     finding.kind == uninitialized_read;
  }
  std::erase_if(all, [&](const HostFinding& each) {
    const model::FindingKind kind = each.finding.kind;
    return has_lost_data &&
           (kind == unwritten_output || kind == unread_data || kind == not_a_number);
  });
}

/// A wrong output comes first, and points to the first finding that could be its reason.
void lead_to_explanation(std::vector<HostFinding>& all) {
  const auto other = std::ranges::find_if(all, [](const HostFinding& each) {
    return each.finding.kind != model::FindingKind::wrong_output;
  });
  if (other == all.end()) return;
  for (HostFinding& each : std::span(all.begin(), other)) lead_to(other->finding, each.finding);
}

}  // namespace

bool is_librarys_own(const Key& key, const Occurrences& occurrences) {
  const ProgramIndex& index = occurrences.facts->program_index;
  if (index.program().kernels[occurrences.facts->launch.kernel].declared.known() ||
      index.location(key.line).known() || index.location(key.other_line).known())
    return false;
  return key.kind == model::FindingKind::race || key.kind == model::FindingKind::invalid_shuffle ||
         model::severity(key.kind) == model::Severity::advice ||
         occurrences.part.space == model::Space::shared;
}

void settle(OccurrencesByKey& by_key) {
  for (const CheckDefinition* definition : all_checks) {
    if (definition->settle != nullptr) definition->settle(by_key);
  }
}

std::vector<Finding> findings_in_source(const ProgramIndex& program_index) {
  std::vector<Finding> findings;
  for (const CheckDefinition* definition : all_checks) {
    if (definition->find_in_source == nullptr) continue;
    std::ranges::move(definition->find_in_source(program_index), std::back_inserter(findings));
  }
  return findings;
}

std::vector<Finding> word_findings(OccurrencesByKey by_key, const ExcusedArrays& excused,
                                   std::vector<HostFinding> on_host,
                                   std::span<const Finding> in_source) {
  settle(by_key);
  // Kind by kind, since an excused race excuses no read.
  for (std::size_t kind = 0; kind < all_checks.size(); ++kind) {
    const auto is_excused = all_checks[kind]->is_excused;
    std::vector<Key> innocent;
    for (const auto& [key, occurrences] : by_key) {
      if (static_cast<std::size_t>(key.kind) == kind &&
          (is_librarys_own(key, occurrences) ||
           (is_excused != nullptr && is_excused(key, by_key, excused))))
        innocent.push_back(key);
    }
    for (const Key& key : innocent) by_key.erase(key);
  }
  for (const CheckDefinition* definition : all_checks) {
    if (definition->join != nullptr) definition->join(by_key);
  }
  std::vector<HostFinding> placed = std::move(on_host);
  for (const Finding& finding : in_source) placed.push_back({finding});
  for (const auto& [key, occurrences] : by_key)
    placed.push_back({word(key, occurrences), occurrences.facts->launch.index});
  std::ranges::stable_sort(placed, {}, order_of);
  drop_repeats_in_other_orders(placed);
  drop_consequences(placed);
  lead_to_explanation(placed);
  std::vector<Finding> findings;
  for (HostFinding& each : placed) findings.emplace_back(std::move(each.finding)).put_into_words();
  return findings;
}

}  // namespace smemlab::check
