#include "analysis/redundant_writes.h"

#include <fmt/format.h>

namespace smemlab::analysis {

using trace::FindingKind;

void report_redundant_writes(const Step& step, std::span<const Clash> clashes, BlockLog& log) {
  LaneMask racing = 0;
  for (const Clash& clash : clashes) racing |= clash.racing.mask;
  LaneMask all = 0;
  for (const Clash& clash : clashes) {
    const LaneMask lanes = clash.repeating.mask & ~racing;
    const unsigned lane = lowest_lane(clash.repeating.mask);
    if (lanes == 0 || lowest_lane(lanes) != lane) continue;
    const Cause cause{FindingKind::redundant_write, std::min(step.line, clash.line),
                      std::max(step.line, clash.line), step.declaration(lane)};
    log.add(cause, lane_count(lanes), [&](Tally& first) {
      first.part = step.part(lane);
      first.earlier = clash.repeating.met;
    });
    all |= lanes;
  }
  if (all != 0) log.mark({step.position, all, FindingKind::redundant_write});
}

bool is_coincidence(const Cause& cause, const Ledger& ledger) {
  const auto race = ledger.find({FindingKind::race, cause.line, cause.other_line});
  return race != ledger.end() && (race->second.traits & (two_stores | lost_update)) != 0;
}

void describe_redundant_write(const Wording& words, trace::Finding& finding) {
  const Part& later = words.tally().part;
  const Part& earlier = *words.tally().earlier;
  finding.message = fmt::format(
      "{}{} stores the same value to {} ({}) as {} does{}: one store would do", words.where(),
      words.thread(later), words.element(later), words.line(later), words.thread(earlier),
      earlier.line == later.line ? "" : fmt::format(" ({})", words.line(earlier)));
  const trace::SharedArray* array = words.array(later);
  const bool scalar = array != nullptr && array->type != trace::no_id &&
                      words.program().types[array->type].kind != trace::Type::Kind::array;
  const trace::Dim3 block = words.facts().launch.block;
  const std::string_view how =
      scalar ? "Let one thread store it, under `if (threadIdx.x == 0)`"
      : block.count() != block.x && later.thread % block.x == earlier.thread % block.x
          ? "Let one row of threads store, under `if (threadIdx.y == 0 && threadIdx.z == 0)`"
          : "Give each cell to one thread, as in `for (int i = threadIdx.x; i < n; i += "
            "blockDim.x)`";
  finding.remedy = fmt::format(
      "Every thread runs this line, but the block has only one {}. {}, and call `__syncthreads()` "
      "before any thread reads.",
      words.array_name(later), how);
  if (scalar) {
    finding.remedy +=
        " A flag that any thread may raise can stay as it is, or become `__syncthreads_or`.";
  }
}

}  // namespace smemlab::analysis
