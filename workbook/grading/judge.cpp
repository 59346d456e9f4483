#include "grading/judge.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "grading/directives.h"
#include "grading/reasons.h"
#include "grading/work.h"
#include "source/device_part.h"
#include "source/lexer.h"
#include "source/private_arrays.h"
#include "support/parallel.h"
#include "support/text.h"

namespace smemlab::grading {
namespace {

using Shares = course::SolutionWork::Shares;

constexpr std::size_t schedules = model::schedule_names.size();
constexpr std::size_t most_printed_bytes = 16 << 10;

// An answer's run ends after so many of the simulator's ops. A debug build takes about 15 for each
// access of a warp, so in lockstep this is what one thread needs to make all the solution's
// accesses. The other schedules may run each lane alone, but an endless loop seldom reaches them.
constexpr std::uint64_t least_allowed_ops = 600'000;
constexpr std::uint64_t ops_for_an_access_of_the_solution = 15;
constexpr std::uint64_t lanes_of_a_warp = 32;

/// Its lowest three bits take each value in turn, so that a host can choose kinds of input by them.
/// The rest tells nothing of the secret.
std::int64_t input_seed(std::uint64_t secret, std::size_t test, std::size_t schedule) {
  const std::string digits =
      fingerprint(std::array{fmt::format("{} {} {}", secret, test, schedule)});
  return static_cast<std::int64_t>((std::stoul(digits.substr(0, 6), nullptr, 16) * 8) +
                                   (((test * schedules) + schedule) % 8));
}

course::Values inputs_of(const course::Exercise& exercise, std::uint64_t secret, std::size_t test,
                         std::size_t schedule) {
  course::Values values = exercise.tests[test].values;
  if (exercise.seeded) values["seed"] = input_seed(secret, test, schedule);
  return values;
}

/// Of its points for output, for an answer that gets round the task.
constexpr double share_for_a_shortcut = 0.2;

/// How an answer did in one test.
struct Performance {
  bool is_right = true;
  bool is_faultless = true;
  bool is_within_budget = true;
  bool has_error = false;        ///< or an output that depends on the schedule
  bool has_own_finding = false;  ///< the one that the exercise is about
};

/// Work that is over its limit.
struct Excess {
  std::string words;  ///< as the end of a sentence; empty if there is none
  std::string kind;
  std::uint32_t line = 0;
};

bool is_right(const runs::Result& result) {
  return result.done() && has_right_output(result.trace());
}

class Judge {
 public:
  /// Builds the exercise as shipped: what fails for it too is no answer's fault.
  Judge(const runs::Runs& runs, const course::Lesson& lesson, const model::Settings& settings,
        const Job& job)
      : runs_(runs), lesson_(lesson), exercise_(exercise_of(lesson)), settings_(settings) {
    build_shipped(job);
    model_ = exercise_.has_solution ? measure_solution(job) : exercise_.solution_work;
    const runs::Result shipped =
        run(trial(0, 0, lesson.source(exercise_.faulty.kernel)), false, job);
    is_about_budget_ = is_right(shipped) && failing_finding(exercise_, shipped.trace()) == nullptr;
  }

  [[nodiscard]] Verdict judge(const std::string& answer, Extent extent, const Job& job) const {
    const Admitted admitted = admit(answer);
    if (!admitted.refusal.empty()) return refusal(admitted.refusal);
    try {
      return run_tests(admitted.device_code, extent, job);
    } catch (const model::CompileError& error) {
      build_shipped({.stop = job.stop});
      // What only keeps it from fitting the host program has no file.
      const bool is_misfit = error.errors().size() == 1 && error.errors()[0].file.empty();
      Verdict verdict =
          refusal((is_misfit ? "It does not fit the exercise: " : "It does not compile: ") +
                  compile_errors(error, normalise_text(answer)));
      for (const model::Diagnostic& each : error.errors()) {
        if (each.file == exercise_.faulty.kernel) verdict.lines.push_back(each.line);
      }
      return verdict;
    }
  }

  [[nodiscard]] const std::optional<course::SolutionWork>& solution_work() const { return model_; }

