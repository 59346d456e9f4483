#include <fmt/format.h>

#include "check/check.h"

namespace smemlab::check {
namespace {

using model::FindingKind;

void report_redundant_writes(const WarpAccess& access, std::span<const Clash> clashes,
                             BlockLog& log) {
  LaneMask racing = 0;
  for (const Clash& clash : clashes) racing |= clash.racing.mask;
  LaneMask all = 0;
  for (const Clash& clash : clashes) {
    const LaneMask lanes = clash.repeating.mask & ~racing;
    const unsigned lane = lowest_lane(clash.repeating.mask);
    if (lanes == 0 || lowest_lane(lanes) != lane) continue;
    const Key key{FindingKind::redundant_write, std::min(access.line, clash.line),
                  std::max(access.line, clash.line), access.declaration(lane)};
    log.add(key, lane_count(lanes), [&](Occurrences& first) {
      first.part = access.part(lane);
      first.earlier = clash.repeating.met;
    });
    all |= lanes;
  }
  if (all != 0) log.mark({access.position, all, FindingKind::redundant_write});
}

/// What cooperative groups do in their own memory is not the user's to change.
bool is_library_scratch(const model::Program& program, model::Id array) {
  const model::Id type = array == model::no_id ? array : program.arrays[array].type;
  return type != model::no_id &&
         program.types[type].name.find("block_tile_memory") != std::string::npos;
}

/// Whether the values agreed only by chance: the same lines also store differing ones to a cell.
bool is_coincidence(const Key& key, const OccurrencesByKey& by_key,
                    const ExcusedArrays& /*excused*/) {
  if (is_library_scratch(by_key.at(key).facts->program_index.program(), key.array)) return true;
  const auto race = by_key.find({FindingKind::race, key.line, key.other_line});
  return race != by_key.end() && (race->second.traits & (two_stores | lost_update)) != 0;
}

void describe_redundant_write(const Wording& words, model::Finding& finding) {
  const Part& later = words.occurrences().part;
  const Part& earlier = *words.occurrences().earlier;
  finding.facts["other"] = words.thread(earlier);
  finding.facts["other_line"] =
      earlier.line == later.line ? "" : fmt::format(" ({})", words.line(earlier));
  const model::SharedArray* array = words.array(later);
  const bool scalar = array != nullptr && array->type != model::no_id &&
                      words.program().types[array->type].kind != model::Type::Kind::array;
  const model::Dim3 block = words.facts().launch.block;
  const bool same_column =
      block.count() != block.x && later.thread % block.x == earlier.thread % block.x;
  const std::string rows =
      block.z == 1 ? "threadIdx.y == 0" : "threadIdx.y == 0 && threadIdx.z == 0";
  if (same_column) {
    const bool in_y = later.thread / block.x % block.y != earlier.thread / block.x % block.y;
    return finding.explain(model::Cause::every_row_stores,
                           {{"axis", in_y ? "threadIdx.y" : "threadIdx.z"}, {"test", rows}});
  }
  finding.explain(
      scalar ? model::Cause::every_thread_stores_scalar : model::Cause::every_thread_stores_array,
      {{"test", "threadIdx.x == 0" + (block.count() == block.x ? "" : " && " + rows)}});
}

/// Counts the lanes that store what another thread stored, unless they also race.
class RedundantWrites final : public Check {
 public:
  Interests begin_block(const LaunchFacts& /*facts*/) override { return clashing_accesses; }

  void clash(const WarpAccess& access, const History& history, BlockLog& log) override {
    report_redundant_writes(access, history.clashes(), log);
  }
};

}  // namespace

const CheckDefinition redundant_write_check{.make = make_check<RedundantWrites>,
                                            .describe = describe_redundant_write,
                                            .is_excused = is_coincidence};

}  // namespace smemlab::check
