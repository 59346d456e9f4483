#pragma once

#include <vector>

#include "course/stage_run.h"
#include "runs/runs.h"

namespace smemlab::authoring {

/// Builds side by side, each host program once. What doesn't compile is left for whoever runs it to
/// report.
void build_all(const runs::Runs& runs, const std::vector<model::Request>& requests, unsigned jobs,
               const Job& job);

/// Builds all that the lessons' stages and steps need, so that they wait for no compiler.
void build_lessons(const runs::Runs& runs, const std::vector<course::Lesson>& lessons,
                   unsigned jobs, const Job& job);

}  // namespace smemlab::authoring
