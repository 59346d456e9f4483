#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "workbook/stage_run.h"

namespace smemlab::workbook {

/// Runs the `recorded_runs` on a GPU, and the steps about one schedule on the simulator; with
/// `Engine::sim`, only the latter. Writes each lesson's files into `folder`, or into its pack if
/// that is empty. Returns a message for each lesson that it could not record.
std::vector<std::string> record(const std::vector<Lesson>& lessons,
                                const std::filesystem::path& folder,
                                const runner::Settings& settings, const Job& job = {});

}  // namespace smemlab::workbook
