#pragma once

#include <vector>

#include "check/host/host_findings.h"
#include "check/occurrences.h"

namespace smemlab::check {

/// Lets each check revise what its blocks have counted.
void settle(OccurrencesByKey& by_key);

/// CUB and Thrust race on purpose and read spare cells, and a user can't change them. Only the
/// global memory that they are given can be the user's fault.
bool is_librarys_own(const Key& key, const Occurrences& occurrences);

/// Those of the checks that need no run.
std::vector<model::Finding> findings_in_source(const ProgramIndex& program_index);

/// Puts a run's keys into words, and sorts them with the other findings: by severity, and then
/// with what may cause the rest first.
std::vector<model::Finding> word_findings(OccurrencesByKey by_key, const ExcusedArrays& excused,
                                          std::vector<HostFinding> on_host,
                                          std::span<const model::Finding> in_source);

}  // namespace smemlab::check