  /// Fails every test.
  [[nodiscard]] Verdict refusal(const std::string& reason) const {
    Verdict verdict{.reason = reason};
    unsigned hidden = 0;
    for (const course::ExerciseTest& test : exercise_.tests) {
      verdict.tests.push_back(
          {test.hidden ? fmt::format("hidden test {}", ++hidden) : name_of_test(test.values),
           test.points, false, reason});
    }
    return verdict;
  }

 private:
  void build_shipped(const Job& job) const {
    runs_.prepare(stage_request(lesson_, {.stage = exercise_.faulty.id}), job);
  }

  [[nodiscard]] course::SolutionWork measure_solution(const Job& job) const {
    course::SolutionWork measured;
    for (std::size_t test = 0; test < exercise_.tests.size(); ++test) {
      course::StageRun run = with_solution(counted_trial(test, ""));
      run.settings.timeout = std::max(run.settings.timeout, model::Settings().timeout);
      const model::Trace trace = runs_.run(stage_request(lesson_, run), {.stop = job.stop}).trace();
      course::Values& work = measured.tests.emplace_back(work_of(trace));
      std::erase_if(work,
                    [&](const auto& count) { return !exercise_.budget.contains(count.first); });
      work[course::SolutionWork::all_accesses] = static_cast<std::int64_t>(
          trace.coverage.shared_accesses + trace.coverage.global_accesses);
      if (test != 0) continue;
      Sharing sharing;
      sharing.add(trace);
      measured.shares = sharing.of_inputs ? Shares::inputs
                        : sharing.happens ? Shares::other
                                          : Shares::nothing;
    }
    return measured;
  }

  [[nodiscard]] course::StageRun trial(std::size_t test, std::size_t schedule,
                                       const std::string& answer) const {
    course::StageRun run{.stage = exercise_.faulty.id,
                         .settings = settings_,
                         .edits = {{exercise_.faulty.kernel, answer}},
                         .overrides = inputs_of(exercise_, settings_.seed, test, schedule)};
    run.settings.engine = model::Engine::sim;
    run.settings.schedule = static_cast<model::Schedule>(schedule);
    run.settings.seed = (schedule * exercise_.tests.size()) + test + 1;
    run.settings.most_ops =
        model_ ? allowed_ops(model_->tests[test].at(course::SolutionWork::all_accesses),
                             run.settings.schedule)
               : most_ops_of_an_edit;
    return run;
  }

  /// The run whose work is held to the budget. The first test's also gives the time.
  [[nodiscard]] course::StageRun counted_trial(std::size_t test, const std::string& answer) const {
    course::StageRun run = trial(test, 0, answer);
    run.with_profiles = test == 0 && exercise_.is_timed();
    run.settings.gpu = "h100";
    return run;
  }

  /// The same inputs and schedule, with no limit on its work.
  [[nodiscard]] course::StageRun with_solution(course::StageRun run) const {
    run.stage = exercise_.solution.id;
    run.edits.clear();
    run.settings.most_ops = model::Settings().most_ops;
    return run;
  }

  [[nodiscard]] runs::Result run(const course::StageRun& trial, bool detailed,
                                 const Job& job) const {
    model::Request request = answer_request(lesson_, trial);
    request.detail.detailed = detailed;
    return runs_.run(request, {.stop = job.stop});
  }

  /// The time limit counts against an answer only if the solution, run just now, needs much less.
  void insist_on_fair_limit(course::StageRun run, const Job& job) const {
    constexpr int margin = 4;
    const double limit = run.settings.timeout.count();
    if (!exercise_.has_solution) return;
    run = with_solution(std::move(run));
    run.settings.timeout /= margin;
    const runs::Result solution = runs_.run(stage_request(lesson_, run), {.stop = job.stop});
    if (solution.past_limit()) {
      throw NotDone(
          fmt::format("it reached the time limit of {:g} s, but the solution too needs over a "
                      "quarter of that here: raise --timeout",
                      limit));
    }
    std::ignore = solution.trace();
  }

