#include <fmt/format.h>

#include <utility>

#include "check/check.h"
#include "model/values.h"

namespace smemlab::check {
namespace {

struct ConflictDetail {
  unsigned wavefronts = 0;
  unsigned needed = 0;
  std::int64_t stride = 0;  ///< bytes between the first lanes that differ
};

LaneMask sound_lanes(const WarpAccess& access) {
  return access.event.lanes & ~(access.footprint.outside | access.footprint.misaligned);
}

bool rivals(std::int64_t one, std::int64_t other) {
  return model::bank_of(one) == model::bank_of(other) &&
         one / model::bank_width != other / model::bank_width;
}

/// Atomics on one cell take turns too, but no layout helps with that, and compilers often combine
/// them.
bool has_rivals(const Footprint& footprint) {
  std::array<std::uint32_t, model::bank_count> last{};
  for (const model::Spot& spot : std::span(footprint.spots).first(footprint.count)) {
    const std::uint32_t word = (spot.offset / model::bank_width) + 1;
    const std::uint32_t before = std::exchange(last[model::bank_of(spot.offset)], word);
    if (before != 0 && before != word) return true;
  }
  return false;
}

/// Names the closest two lanes that want one bank and are not served together.
void name_rivals(const WarpAccess& access, Occurrences& occurrences) {
  const model::Wavefronts served =
      model::wavefronts(access.activity, access.event, access.facts.launch.shared_bytes);
  const LaneMask sound = sound_lanes(access);
  for (unsigned distance = 1; distance < model::warp_size; ++distance) {
    for (const LaneMask together : served.lanes) {
      for (LaneMask rest = together & sound & ((sound & ~together) >> distance); rest != 0;
           rest &= rest - 1) {
        const Part one = access.part(lowest_lane(rest));
        const Part other = access.part(lowest_lane(rest) + distance);
        if (!rivals(one.address.offset(), other.address.offset())) continue;
        occurrences.earlier = one;
        occurrences.part = other;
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

model::Cause conflict_cause(const Wording& words, std::int64_t stride, model::Facts& facts) {
  const Part& part = words.occurrences().part;
  const auto mentions = [&](const char* name) {
    return words.facts().program_index.mentions(words.location(part), name);
  };
  if (mentions("load_matrix_sync") || mentions("store_matrix_sync"))
    return model::Cause::matrix_rows_unpadded;
  if (stride <= part.width) return model::Cause::irregular_index;
  const model::Program& program = words.program();
  const model::Id type = words.array(part) == nullptr ? model::no_id : words.array(part)->type;
  const model::Id element = model::element_type(program, type);
  if (element != model::no_id && program.types[element].size == stride) {
    facts["type"] = program.types[element].name;
    return model::Cause::array_of_structs;
  }
  const model::Dim3 block = words.facts().launch.block;
  const bool has_rows =
      block.x != block.count() || (element != type && program.types[type].element != element);
  return has_rows && stride >= 16 * part.width ? model::Cause::column_walk
                                               : model::Cause::strided_index;
}

void report_bank_conflict(const WarpAccess& access, BlockLog& log) {
  const Footprint& footprint = access.footprint;
  if (access.event.kind == model::EventKind::atomic && !has_rivals(footprint)) return;
  const model::BankCost cost = footprint.cost;
  constexpr auto kind = model::FindingKind::bank_conflict;
  const Key key{kind, access.line, access.line,
                access.facts.program_index.declaration(footprint.spots[0].array)};
  log.add(key, cost.conflicts, [&](Occurrences& first) {
    first.earlier = first.part = access.part(lowest_lane(sound_lanes(access)));
    name_rivals(access, first);
    first.detail =
        ConflictDetail{cost.wavefronts, cost.wavefronts - cost.conflicts, stride_of(footprint)};
  });
  log.mark({access.position, sound_lanes(access), kind});
}

void describe_bank_conflict(const Wording& words, model::Finding& finding) {
  const Part& one = *words.occurrences().earlier;
  const Part& other = words.occurrences().part;
  const auto& conflict = std::any_cast<const ConflictDetail&>(words.occurrences().detail);
  finding.explain(conflict_cause(words, conflict.stride, finding.facts),
                  {{"earlier", words.action(one)},
                   {"bank", fmt::to_string(model::bank_of(one.address.offset()))},
                   {"wavefronts", fmt::to_string(conflict.wavefronts)},
                   {"needed", fmt::to_string(conflict.needed)},
                   {"bytes", fmt::to_string(conflict.stride)},
                   {"stride", fmt::to_string(conflict.stride / other.width)}});
}

/// Counts the wavefronts that an access takes beyond what its width needs.
class BankConflicts final : public Check {
 public:
  Interests begin_block(const LaunchFacts& /*facts*/) override { return conflicting_accesses; }

  void access(const WarpAccess& access, BlockLog& log) override {
    report_bank_conflict(access, log);
  }
};

}  // namespace

const CheckDefinition bank_conflict_check{make_check<BankConflicts>, describe_bank_conflict};

}  // namespace smemlab::check
