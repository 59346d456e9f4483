#include "runner/saved/second_looks.h"

#include <algorithm>

#include "runner/saved/differences.h"

namespace smemlab::runner {

bool ignores_unwritten_memory(const SavedRun& run, const Job& job) {
  const auto deadline = run.deadline();
  const auto ignores = [&](const runtime::LaunchReport& report) {
    if (!report.reads_unwritten) return true;
    if (!report.not_saved.empty() || report.failed) return false;
    const auto with = [&](std::uint8_t byte) {
      const sim::Options& usual = run.setup().simulator;
      return run.run(report, usual.schedule, usual.seed, byte, deadline, job);
    };
    const Effect zeros = with(0);
    // As floats: not a number, huge, and hugely negative.
    constexpr std::array<std::uint8_t, 3> patterns{0xFF, 0x7E, 0xFE};
    return !zeros.failure && std::ranges::all_of(patterns, [&](std::uint8_t byte) {
      const Effect other = with(byte);
      return !other.failure && other.printed == zeros.printed &&
             differences(run.program(), zeros.memory, other.memory, Rounding::counts).values == 0;
    });
  };
  job.report({"following unwritten values"});
  try {
    return std::ranges::any_of(run.reports(), &runtime::LaunchReport::reads_unwritten) &&
           std::ranges::all_of(run.reports(), ignores);
  } catch (const Cancelled&) {
    throw;
  } catch (const Error&) {
    return false;
  }
}

void take_second_looks(const std::shared_ptr<const SavedRun>& run, model::Trace& trace,
                       const Job& job) {
  const model::SecondLooks& wanted = run->setup().second_looks;
  if (wanted.blocks) trace.saved_launches = run;
  if (trace.has(model::Problem::Kind::not_done)) return;
  if (wanted.schedules && trace.has(model::FindingKind::race))
    trace.schedule_search = search_schedules(*run, trace.passed(), job);

  constexpr auto unwritten = model::FindingKind::uninitialized_read;
  if (!wanted.unwritten_values || !trace.has(unwritten) || !trace.passed() ||
      !ignores_unwritten_memory(*run, job))
    return;
  for (model::Finding& finding : trace.findings) {
    if (finding.kind == unwritten) finding.message += "; on this input the value reaches no output";
  }
}

}  // namespace smemlab::runner
