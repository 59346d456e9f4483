#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "course/stage_run.h"
#include "runs/runs.h"

namespace smemlab::authoring {

/// Runs the `course::recorded_stages` on a GPU, and the steps about one schedule on the simulator;
/// with `Engine::sim`, only the latter. Writes each lesson's files into `folder`, or into its pack
/// if that is empty. Returns a message for each lesson that it could not record.
std::vector<std::string> record(const runs::Runs& runs, const std::vector<course::Lesson>& lessons,
                                const std::filesystem::path& folder,
                                const model::Settings& settings, const Job& job = {});

}  // namespace smemlab::authoring
