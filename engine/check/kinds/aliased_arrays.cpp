#include <fmt/format.h>

#include <algorithm>

#include "check/check.h"

namespace smemlab::check {
namespace {

/// Whose code comes next after the array's declaration; empty if none does.
std::string_view function_of(const model::Program& program, const model::SharedArray& array) {
  const model::Site* next = nullptr;
  for (const model::Site& site : program.sites) {
    if (site.scope != model::no_id && site.location.file == array.declared.file &&
        site.location >= array.declared && (next == nullptr || site.location < next->location))
      next = &site;
  }
  return next == nullptr ? std::string_view() : program.scopes[next->scope].function;
}

/// Finds bytes that a block touches through two `extern __shared__` names. Two functions may each
/// have a name of their own for the memory, as long as neither reads what the other has
/// overwritten.
class AliasedArrays final : public Check {
 public:
  Interests begin_block(const LaunchFacts& facts) override;
  void access(const WarpAccess& access, BlockLog& log) override;
  [[nodiscard]] bool needs_repeats(const BlockLog& /*log*/) const override {
    return !first_touch_.empty();
  }

 private:
  std::vector<std::uint32_t> first_touch_;  ///< by byte: an index into `touches_`, plus one
  std::vector<Part> touches_;
  std::map<std::uint32_t, Part> overwriters_;        ///< by byte, through another function's name
  std::map<model::Id, std::string_view> functions_;  ///< by array
  std::vector<model::Id> names_;  ///< for each dynamic array, the first one of that name
};

Interests AliasedArrays::begin_block(const LaunchFacts& facts) {
  const auto& arrays = facts.program_index.program().arrays;
  const auto& placements = facts.launch.placements;
  first_touch_.clear();
  touches_.clear();
  overwriters_.clear();
  names_.resize(arrays.size());
  const model::Placement* first = nullptr;
  for (const model::Placement& placed : placements) {
    names_[placed.array] = model::no_id;
    if (!arrays[placed.array].dynamic) continue;
    names_[placed.array] = std::ranges::find_if(placements, [&](const model::Placement& other) {
                             return arrays[other.array].dynamic &&
                                    arrays[other.array].name == arrays[placed.array].name;
                           })->array;
    if (first == nullptr) first = &placed;
    if (names_[placed.array] != first->array) first_touch_.resize(facts.launch.shared_bytes);
  }

  if (first_touch_.empty()) return 0;
  for (const model::Placement& placed : placements) {
    if (!functions_.contains(placed.array))
      functions_[placed.array] = function_of(facts.program_index.program(), arrays[placed.array]);
  }
  return all_accesses;
}

void AliasedArrays::access(const WarpAccess& access, BlockLog& log) {
  constexpr auto kind = model::FindingKind::aliased_arrays;
  const ProgramIndex& program_index = access.facts.program_index;
  LaneMask lanes = 0;
  access.footprint.for_each_spot([&](const model::Spot& spot) {
    if (spot.array == model::no_id || names_[spot.array] == model::no_id) return;
    const unsigned lane = lowest_lane(spot.lanes);
    std::uint32_t own = 0;
    std::optional<Part> other;
    for (std::uint32_t byte = spot.offset; byte < spot.offset + access.event.width; ++byte) {
      std::uint32_t& touch = first_touch_[byte];
      if (touch == 0) {
        if (own == 0) touches_.push_back(access.part(lane));
        touch = own = touches_.size();
      }
      const model::Id first = touches_[touch - 1].address.origin();
      if (names_[first] == names_[spot.array]) {
        const auto overwriter = overwriters_.find(byte);
        if (overwriter == overwriters_.end()) continue;
        if (access.event.reads()) other = overwriter->second;
        if (access.event.writes()) overwriters_.erase(overwriter);
      } else if (functions_[first] == functions_[spot.array]) {
        other = touches_[touch - 1];
      } else if (access.event.writes()) {
        overwriters_[byte] = access.part(lane);
      }
    }
    if (!other) return;
    const Part& earlier = *other;
    const model::Id one = program_index.declaration(spot.array);
    const model::Id another = program_index.declaration(earlier.address.origin());
    log.add({kind, 0, 0, std::min(one, another), std::max(one, another)}, lane_count(spot.lanes),
            [&](Occurrences& first) {
              first.part = access.part(lane);
              first.earlier = earlier;
            });
    lanes |= spot.lanes;
  });
  if (lanes != 0) log.mark({access.position, lanes, kind});
}

void describe_aliased_arrays(const Wording& words, model::Finding& finding) {
  const Part& later = words.occurrences().part;
  const Part& earlier = *words.occurrences().earlier;
  const model::SharedArray& first = *words.array(earlier);
  const model::SharedArray& second = *words.array(later);
  finding.locations = {first.declared, second.declared};
  finding.explain(
      model::Cause::two_extern_arrays,
      {{"first", first.name}, {"second", second.name}, {"earlier", words.action(earlier)}});
}

}  // namespace

const CheckDefinition aliased_arrays_check{make_check<AliasedArrays>, describe_aliased_arrays};

}  // namespace smemlab::check
