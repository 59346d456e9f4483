#include <fmt/format.h>

#include "check/check.h"
#include "check/stray_accesses.h"

namespace smemlab::check {
namespace {

void report_misaligned(const WarpAccess& access, BlockLog& log) {
  constexpr auto kind = model::FindingKind::misaligned;
  const LaneMask lanes = access.footprint.misaligned;
  const unsigned lane = lowest_lane(lanes);
  log.add({kind, access.line, access.line, access.declaration(lane)}, lane_count(lanes),
          [&](Occurrences& first) { first.part = access.part(lane); });
  log.mark({access.position, lanes, kind});
}

void describe_misaligned(const Wording& words, model::Finding& finding) {
  if (is_stray(words.occurrences())) return describe_stray_access(words, finding);
  const Part& part = words.occurrences().part;
  const std::int64_t start = words.facts().extent(part.address.origin()).begin;
  const std::int64_t offset = part.address.offset() - start;
  finding.explain(
      start % part.width != 0 ? model::Cause::array_misaligned : model::Cause::offset_misaligned,
      {{"width", fmt::to_string(+part.width)},
       {"offset", fmt::to_string(offset)},
       {"spare", fmt::to_string(part.width - 1)}});
}

/// Counts the lanes whose address is no multiple of the access's width.
class Misaligned final : public Check {
 public:
  Interests begin_block(const LaunchFacts& /*facts*/) override { return misaligned_accesses; }

  void access(const WarpAccess& access, BlockLog& log) override { report_misaligned(access, log); }

  void stray(const model::StrayAccess& access, BlockLog& log) override {
    if (access.misaligned) report_stray_access(access, log);
  }
};

}  // namespace

const CheckDefinition misaligned_check{make_check<Misaligned>, describe_misaligned};

}  // namespace smemlab::check