  /// What is wrong with one run, as the end of a sentence; empty if nothing is.
  [[nodiscard]] std::string fault_of(const course::StageRun& run, const runs::Result& result,
                                     const Job& job) const {
    std::string finding = words_for_finding(exercise_, result.so_far());
    if (!finding.empty())
      return result.past_limit()
                 ? fmt::format("{}. Also, {}", finding, failing_outcome(result.so_far()))
                 : finding;
    if (!result.past_limit()) return failing_outcome(result.trace());
    insist_on_fair_limit(run, job);
    return failing_outcome(result.so_far());
  }

  struct Failure {
    course::StageRun run;
    runs::Result result;
    std::string fault;
  };

  /// The same inputs in lockstep, if they fail there too: a schedule is blamed only where it
  /// matters.
  [[nodiscard]] Failure plainest(Failure failure, const Job& job) const {
    if (failure.run.settings.schedule == model::Schedule::lockstep || failure.result.past_limit())
      return failure;
    course::StageRun plain = failure.run;
    plain.settings.schedule = model::Schedule::lockstep;
    runs::Result result = run(plain, false, job);
    std::string fault = fault_of(plain, result, job);
    if (fault.empty()) return failure;
    return {std::move(plain), std::move(result), std::move(fault)};
  }

  /// Whether the answer is as right when each thread has arrays of its own in place of shared ones.
  /// This shows a dependence that the sources don't: one through a branch alone.
  [[nodiscard]] bool right_without_sharing(const std::string& answer, const Job& job) const {
    try {
      const runs::Result result = run(trial(0, 0, source::without_shared(answer)), false, job);
      return !result.past_limit() && has_right_output(result.trace()) &&
             result.trace().coverage.shared_accesses == 0;
    } catch (const model::CompileError&) {  // as for an array outside any function
      return false;
    }
  }

  /// Why a run with the right output is still no answer to the task; empty if it is one.
  [[nodiscard]] std::string shortcut_in(const model::Trace& trace, const std::string& answer,
                                        const Job& job) const {
    Sharing sharing;
    sharing.add(trace);
    const bool can_tell = !model_ || model_->shares != Shares::nothing;
    if (exercise_.needs_shared && can_tell) {
      if (!sharing.happens)
        return "no data passes between threads through shared memory. The task is to use it.";
      const bool is_token = model_ && model_->shares == Shares::inputs && !sharing.of_inputs;
      if (is_token || (!sharing.reaches_output && right_without_sharing(answer, job))) {
        return "it does not depend on what passes through shared memory. The task is to use it.";
      }
    }
    return {};
  }

  [[nodiscard]] Excess excess_in(std::size_t test, const model::Trace& trace) const {
    const course::Values work = work_of(trace);
    course::Values allowed = exercise_.limits;
    for (const auto& [name, percent] : model_ ? exercise_.budget : course::Values()) {
      const std::int64_t relative =
          std::max(model_->tests[test].at(name), model_->tests[0].at(name)) * percent / 100;
      allowed[name] = std::min(allowed.try_emplace(name, relative).first->second, relative);
    }
    for (const auto& [name, most] : allowed) {
      if (work.at(name) <= most) continue;
      const std::uint32_t line = costliest_line(trace, name);
      return {fmt::format("it needs {} {}, and the budget is {}.{}", with_commas(work.at(name)),
                          course::words_for_work(name), with_commas(most),
                          line == 0 ? "" : fmt::format(" Line {} needs the most.", line)),
              name, line};
    }
    return {};
  }

  /// The same, but what `printf` and `assert` need is not held against it.
  [[nodiscard]] Excess excess_of(std::size_t test, const std::string& answer,
                                 const model::Trace& trace, const Job& job) const {
    Excess excess = excess_in(test, trace);
    const std::string quiet = excess.words.empty() ? answer : without_diagnostics(answer);
    if (quiet == answer) return excess;
    try {
      const runs::Result result = run(counted_trial(test, quiet), true, job);
      return is_right(result) ? excess_in(test, result.trace()) : excess;
    } catch (const model::CompileError&) {
      return excess;
    }
  }

