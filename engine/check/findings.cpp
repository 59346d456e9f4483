#include "check/findings.h"

#include <algorithm>

#include "check/check.h"

namespace smemlab::check {
namespace {

using model::Finding;

model::Witness witness(const Occurrences& occurrences, const Part& part) {
  return {occurrences.moment(part), part.thread,
          part.width == 0 || part.space != model::Space::shared ? std::nullopt
                                                                : std::optional(part.address)};
}

Finding word(const Cause& cause, const Occurrences& occurrences) {
  const ProgramIndex& program_index = occurrences.facts->program_index;
  Finding finding{
      .kind = cause.kind,
      .count = occurrences.count,
      .locations = {program_index.location(cause.line), program_index.location(cause.other_line)}};
  if (occurrences.earlier) finding.witnesses.push_back(witness(occurrences, *occurrences.earlier));
  finding.witnesses.push_back(witness(occurrences, occurrences.part));
  finding.space = occurrences.part.space;
  definition_of(cause.kind).describe(Wording(occurrences), finding);
  for (const LineId line : occurrences.more_lines)
    finding.locations.push_back(program_index.location(line));

  std::vector<model::Location> places;
  for (const model::Location place : finding.locations) {
    if (place.known() && std::ranges::find(places, place) == places.end()) places.push_back(place);
  }
  const model::Location kernel =
      program_index.program().kernels[occurrences.facts->launch.kernel].declared;
  if (places.empty() && kernel.known()) places.push_back(kernel);
  finding.locations = std::move(places);
  return finding;
}

/// CUB and Thrust race on purpose and read spare cells, and a user can't change them. Only the
/// global memory that they are given can be the user's fault.
bool is_librarys_own(const Cause& cause, const Occurrences& occurrences) {
  const ProgramIndex& index = occurrences.facts->program_index;
  if (index.program().kernels[occurrences.facts->launch.kernel].declared.known() ||
      index.location(cause.line).known() || index.location(cause.other_line).known())
    return false;
  return cause.kind == model::FindingKind::race ||
         model::severity(cause.kind) == model::Severity::advice ||
         occurrences.part.space == model::Space::shared;
}

/// An earlier launch's fault may cause a later one's. Within a launch, memory that is not where the
/// code thinks, and threads that are out of step, lead to races and unwritten reads.
auto order_of(const Finding& finding) {
  using enum model::FindingKind;
  const bool comes_first = finding.kind == aliased_arrays || finding.kind == divergent_barrier ||
                           finding.kind == out_of_bounds || finding.kind == misaligned;
  const std::uint32_t launch =
      finding.witnesses.empty() ? 0 : finding.witnesses.back().moment.launch + 1;
  return std::tuple(model::severity(finding.kind), launch, !comes_first, finding.locations);
}

}  // namespace

void settle(OccurrencesByCause& by_cause) {
  for (const CheckDefinition* definition : all_checks) {
    if (definition->settle != nullptr) definition->settle(by_cause);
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

std::vector<Finding> word_findings(OccurrencesByCause by_cause, const ExcusedArrays& excused,
                                   std::vector<Finding> on_host,
                                   std::span<const Finding> in_source) {
  settle(by_cause);
  std::vector<Cause> innocent;
  for (const auto& [cause, occurrences] : by_cause) {
    const auto is_excused = definition_of(cause.kind).is_excused;
    if (is_librarys_own(cause, occurrences) ||
        (is_excused != nullptr && is_excused(cause, by_cause, excused)))
      innocent.push_back(cause);
  }
  for (const Cause& cause : innocent) by_cause.erase(cause);
  for (const CheckDefinition* definition : all_checks) {
    if (definition->join != nullptr) definition->join(by_cause);
  }
  std::vector<Finding> findings = std::move(on_host);
  findings.insert(findings.end(), in_source.begin(), in_source.end());
  for (const auto& [cause, occurrences] : by_cause) findings.push_back(word(cause, occurrences));
  std::ranges::stable_sort(findings, {}, order_of);
  return findings;
}

}  // namespace smemlab::check
