#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "course/stage_run.h"
#include "grading/submissions.h"
#include "runs/runs.h"

/// Judges answers to an exercise. An answer's device part is compiled alone and runs on the
/// simulator, so nothing of it runs on the host. Of the settings, `timeout` and `jobs` count, and
/// `seed`, from which the inputs of a seeded exercise are made.
namespace smemlab::grading {

/// For a student's kernel where no solution says how much work the job is.
inline constexpr std::uint64_t most_ops_of_an_edit = 30'000'000;

/// For `Settings::most_ops`, where a right kernel makes so many memory accesses.
std::uint64_t allowed_ops(std::uint64_t accesses, model::Schedule schedule);

struct TestResult {
  std::string name;         ///< "n=64", "hidden test 1"
  std::int64_t points = 0;  ///< that a pass earns
  bool passed = false;
  std::string reason;     ///< empty for a pass
  std::string for_staff;  ///< why a hidden test failed
  course::Rubric earned;  ///< in points; only with `Extent::every_test`
};

/// To hundredths, as points are told.
double rounded(double points);

struct Verdict {
  bool passed = false;
  std::string reason;  ///< a few sentences; `code` stands in backticks
  /// The first run that failed, with the answer in its edits, unless its test is hidden or it
  /// had to be stopped.
  std::optional<course::StageRun> failed_run;
  bool is_only_wrong =
      false;  ///< that run ends with a wrong output, and has no error to show for it
  std::optional<model::FindingKind> finding;  ///< of that run, which the reason names
  std::string excess;                         ///< or else the kind of work that it has too much of
  std::vector<std::uint32_t> lines;           ///< of the answer, which the reason is about
  std::string printed;  ///< by that run or else by the first, if the answer calls `printf`
  std::vector<TestResult> tests;

  [[nodiscard]] course::Rubric earned() const;
  [[nodiscard]] double score() const { return rounded(earned().sum()); }
  [[nodiscard]] std::int64_t max_score() const;
};

enum class Extent : std::uint8_t { every_test, to_first_failure };

/// Whatever is wrong with `answer`, the text of a kernel file, is a verdict. Whatever is wrong with
/// smemlab, the machine or the lesson is thrown.
Verdict judge(const runs::Runs& runs, const course::Lesson& lesson, const std::string& answer,
              const model::Settings& settings, const Job& job = {},
              Extent extent = Extent::to_first_failure);

/// `judge`, to the first failure, for many answers: the solution is run only once. It may be called
/// from any thread, and `runs` and `lesson` must outlive it.
using Marker = std::function<Verdict(const std::string& answer, const Job& job)>;
Marker marker_for(const runs::Runs& runs, const course::Lesson& lesson,
                  const model::Settings& settings, const Job& job = {});

/// Nothing if the lesson has neither its solution nor a record of its work.
std::optional<course::SolutionWork> solution_work(const runs::Runs& runs,
                                                  const course::Lesson& lesson,
                                                  const Job& job = {});

/// The `StageRun::overrides` of each run that the judge may make, where `Settings::seed` is
/// `secret`.
std::vector<course::Values> all_inputs(const course::Exercise& exercise, std::uint64_t secret);

/// The part of a kernel file that may be compiled, or why none may.
struct Admitted {
  std::string device_code;
  std::string refusal;  ///< a sentence; empty if the file is admitted
};
Admitted admit(const std::string& answer);

/// The request for one of a verdict's runs. The answer is never built into the host program.
model::Request answer_request(const course::Lesson& lesson, const course::StageRun& run);

struct Grade {
  Submission submission;
  std::optional<Verdict> verdict;
  std::string not_judged;  ///< why there is no verdict
};

/// Judges the submissions side by side, in every test.
std::vector<Grade> grade(const runs::Runs& runs, const course::Lesson& lesson,
                         const std::vector<Submission>& submissions,
                         const model::Settings& settings, const Job& job = {});

}  // namespace smemlab::grading
