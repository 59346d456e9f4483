#include "runner/saved/second_looks.h"

namespace smemlab::runner {

void take_second_looks(const std::shared_ptr<const SavedRun>& run, model::Trace& trace,
                       const Job& job) {
  const model::SecondLooks& wanted = run->setup().second_looks;
  if (wanted.blocks || wanted.buffers) trace.saved_launches = run;
  if (trace.has(model::Problem::Kind::not_done)) return;
  if (wanted.schedules && trace.has(model::FindingKind::race))
    trace.schedule_search = search_schedules(*run, trace.passed(), job);
}

}  // namespace smemlab::runner