  /// A time counts only for an answer that is also right at the size for which it is estimated.
  [[nodiscard]] Excess fault_at_real_size(const std::string& answer, const Job& job) const {
    model::Request request = answer_request(lesson_, counted_trial(0, answer));
    request.mode = model::Mode::profiled;
    request.needs_outcome = true;
    request.expectations = {};
    request.settings.most_ops = model::Settings().most_ops;
    const model::Trace trace = runs_.run(request, {.stop = job.stop}).trace();
    if (trace.passed() || trace.has(model::Problem::Kind::note)) return {};
    return {fmt::format("it is wrong{}.", first_wrong_value(trace.outcome)), course::time_work};
  }

  /// Words the first fault of a test, and of the verdict.
  void tell_fault(std::size_t test, const Failure& failure, Verdict& verdict) const {
    const auto& [failed, result, fault] = failure;
    const bool is_hidden = exercise_.tests[test].hidden;
    const model::Schedule schedule = failed.settings.schedule;
    TestResult& outcome = verdict.tests[test];
    const std::string whole =
        fmt::format("With {}{}, {}.", name_of_test(exercise_.tests[test].values),
                    schedule == model::Schedule::lockstep
                        ? ""
                        : fmt::format(", the {} schedule", model::name(schedule)),
                    fault);
    outcome.reason = is_hidden ? fmt::format("It fails {}.", outcome.name) : whole;
    if (is_hidden) outcome.for_staff = whole;
    if (!verdict.reason.empty()) return;
    verdict.reason = outcome.reason;
    if (is_hidden) return;
    verdict.lines = failing_lines(exercise_, result.so_far());
    if (result.past_limit()) return;
    verdict.failed_run = failed;
    if (const model::Finding* named = failing_finding(exercise_, result.so_far()))
      verdict.finding = named->kind;
    verdict.is_only_wrong = result.done() && first_error(result.trace()) == nullptr &&
                            !result.trace().has(model::Problem::Kind::program_failed) &&
                            !has_right_output(result.trace());
  }

  /// Each schedule has other inputs. An output counts as right if `lockstep` gets it right for all.
  Performance run_test(std::size_t test, const std::string& answer, Extent extent, Verdict& verdict,
                       const Job& job) const {
    Performance performance;
    for (std::size_t schedule = 0; schedule < schedules && performance.is_right; ++schedule) {
      job.report(
          {"checking the answer", static_cast<double>((test * schedules) + schedule) /
                                      static_cast<double>(verdict.tests.size() * schedules)});
      course::StageRun each = trial(test, schedule, answer);
      const runs::Result result = run(each, false, job);
      const std::string fault = fault_of(each, result, job);
      if (!exercise_.tests[test].hidden && verdict.reason.empty() &&
          answer.find("printf") != std::string::npos && (!fault.empty() || test + schedule == 0))
        verdict.printed = result.so_far().outcome.standard_output.substr(0, most_printed_bytes);
      if (fault.empty()) continue;
      if (std::exchange(performance.is_faultless, false))
        tell_fault(test, plainest({each, result, fault}, job), verdict);
      if (extent == Extent::to_first_failure) break;
      performance.has_own_finding |= exercise_.finding && result.so_far().has(*exercise_.finding);
      each.settings.schedule = model::Schedule::lockstep;
      performance.is_right = is_right(result) || (schedule != 0 && is_right(run(each, false, job)));
      performance.has_error |= performance.is_right || first_error(result.so_far()) != nullptr;
    }
    return performance;
  }

