#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "workbook/stage_run.h"

/// Judges answers to an exercise. An answer is compiled as device code only and runs on the
/// simulator, so nothing of it runs on the host. Of the settings, only `timeout` and `jobs` count.
namespace smemlab::workbook {

struct Verdict {
  bool passed = false;
  std::string reason;  ///< one or two sentences; `code` stands in backticks
  /// The run that failed, with the answer in its edits: `run_stage` shows it.
  std::optional<StageRun> failed_run;
};

/// The lesson's exercise; throws an `Error` if it has none.
const Exercise& exercise_of(const Lesson& lesson);

/// Whatever is wrong with `answer`, the text of a kernel file, is a verdict. Throws only
/// `Cancelled`, or an `Error` if a compiler is missing or the exercise as shipped can't be run
/// either.
Verdict judge(const Lesson& lesson, const std::string& answer, const runner::Settings& settings,
              const Job& job = {});

/// One verdict for each file, judged side by side. A file that can't be read fails alone.
std::vector<Verdict> grade(const Lesson& lesson, const std::vector<std::filesystem::path>& files,
                           const runner::Settings& settings, const Job& job = {});

}  // namespace smemlab::workbook
