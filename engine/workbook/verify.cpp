#include "workbook/verify.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <functional>
#include <memory>
#include <set>

#include "support/parallel.h"
#include "support/text.h"
#include "toolchain/toolkit.h"
#include "workbook/judge.h"
#include "workbook/prebuild.h"
#include "workbook/show_scene.h"
#include "workbook/sweep.h"

namespace smemlab::workbook {
namespace {

using Faults = std::vector<std::string>;

/// Something that a line of `lesson.md` claims.
struct Claim {
  const Lesson* lesson = nullptr;
  std::uint32_t line = 0;
  std::string subject;  ///< "stage `buggy`"
  std::function<Faults(const runner::Settings&, const Job&)> check;
};

trace::Trace run_for_findings(const Lesson& lesson, const StageRun& run, const Job& job) {
  runner::Request request = stage_request(lesson, run);
  request.recording.detailed = false;
  return run_request(lesson, request, job);
}

StageRun opening_run(const Lesson& lesson, const Stage& stage, const runner::Settings& settings) {
  return {.stage = stage.id, .settings = scene_settings(lesson.opening, settings)};
}

std::string describe(const trace::Finding& finding) {
  return fmt::format("has the finding {}: {}", name(finding.kind), finding.message);
}

std::string describe_failure(const trace::Trace& trace) {
  for (const trace::Problem& problem : trace.problems) {
    if (problem.kind != trace::Problem::Kind::note) return "fails: " + problem.message;
  }
  return fmt::format("gives the wrong output ({})",
                     fmt::join(split_lines(trace.outcome.standard_output), "; "));
}

Faults check_compile_error(const Lesson& lesson, const Stage& stage,
                           const runner::Settings& settings, const Job& job) {
  try {
    run_for_findings(lesson, opening_run(lesson, stage, settings), job);
    return {"compiles, but should not"};
  } catch (const toolchain::CompileError& error) {
    if (std::string_view(error.what()).find(stage.compile_error) != std::string_view::npos)
      return {};
    return {fmt::format("fails without saying \"{}\":\n{}", stage.compile_error, error.what())};
  }
}

Faults check_opening(const Lesson& lesson, const Stage& stage, const runner::Settings& settings,
                     const Job& job) {
  const trace::Trace trace = run_for_findings(lesson, opening_run(lesson, stage, settings), job);
  if (trace.has(trace::Problem::Kind::not_done)) return {describe_failure(trace)};
  Faults faults;
  for (const trace::FindingKind kind : stage.findings) {
    if (!trace.has(kind)) faults.push_back(fmt::format("has no {} finding", name(kind)));
  }
  for (const trace::Finding& finding : trace.findings) {
    if (std::ranges::count(stage.without, finding.kind) > 0) faults.push_back(describe(finding));
  }
  if (stage.right_output && *stage.right_output != trace.passed()) {
    faults.push_back(trace.passed() ? "gives the right output, but should not"
                                    : describe_failure(trace));
  }
  if (trace.passed() && !wrong_count(trace.outcome))
    faults.emplace_back("prints no `N wrong` line");
  return faults;
}

/// Findings don't depend on the schedule, so the points of the sweep take the schedules in turn.
Faults check_clean(const Lesson& lesson, const Stage& stage, runner::Settings settings,
                   const Job& job) {
  std::vector<Values> points = sweep(lesson, stage);
  points.insert(points.begin(), sim::schedule_names.size() - 1, points.front());
  for (std::size_t i = 0; i < points.size(); ++i) {
    settings.schedule = static_cast<sim::Schedule>(i % sim::schedule_names.size());
    settings.seed = i + 1;
    const trace::Trace trace = run_for_findings(lesson, {stage.id, points[i], settings}, job);
    const auto finding = std::ranges::find_if(trace.findings, [](const trace::Finding& any) {
      return severity(any.kind) != trace::Severity::advice;
    });
    if (finding == trace.findings.end() && trace.passed()) continue;
    std::string options;
    for (const auto& [name, value] : points[i]) options += fmt::format("--set {}={} ", name, value);
    return {fmt::format(
        "is not clean: with {}--schedule {} --seed {} it {}", options, sim::name(settings.schedule),
        settings.seed,
        finding == trace.findings.end() ? describe_failure(trace) : describe(*finding))};
  }
  return {};
}

Faults check_exercise(const Lesson& lesson, const runner::Settings& settings, const Job& job) {
  const Exercise& exercise = *lesson.exercise;
  const std::string faulty = lesson.source(exercise.faulty.kernel);
  if (faulty == lesson.source(lesson.stage(lesson.opening.left).kernel)) {
    return {"is the lesson's own kernel"};
  }
  const Verdict verdict = judge(lesson, faulty, settings, job);
  if (verdict.passed) return {"passes as it stands"};
  if (!verdict.failed_run) return {"cannot be judged. " + verdict.reason};
  if (exercise.finding &&
      !run_for_findings(lesson, *verdict.failed_run, job).has(*exercise.finding)) {
    return {
        fmt::format("fails without the finding {}. {}", name(*exercise.finding), verdict.reason)};
  }
  return {};
}

Faults check_solution(const Lesson& lesson, const runner::Settings& settings, const Job& job) {
  const Verdict verdict =
      judge(lesson, lesson.source(lesson.exercise->solution.kernel), settings, job);
  return verdict.passed ? Faults{} : Faults{"does not pass. " + verdict.reason};
}

void check_lines(const Lesson& lesson, const Scene& scene, Faults& faults) {
  std::string sources;
  for (const std::string& id : {scene.left, scene.right}) {
    if (id.empty()) continue;
    const Stage& stage = lesson.stage(id);
    sources += lesson.source(stage.kernel) + "\n" + lesson.source(stage.host) + "\n";
  }
  for (const std::string& piece : scene.lines) {
    if (!Scene{.lines = {piece}}.lines_in(sources).empty()) continue;
    faults.push_back(fmt::format("finds no line with \"{}\"", piece));
  }
}

Faults check_step(const Lesson& lesson, const Scene& scene, const runner::Settings& settings,
                  const Job& job) {
  Faults faults;
  check_lines(lesson, scene, faults);
  if (scene.moment == "end" && scene.right_moment.empty() && scene.cells.empty()) return faults;
  std::vector<std::shared_ptr<const trace::Trace>> traces;
  for (const auto& [id, moment] :
       {std::tie(scene.left, scene.moment), std::tie(scene.right, scene.right_moment)}) {
    if (id.empty() || !lesson.stage(id).compile_error.empty()) continue;
    traces.push_back(std::make_shared<trace::Trace>(
        run_stage(lesson, {id, scene.values, scene_settings(scene, settings)}, job)));
    if (!moment.empty() && !replay::find_moment(*traces.back(), moment)) {
      faults.push_back(fmt::format("finds no moment \"{}\" in `{}`", moment, id));
    }
  }
  replay::Player player;
  player.show(traces);
  show_scene(player, scene);
  for (const std::string& phrase : scene.cells) {
    bool found = false;
    for (std::size_t i = 0; i < player.size(); ++i) {
      const replay::Side& side = player.side(i);
      found |= !replay::find_cells(side, phrase).empty();
    }
    if (!found) faults.push_back(fmt::format("finds no cells \"{}\" at its moment", phrase));
  }
  return faults;
}

void add_claims(const Lesson& lesson, std::vector<Claim>& claims) {
  const auto add = [&](std::uint32_t line, std::string subject, auto check, const auto&... about) {
    claims.push_back({&lesson, line, std::move(subject),
                      std::bind_front(check, std::cref(lesson), std::cref(about)...)});
  };
  for (const Stage& stage : lesson.stages) {
    const std::string subject = fmt::format("stage `{}`", stage.id);
    add(stage.line, subject, stage.compile_error.empty() ? check_opening : check_compile_error,
        stage);
    if (stage.clean) add(stage.line, subject, check_clean, stage);
  }
  if (lesson.exercise) {
    add(lesson.exercise->faulty.line, "the exercise", check_exercise);
    add(lesson.exercise->faulty.line, "the solution", check_solution);
  }
  for (const Step& step : lesson.steps) {
    add(step.line, fmt::format("step \"{}\"", step.title), check_step, step.scene);
  }
}

}  // namespace

std::vector<Mistake> verify(const std::vector<Lesson>& lessons, const runner::Settings& settings,
                            const Job& job) {
  const runner::Settings each{
      .engine = runner::Engine::sim, .timeout = settings.timeout, .jobs = 1};
  build_lessons(lessons, runner::prepare, settings.jobs, job);
  std::vector<Claim> claims;
  for (const Lesson& lesson : lessons) add_claims(lesson, claims);
  std::vector<Faults> faults(claims.size());
  in_parallel(claims.size(), settings.jobs, "verifying", job, [&](std::size_t i, const Job& quiet) {
    try {
      faults[i] = claims[i].check(each, quiet);
    } catch (const Cancelled&) {
      throw;
    } catch (const toolchain::MissingTool&) {
      throw;
    } catch (const Error& error) {
      faults[i] = {fmt::format("cannot be checked: {}", trim(error.what()))};
    }
  });

  std::vector<Mistake> mistakes;
  std::set<std::pair<const Lesson*, std::string>> causes;
  for (std::size_t i = 0; i < claims.size(); ++i) {
    const Claim& claim = claims[i];
    for (const std::string& fault : faults[i]) {
      // One compile error stops every claim that needs its file: tell it once.
      if (fault.starts_with("cannot be") && !causes.emplace(claim.lesson, fault).second) continue;
      mistakes.push_back({claim.lesson->id, claim.lesson->file(), claim.line,
                          fmt::format("{} {}", claim.subject, fault)});
    }
  }
  return mistakes;
}

}  // namespace smemlab::workbook
