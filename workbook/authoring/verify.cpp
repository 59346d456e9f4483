#include "authoring/verify.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <functional>
#include <memory>
#include <set>

#include "authoring/letters.h"
#include "authoring/prebuild.h"
#include "authoring/sweep.h"
#include "grading/judge.h"
#include "presentation/direction.h"
#include "runs/recorded_runs.h"
#include "support/files.h"
#include "support/parallel.h"
#include "support/text.h"

namespace smemlab::authoring {
namespace {

using Faults = std::vector<std::string>;

/// Something that a line of `lesson.md` claims.
struct Claim {
  const course::Lesson* lesson = nullptr;
  std::uint32_t line = 0;
  std::string subject;  ///< "stage `buggy`"
  std::function<Faults(const model::Settings&, const Job&)> check;
};

model::Trace run_for_findings(const runs::Runs& runs, const course::Lesson& lesson,
                              const course::StageRun& run, const Job& job) {
  model::Request request = stage_request(lesson, run);
  request.detail.detailed = false;
  return runs.run(request, job).trace();
}

course::StageRun opening_run(const course::Lesson& lesson, const course::Stage& stage,
                             const model::Settings& settings) {
  return {.stage = stage.id, .settings = scene_settings(lesson.opening, settings)};
}

std::string describe(const model::Finding& finding) {
  return fmt::format("has the finding {}: {}", name(finding.kind), finding.message);
}

std::string describe_failure(const model::Trace& trace) {
  for (const model::Problem& problem : trace.problems) {
    if (problem.kind != model::Problem::Kind::note) return "fails: " + problem.message;
  }
  return fmt::format("gives the wrong output ({})",
                     fmt::join(split_lines(trace.outcome.standard_output), "; "));
}

Faults check_compile_error(const runs::Runs& runs, const course::Lesson& lesson,
                           const course::Stage& stage, const model::Settings& settings,
                           const Job& job) {
  try {
    run_for_findings(runs, lesson, opening_run(lesson, stage, settings), job);
    return {"compiles, but should not"};
  } catch (const model::CompileError& error) {
    if (std::string_view(error.what()).find(stage.compile_error) != std::string_view::npos)
      return {};
    return {fmt::format("fails without saying \"{}\":\n{}", stage.compile_error, error.what())};
  }
}

Faults check_opening(const runs::Runs& runs, const course::Lesson& lesson,
                     const course::Stage& stage, const model::Settings& settings, const Job& job) {
  const model::Trace trace =
      run_for_findings(runs, lesson, opening_run(lesson, stage, settings), job);

  Faults faults;
  for (const model::FindingKind kind : stage.findings) {
    if (!trace.has(kind)) faults.push_back(fmt::format("has no {} finding", name(kind)));
  }
  for (const model::Finding& finding : trace.findings) {
    if (std::ranges::count(stage.without, finding.kind) > 0) faults.push_back(describe(finding));
  }
  if (stage.right_output && *stage.right_output != trace.passed()) {
    faults.push_back(trace.passed() ? "gives the right output, but should not"
                                    : describe_failure(trace));
  }
  if (trace.passed() && !course::wrong_count(trace.outcome))
    faults.emplace_back("prints no `N wrong` line");
  return faults;
}

/// Findings don't depend on the schedule, so the points of the sweep take the schedules in turn.
Faults check_clean(const runs::Runs& runs, const course::Lesson& lesson, const course::Stage& stage,
                   model::Settings settings, const Job& job) {
  std::vector<course::Values> points = sweep(lesson, stage);
  points.insert(points.begin(), model::schedule_names.size() - 1, points.front());
  for (std::size_t i = 0; i < points.size(); ++i) {
    settings.schedule = static_cast<model::Schedule>(i % model::schedule_names.size());
    settings.seed = i + 1;
    const model::Trace trace = run_for_findings(runs, lesson, {stage.id, points[i], settings}, job);
    const auto finding = std::ranges::find_if(trace.findings, [](const model::Finding& any) {
      return severity(any.kind) != model::Severity::advice && !may_be_meant(any.kind);
    });
    if (finding == trace.findings.end() && trace.passed()) continue;
    std::string options;
    for (const auto& [name, value] : points[i]) options += fmt::format("--set {}={} ", name, value);
    return {fmt::format(
        "is not clean: with {}--schedule {} --seed {} it {}", options,
        model::name(settings.schedule), settings.seed,
        finding == trace.findings.end() ? describe_failure(trace) : describe(*finding))};
  }
  return {};
}

Faults check_exercise(const runs::Runs& runs, const course::Lesson& lesson,
                      const model::Settings& settings, const Job& job) {
  const course::Exercise& exercise = *lesson.exercise;
  const std::string faulty = lesson.source(exercise.faulty.kernel);
  if (!lesson.stages.empty() && faulty == lesson.source(lesson.stage(lesson.opening.left).kernel)) {
    return {"is the lesson's own kernel"};
  }
  const grading::Verdict verdict = grading::judge(runs, lesson, faulty, settings, job);
  if (verdict.passed) return {"passes as it stands"};
  if (!verdict.failed_run)
    return verdict.tests.front().passed || verdict.reason.starts_with("With ")
               ? Faults{}
               : Faults{"cannot be judged. " + verdict.reason};
  if (exercise.finding &&
      !run_for_findings(runs, lesson, *verdict.failed_run, job).has(*exercise.finding)) {
    return {
        fmt::format("fails without the finding {}. {}", name(*exercise.finding), verdict.reason)};
  }
  return {};
}

Faults check_solution(const runs::Runs& runs, const course::Lesson& lesson,
                      const model::Settings& settings, const Job& job) {
  const grading::Verdict verdict =
      grading::judge(runs, lesson, lesson.source(lesson.exercise->solution.kernel), settings, job);
  return verdict.passed ? Faults{} : Faults{"does not pass. " + verdict.reason};
}

void check_lines(const course::Lesson& lesson, const course::SceneSpec& scene, Faults& faults) {
  std::string sources;
  for (const std::string& id : {scene.left, scene.right}) {
    if (id.empty()) continue;
    const course::Stage& stage = lesson.stage(id);
    sources += lesson.source(stage.kernel) + "\n" + lesson.source(stage.host) + "\n";
  }
  for (const std::string& piece : scene.lines) {
    if (!course::SceneSpec{.lines = {piece}}.lines_in(sources).empty()) continue;
    faults.push_back(fmt::format("finds no line with \"{}\"", piece));
  }
}

Faults check_step(const runs::Runs& runs, const course::Lesson& lesson,
                  const course::SceneSpec& scene, const model::Settings& settings, const Job& job) {
  Faults faults;
  check_lines(lesson, scene, faults);
  if (scene.moment == "end" && scene.right_moment.empty() && scene.cells.empty() &&
      scene.why.empty())
    return faults;
  std::vector<std::shared_ptr<const model::Trace>> traces;
  for (const auto& [id, moment] :
       {std::tie(scene.left, scene.moment), std::tie(scene.right, scene.right_moment)}) {
    if (id.empty() || !lesson.stage(id).compile_error.empty()) continue;
    traces.push_back(std::make_shared<model::Trace>(
        runs.run(stage_request(lesson, {id, scene.values, scene_settings(scene, settings)}), job)
            .trace()));
    if (!moment.empty() && !replay::find_moment(*traces.back(), moment)) {
      faults.push_back(fmt::format("finds no moment \"{}\" in `{}`", moment, id));
    }
  }
  replay::Player player;
  player.show(traces);
  presentation::direct(player, {.lesson = &lesson, .scene = scene});
  if (!scene.why.empty() && (player.size() == 0 || !player.side(0).subject)) {
    faults.push_back(fmt::format("finds no element \"{}\" in the block on show", scene.why));
  }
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

Faults check_recordings(const runs::Runs& /*runs*/, const course::Lesson& lesson,
                        const model::Settings& /*settings*/, const Job& /*job*/) {
  std::ignore = runs::RecordedRuns().find(
      stage_request(lesson, {lesson.all_stages().front()->id}));  // Throws if a file is damaged.
  return {};
}

/// Speaker notes and comments count too: either may be shown.
void check_letters(const course::Lesson& lesson, std::vector<course::Mistake>& mistakes) {
  const std::string text = with_plain_spaces(normalise_text(read_file(lesson.file())));
  std::uint32_t number = 0;
  for (const std::string_view line : split_lines(text)) {
    ++number;
    if (const auto letter = first_undrawable(line)) {
      return mistakes.push_back({lesson.id, lesson.file(), number,
                                 fmt::format("the window's fonts have no `{}`; they have Latin, "
                                             "Greek, Cyrillic and common signs, in UTF-8",
                                             *letter)});
    }
  }
}

void add_claims(const runs::Runs& runs, const course::Lesson& lesson, std::vector<Claim>& claims) {
  const auto add = [&](std::uint32_t line, std::string subject, auto check, const auto&... about) {
    claims.push_back(
        {&lesson, line, std::move(subject),
         std::bind_front(check, std::cref(runs), std::cref(lesson), std::cref(about)...)});
  };
  for (const course::Stage& stage : lesson.stages) {
    const std::string subject = fmt::format("stage `{}`", stage.id);
    add(stage.line, subject, stage.compile_error.empty() ? check_opening : check_compile_error,
        stage);
    if (stage.clean) add(stage.line, subject, check_clean, stage);
  }
  add(1, "its recording", check_recordings);
  if (lesson.exercise) {
    add(lesson.exercise->faulty.line, "the exercise", check_exercise);
    if (lesson.exercise->has_solution || !lesson.exercise->solution_work)
      add(lesson.exercise->faulty.line, "the solution", check_solution);
  }
  for (const course::Step& step : lesson.steps) {
    add(step.line, fmt::format("step \"{}\"", step.title), check_step, step.scene);
  }
}

}  // namespace

std::vector<course::Mistake> notes_on_definitions(const std::vector<course::Lesson>& lessons) {
  std::vector<course::Mistake> notes;
  for (const course::Lesson& lesson : lessons) {
    if (!lesson.exercise) continue;
    for (const auto& [name, value] : lesson.exercise->fixed_definitions) {
      notes.push_back({lesson.id, lesson.file(), lesson.exercise->faulty.line,
                       fmt::format("the host program depends on `{}`, so an answer that changes it "
                                   "is refused; the task says so",
                                   name)});
    }
  }
  return notes;
}

std::vector<course::Mistake> verify(const runs::Runs& runs,
                                    const std::vector<course::Lesson>& lessons,
                                    const model::Settings& settings, const Job& job) {
  const model::Settings each{.engine = model::Engine::sim, .timeout = settings.timeout, .jobs = 1};
  build_lessons(runs, lessons, settings.jobs, job);
  std::vector<Claim> claims;
  for (const course::Lesson& lesson : lessons) add_claims(runs, lesson, claims);
  std::vector<Faults> faults(claims.size());
  in_parallel(claims.size(), settings.jobs, "verifying", job, [&](std::size_t i, const Job& quiet) {
    try {
      faults[i] = claims[i].check(each, quiet);
    } catch (const Cancelled&) {
      throw;
    } catch (const NotDone& cause) {
      throw NotDone(
          fmt::format("{}, {}: {}", claims[i].lesson->id, claims[i].subject, cause.what()));
    } catch (const Error& error) {
      faults[i] = {fmt::format("cannot be checked: {}", trim(error.what()))};
    }
  });

  std::vector<course::Mistake> mistakes;
  for (const course::Lesson& lesson : lessons) check_letters(lesson, mistakes);
  std::set<std::pair<const course::Lesson*, std::string>> causes;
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

}  // namespace smemlab::authoring