  /// Looks at how the right outputs came about. Gives whether the answer gets round the task.
  bool judge_work(const std::string& answer, Extent extent, std::span<Performance> tests,
                  Verdict& verdict, const Job& job) const {
    bool gets_round = false;
    Excess too_slow;  // holds for every test
    for (std::size_t test = 0; test < tests.size(); ++test) {
      const bool has_budget = (model_ && !exercise_.budget.empty()) || !exercise_.limits.empty();
      if (!tests[test].is_right || (test != 0 && !has_budget)) continue;
      const runs::Result result = run(counted_trial(test, answer), true, job);
      const model::Trace& trace = result.trace();
      const std::string shortcut =
          test == 0 && tests[0].is_faultless ? shortcut_in(trace, answer, job) : "";
      Excess own = has_budget ? excess_of(test, answer, trace, job) : Excess();
      if (own.words.empty() && !trace.profiles.empty()) own = fault_at_real_size(answer, job);
      if (own.kind == course::time_work) too_slow = own;
      const auto& [excess, kind, line] = own.words.empty() ? too_slow : own;
      tests[test].is_within_budget = excess.empty();
      gets_round |= !shortcut.empty() || (is_about_budget_ && !excess.empty());
      if (shortcut.empty() && excess.empty()) continue;
      TestResult& outcome = verdict.tests[test];
      const bool is_hidden = exercise_.tests[test].hidden;
      const std::string whole =
          kind == course::time_work
              ? "at its real size " + excess
              : fmt::format("with {} {}", name_of_test(exercise_.tests[test].values), excess);
      const std::string why = !shortcut.empty() ? shortcut
                              : is_hidden
                                  ? fmt::format("it is over its budget in {}.", outcome.name)
                                  : whole;
      if (is_hidden && outcome.for_staff.empty())
        outcome.for_staff = "The output is right, but " + whole;
      const auto add = [&](std::string& reason) {
        reason += (reason.empty() ? "The output is right, but " : " Also, ") + why;
      };
      if (verdict.reason.empty() && !is_hidden) {
        verdict.failed_run = trial(test, 0, answer);
        if (shortcut.empty()) verdict.excess = kind;
        if (shortcut.empty() && line != 0) verdict.lines = {line};
      }
      if (verdict.reason.empty() || test == 0) add(verdict.reason);
      add(outcome.reason);
      if (extent == Extent::to_first_failure) break;
    }
    return gets_round;
  }

  [[nodiscard]] Verdict run_tests(const std::string& answer, Extent extent, const Job& job) const {
    Verdict verdict = refusal("");
    std::vector<Performance> tests;
    for (std::size_t test = 0; test < exercise_.tests.size(); ++test) {
      tests.push_back(run_test(test, answer, extent, verdict, job));
      verdict.tests[test].passed = tests.back().is_faultless;
      if (!tests.back().is_faultless && extent == Extent::to_first_failure) return verdict;
    }
    const bool gets_round = judge_work(answer, extent, tests, verdict, job) ||
                            std::ranges::any_of(tests, &Performance::has_own_finding);
    const bool is_safe = std::ranges::none_of(tests, &Performance::has_error);
    for (std::size_t test = 0; test < tests.size(); ++test) {
      TestResult& outcome = verdict.tests[test];
      if (gets_round && outcome.reason.empty())
        outcome.reason = "The output is right, but the task is not done.";
      if (!is_safe && outcome.reason.empty())
        outcome.reason =
            "The output is right, but an error in another test costs the points for safety.";
      outcome.passed = outcome.reason.empty();
      const auto points = tests[test].is_right ? static_cast<double>(outcome.points) : 0;
      const course::Rubric& weights = exercise_.weights;
      outcome.earned =
          gets_round
              ? course::Rubric{points * weights.output * share_for_a_shortcut}
              : course::Rubric{points * weights.output, is_safe ? points * weights.safety : 0,
                               tests[test].is_within_budget ? points * weights.budget : 0};
    }
    verdict.passed = verdict.reason.empty();
    if (!verdict.passed) return verdict;
    verdict.reason =
        fmt::format("Right in {} under {}, with no error.{}", counted(verdict.tests.size(), "test"),
                    counted(schedules, "schedule"),
                    model_ || exercise_.budget.empty()
                        ? ""
                        : " The budget was not checked: this copy has no solution.");
    return verdict;
  }

