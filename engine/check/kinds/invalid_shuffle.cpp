#include <fmt/format.h>

#include "check/check.h"

namespace smemlab::check {
namespace {

/// Counts the warp functions that an engine has followed to a use.
class InvalidShuffles final : public Check {
 public:
  Interests begin_block(const LaunchFacts& /*facts*/) override { return 0; }

  void bad_value(const model::BadValue& value, BlockLog& log) override {
    if (!value.is_from_warp_function()) return;
    const LineId line = log.facts().program_index.line(value.site, value.path);
    log.add({model::FindingKind::invalid_shuffle, line, line}, 1, [&](Occurrences& first) {
      first.part = part_of(value, line);
      first.origin = value;
    });
  }
};

void describe_invalid_shuffle(const Wording& words, model::Finding& finding) {
  using enum model::BadValue::Origin;
  const model::BadValue& value = *words.occurrences().origin;
  if (value.origin == caller_outside_mask) {
    return finding.explain(model::Cause::caller_outside_mask,
                           {{"mask", fmt::format("{:#x}", value.mask)},
                            {"lane", fmt::to_string(value.thread % model::warp_size)}});
  }
  if (value.origin == no_partner) {
    return finding.explain(
        model::Cause::shuffle_too_far,
        {{"distance", fmt::to_string(value.place)}, {"width", fmt::to_string(value.mask)}});
  }
  finding.explain(value.origin == not_launched          ? model::Cause::partial_warp
                  : value.origin == outside_active_mask ? model::Cause::active_mask_as_members
                                                        : model::Cause::source_lane_absent,
                  {{"lane", fmt::to_string(value.place)},
                   {"absence", value.origin == not_launched ? "has no thread"
                               : value.origin == exited     ? "has left the kernel"
                                                            : "is not in the mask"}});
}

}  // namespace

const CheckDefinition invalid_shuffle_check{make_check<InvalidShuffles>, describe_invalid_shuffle};

}  // namespace smemlab::check
