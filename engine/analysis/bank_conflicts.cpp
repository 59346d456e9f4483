#include "analysis/bank_conflicts.h"

#include <fmt/format.h>

#include <utility>

#include "trace/values.h"

namespace smemlab::analysis {
namespace {

LaneMask sound_lanes(const Step& step) {
  return step.event.lanes & ~(step.footprint.outside | step.footprint.misaligned);
}

bool rivals(std::int64_t one, std::int64_t other) {
  return bank_of(one) == bank_of(other) && one / bank_width != other / bank_width;
}

/// Atomics on one cell take turns too, but no layout helps with that, and compilers often combine
/// them.
bool has_rivals(const Footprint& footprint) {
  std::array<std::uint32_t, bank_count> last{};
  for (const Spot& spot : std::span(footprint.spots).first(footprint.count)) {
    const std::uint32_t word = (spot.offset / bank_width) + 1;
    const std::uint32_t before = std::exchange(last[bank_of(spot.offset)], word);
    if (before != 0 && before != word) return true;
  }
  return false;
}

/// Names the closest two lanes that want one bank and are not served together.
void name_rivals(const Step& step, Tally& tally) {
  const Wavefronts served = wavefronts(step.activity, step.event, step.facts.launch.shared_bytes);
  const LaneMask sound = sound_lanes(step);
  for (unsigned distance = 1; distance < trace::warp_size; ++distance) {
    for (const LaneMask together : served.lanes) {
      for (LaneMask rest = together & sound & ((sound & ~together) >> distance); rest != 0;
           rest &= rest - 1) {
        const Part one = step.part(lowest_lane(rest));
        const Part other = step.part(lowest_lane(rest) + distance);
        if (!rivals(one.address.offset(), other.address.offset())) continue;
        tally.earlier = one;
        tally.part = other;
        return;
      }
    }
  }
}

/// The bytes between one address and the next, if that is constant; else zero.
std::int64_t stride_of(const Footprint& footprint) {
  const auto gap = [&](unsigned index) {
    return std::int64_t{footprint.spots[index].offset} - footprint.spots[index - 1].offset;
  };
  if (footprint.count < 2) return 0;
  // A warp of a two-dimensional block holds several rows, so the first eight lanes decide.
  for (unsigned index = 2; index < std::min(footprint.count, 8U); ++index) {
    if (gap(index) != gap(1)) return 0;
  }
  return std::abs(gap(1));
}

std::string remedy(const Wording& words, std::int64_t stride) {
  const Part& part = words.tally().part;
  const trace::SharedArray* array = words.array(part);
  const trace::Id element =
      array == nullptr ? trace::no_id : trace::element_type(words.program(), array->type);
  if (element != trace::no_id && stride > part.width &&
      words.program().types[element].size == stride) {
    return fmt::format(
        "Each `{}` takes {} bytes, so the same member of neighbouring elements falls in few banks. "
        "Keep each member in an array of its own.",
        words.program().types[element].name, stride);
  }
  if (stride >= 16 * part.width) {
    return fmt::format(
        "Neighbouring threads are {} bytes apart, as when they walk down a column. Make each row "
        "one element longer, as in `[32][33]`, or let them walk along a row.",
        stride);
  }
  if (stride > part.width) {
    return fmt::format(
        "Neighbouring threads are {} elements apart. Index so that neighbouring threads use "
        "neighbouring elements; in a reduction, add `[t + span]` to `[t]` and halve `span`.",
        stride / part.width);
  }
  return "Index so that the threads of a warp use different banks, or the very same word. Where "
         "the index comes from the data, some conflicts can't be avoided.";
}

}  // namespace

void report_bank_conflict(const Step& step, BlockLog& log) {
  const Footprint& footprint = step.footprint;
  if (step.event.kind == trace::EventKind::atomic && !has_rivals(footprint)) return;
  const BankCost cost = footprint.cost;
  constexpr auto kind = trace::FindingKind::bank_conflict;
  const Cause cause{kind, step.line, step.line,
                    step.facts.catalog.declaration(footprint.spots[0].array)};
  log.add(cause, cost.conflicts, [&](Tally& first) {
    first.earlier = first.part = step.part(lowest_lane(sound_lanes(step)));
    name_rivals(step, first);
    first.detail =
        Tally::Conflict{cost.wavefronts, cost.wavefronts - cost.conflicts, stride_of(footprint)};
  });
  log.mark({step.position, sound_lanes(step), kind});
}

void describe_bank_conflict(const Wording& words, trace::Finding& finding) {
  const Part& one = *words.tally().earlier;
  const Part& other = words.tally().part;
  const auto& conflict = std::get<Tally::Conflict>(words.tally().detail);
  finding.message = fmt::format(
      "{}{} and {} {} {}, both in bank {}, so their warp takes {} wavefronts instead of {}",
      words.where(), words.action(one), words.thread(other), verb(other.kind), words.element(other),
      bank_of(one.address.offset()), conflict.wavefronts, conflict.needed);
  finding.remedy = remedy(words, conflict.stride);
}

}  // namespace smemlab::analysis