  const runs::Runs& runs_;
  const course::Lesson& lesson_;
  const course::Exercise& exercise_;
  model::Settings settings_;
  std::optional<course::SolutionWork> model_;
  bool is_about_budget_ = false;  ///< nothing else is wrong with the exercise as it is handed out
};

}  // namespace

std::uint64_t allowed_ops(std::uint64_t accesses, model::Schedule schedule) {
  return (least_allowed_ops + (ops_for_an_access_of_the_solution * accesses)) *
         (schedule == model::Schedule::lockstep ? 1 : lanes_of_a_warp);
}

double rounded(double points) { return std::round(points * 100) / 100; }

course::Rubric Verdict::earned() const {
  course::Rubric sum;
  for (const TestResult& test : tests)
    sum = {sum.output + test.earned.output, sum.safety + test.earned.safety,
           sum.budget + test.earned.budget};
  return sum;
}

std::int64_t Verdict::max_score() const {
  std::int64_t sum = 0;
  for (const TestResult& test : tests) sum += test.points;
  return sum;
}

std::optional<course::SolutionWork> solution_work(const runs::Runs& runs,
                                                  const course::Lesson& lesson, const Job& job) {
  return Judge(runs, lesson, {}, job).solution_work();
}

std::vector<course::Values> all_inputs(const course::Exercise& exercise, std::uint64_t secret) {
  std::vector<course::Values> all;
  for (std::size_t test = 0; test < exercise.tests.size(); ++test) {
    for (std::size_t schedule = 0; schedule < schedules; ++schedule)
      all.push_back(inputs_of(exercise, secret, test, schedule));
  }
  return all;
}

Admitted admit(const std::string& answer) {
  if (answer.size() > max_answer_bytes) return {.refusal = too_large_an_answer};
  const std::string text = source::without_web_spaces(normalise_text(answer));
  if (trim(text).empty()) return {.refusal = "It is empty."};
  if (text.find('\0') != std::string::npos)
    return {.refusal = "It is not plain text. Hand in the `.cu` file itself, saved as UTF-8."};
  std::string device_code = source::device_part(text);
  if (const auto directive = foreign_directive(device_code)) {
    return {
        .refusal = fmt::format(
            "An answer is one file, and may include only standard and CUDA headers; remove `{}`.",
            *directive)};
  }
  return {std::move(device_code)};
}

Marker marker_for(const runs::Runs& runs, const course::Lesson& lesson,
                  const model::Settings& settings, const Job& job) {
  return
      [judge = Judge(runs, lesson, settings, job)](const std::string& answer, const Job& its_job) {
        return judge.judge(answer, Extent::to_first_failure, its_job);
      };
}

model::Request answer_request(const course::Lesson& lesson, const course::StageRun& run) {
  model::Request request = stage_request(lesson, run);
  request.may_rebuild_host = false;
  return request;
}

Verdict judge(const runs::Runs& runs, const course::Lesson& lesson, const std::string& answer,
              const model::Settings& settings, const Job& job, Extent extent) {
  return Judge(runs, lesson, settings, job).judge(answer, extent, job);
}

std::vector<Grade> grade(const runs::Runs& runs, const course::Lesson& lesson,
                         const std::vector<Submission>& submissions,
                         const model::Settings& settings, const Job& job) {
  model::Settings each = settings;
  each.jobs = 1;
  const Judge judge(runs, lesson, each, job);
  std::vector<Grade> grades(submissions.size());
  in_parallel(submissions.size(), settings.jobs, "grading", job,
              [&](std::size_t i, const Job& quiet) {
                Grade& grade = grades[i] = {submissions[i]};
                grade.not_judged = grade.submission.doubt;
                if (!grade.not_judged.empty()) return;
                try {
                  const Submission& handed_in = grade.submission;
                  grade.verdict = handed_in.problem.empty()
                                      ? judge.judge(handed_in.text, Extent::every_test, quiet)
                                      : judge.refusal(handed_in.problem);
                } catch (const Cancelled&) {
                  throw;
                } catch (const NotDone& cause) {
                  grade.not_judged = cause.what();
                }
              });
  if (!grades.empty() &&
      std::ranges::count(grades, grades[0].not_judged, &Grade::not_judged) == std::ssize(grades) &&
      !grades[0].verdict) {
    throw NotDone("no answer could be judged: " + grades[0].not_judged);
  }
  return grades;
}

}  // namespace smemlab::grading
