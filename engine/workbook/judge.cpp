#include "workbook/judge.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <unordered_map>

#include "support/files.h"
#include "support/parallel.h"
#include "support/text.h"
#include "toolchain/private_arrays.h"
#include "toolchain/toolkit.h"
#include "workbook/directives.h"

namespace smemlab::workbook {
namespace fs = std::filesystem;
namespace {

constexpr std::size_t max_answer_bytes = std::size_t{64} * 1024;
constexpr const char* too_large = "It is larger than 64 KB.";

/// Whether a thread of the block reads a byte that another one wrote.
bool passes_data(const trace::Block& block) {
  std::unordered_map<std::int64_t, std::uint32_t> writers;
  bool passed = false;
  for (const trace::Event& event : block.activity.events) {
    if (!event.is_access()) continue;
    block.activity.for_each_access(event, [&](const trace::Access& access) {
      const std::int64_t start = access.address.offset();
      for (std::int64_t byte = start; byte < start + event.width; ++byte) {
        const auto writer = writers.find(byte);
        passed |= event.reads() && writer != writers.end() && writer->second != access.thread;
        if (event.writes()) writers[byte] = access.thread;
      }
    });
    if (passed) break;
  }
  return passed;
}

std::string describe_test(const StageRun& run) {
  std::vector<std::string> parts;
  for (const auto& [name, value] : run.overrides)
    parts.push_back(fmt::format("{}={}", name, value));
  if (run.settings.schedule != sim::Schedule::lockstep) {
    parts.push_back(fmt::format("the {} schedule", sim::name(run.settings.schedule)));
  }
  return parts.empty() ? "With the defaults" : fmt::format("With {}", fmt::join(parts, ", "));
}

/// What is wrong with one run, as the end of a sentence; empty if nothing is.
std::string fault_of(const Exercise& exercise, const trace::Trace& trace) {
  const auto& findings = trace.findings;
  auto finding = std::ranges::find(findings, exercise.finding, &trace::Finding::kind);
  const bool remains = finding != findings.end();
  if (!remains) {
    finding = std::ranges::find(findings, trace::Severity::error,
                                [](const trace::Finding& any) { return severity(any.kind); });
  }
  if (finding != findings.end()) {
    const bool lucky = trace.passed() && severity(finding->kind) == trace::Severity::error;
    return fmt::format("{}there is {} `{}` finding: {}",
                       lucky ? "the output is right only by luck; " : "",
                       remains ? "still the" : "a new", name(finding->kind), finding->message);
  }
  for (const trace::Problem& problem : trace.problems) {
    if (problem.kind != trace::Problem::Kind::note) return "it did not finish: " + problem.message;
  }
  if (trace.passed()) return {};
  const std::uint64_t wrong = wrong_count(trace.outcome).value_or(0);
  return fmt::format(
      "the output is wrong{}{}", wrong == 0 ? "" : " in " + counted(wrong, "place"),
      trace.coverage.shared_accesses == 0 ? ", and shared memory is never used" : "");
}

/// Every test under every schedule, with the plainest schedule first.
std::vector<StageRun> trials(const Exercise& exercise, const std::string& answer,
                             runner::Settings settings) {
  std::vector<StageRun> runs;
  settings.engine = runner::Engine::sim;
  for (std::size_t schedule = 0; schedule < sim::schedule_names.size(); ++schedule) {
    settings.schedule = static_cast<sim::Schedule>(schedule);
    for (const Values& test : exercise.tests) {
      settings.seed = runs.size() + 1;
      runs.push_back({.stage = exercise.faulty.id,
                      .settings = settings,
                      .edits = {{exercise.faulty.kernel, answer}},
                      .overrides = test});
    }
  }
  return runs;
}

std::string first_error(const toolchain::CompileError& error) {
  if (error.errors().empty()) return std::string(trim(error.what()));
  const toolchain::Diagnostic& first = error.errors().front();
  return first.line == 0 ? first.message : fmt::format("line {}: {}", first.line, first.message);
}

/// With `StageRun::edits` as device code alone, which is never built into the host program.
runner::Request answer_request(const Lesson& lesson, const StageRun& run) {
  runner::Request request = stage_request(lesson, run);
  request.may_rebuild_host = false;
  request.recording = {.detailed = false};
  return request;
}

/// Whether the answer is as right when each thread has arrays of its own in place of shared ones.
bool right_without_sharing(const Lesson& lesson, std::span<const StageRun> runs, const Job& job) {
  return std::ranges::all_of(runs, [&](StageRun run) {
    for (auto& [file, text] : run.edits) text = toolchain::without_shared(text);
    try {
      const trace::Trace trace =
          run_request(lesson, answer_request(lesson, run), {.stop = job.stop});
      return trace.passed() && trace.coverage.shared_accesses == 0;
    } catch (const toolchain::CompileError&) {  // as for an array outside any function
      return false;
    }
  });
}

Verdict run_trials(const Lesson& lesson, const std::vector<StageRun>& runs, const Job& job) {
  const Exercise& exercise = *lesson.exercise;
  bool uses_shared = !exercise.needs_shared;
  for (std::size_t i = 0; i < runs.size(); ++i) {
    job.report({"checking the answer", static_cast<double>(i) / static_cast<double>(runs.size())});
    runner::Request request = answer_request(lesson, runs[i]);
    request.recording = {.detailed = !uses_shared, .watched_blocks = 1};
    const trace::Trace trace = run_request(lesson, request, {.stop = job.stop});
    if (const std::string fault = fault_of(exercise, trace); !fault.empty()) {
      return {.reason = fmt::format("{}, {}.", describe_test(runs[i]), fault),
              .failed_run = runs[i]};
    }
    uses_shared = uses_shared || std::ranges::any_of(trace.blocks, passes_data);
  }
  if (!uses_shared) {
    return {.reason =
                "The output is right, but no data passes between threads through shared "
                "memory. Repair the kernel's use of it, rather than dropping it.",
            .failed_run = runs.front()};
  }
  if (exercise.needs_shared &&
      right_without_sharing(lesson, std::span(runs).first(exercise.tests.size()), job)) {
    return {.reason =
                "The output is right, but does not depend on what passes through shared memory. "
                "Repair the kernel's use of it, rather than working around it.",
            .failed_run = runs.front()};
  }
  return {.passed = true,
          .reason = fmt::format("Right in {} under {}, with no error.",
                                counted(exercise.tests.size(), "test"),
                                counted(sim::schedule_names.size(), "schedule"))};
}

/// The exercise as shipped. What fails for it too is no answer's fault.
runner::Request shipped_request(const Lesson& lesson) {
  return stage_request(lesson, {.stage = exercise_of(lesson).faulty.id,
                                .settings = {.engine = runner::Engine::sim}});
}

Verdict judge_prepared(const Lesson& lesson, const std::string& answer,
                       const runner::Settings& settings, const Job& job) {
  if (answer.size() > max_answer_bytes) return {.reason = too_large};
  if (trim(normalise_text(answer)).empty()) return {.reason = "It is empty."};
  if (const auto directive = foreign_directive(answer)) {
    return {.reason = fmt::format("An answer is one file, and may include only standard and CUDA "
                                  "headers; remove `{}`.",
                                  *directive)};
  }
  try {
    return run_trials(lesson, trials(*lesson.exercise, normalise_text(answer), settings), job);
  } catch (const Cancelled&) {
    throw;
  } catch (const toolchain::MissingTool&) {
    throw;
  } catch (const toolchain::CompileError& error) {
    return {.reason = "It does not compile: " + first_error(error)};
  } catch (const Error& error) {
    runner::run(shipped_request(lesson), {.stop = job.stop});  // throws if the machine is at fault
    return {.reason = fmt::format("It could not be run: {}", error.what())};
  }
}

std::string read_answer(const fs::path& file) {
  std::error_code missing;
  if (fs::is_other(file, missing)) throw Error("It is not a regular file.");
  if (fs::file_size(file, missing) > max_answer_bytes && !missing) throw Error(too_large);
  return read_file(file);
}

}  // namespace

const Exercise& exercise_of(const Lesson& lesson) {
  if (!lesson.exercise) throw Error(fmt::format("{} has no exercise", lesson.id));
  return *lesson.exercise;
}

Verdict judge(const Lesson& lesson, const std::string& answer, const runner::Settings& settings,
              const Job& job) {
  runner::prepare(shipped_request(lesson), job);
  return judge_prepared(lesson, answer, settings, job);
}

std::vector<Verdict> grade(const Lesson& lesson, const std::vector<fs::path>& files,
                           const runner::Settings& settings, const Job& job) {
  runner::prepare(shipped_request(lesson), job);
  runner::Settings each = settings;
  each.jobs = 1;
  std::vector<Verdict> verdicts(files.size());
  in_parallel(files.size(), settings.jobs, "grading", job, [&](std::size_t i, const Job& quiet) {
    std::string answer;
    try {
      answer = read_answer(files[i]);
    } catch (const Error& error) {
      verdicts[i].reason = error.what();
      return;
    }
    verdicts[i] = judge_prepared(lesson, answer, each, quiet);
  });
  return verdicts;
}

}  // namespace smemlab::workbook
