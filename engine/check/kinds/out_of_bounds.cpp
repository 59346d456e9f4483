#include <fmt/format.h>

#include <algorithm>

#include "check/bad_subscripts.h"
#include "check/check.h"
#include "check/stray_accesses.h"
#include "model/values.h"
#include "support/text.h"

namespace smemlab::check {
namespace {

using model::FindingKind;

constexpr std::int64_t widest_halo = 32;

/// The first access of a finding, measured against its array.
struct Overrun {
  const Wording& words;
  const Part& part = words.occurrences().part;
  const model::Launch& launch = words.facts().launch;
  const model::SharedArray& array = *words.array(part);
  Extent extent = words.facts().extent(part.address.origin());
  std::int64_t offset = part.address.offset() - extent.begin;
  model::Id element = model::element_type(words.program(), array.type);
  std::int64_t stride =
      element == model::no_id ? 1 : std::max(words.program().types[element].size, 1U);
  std::string element_name = element == model::no_id ? "char" : words.program().types[element].name;

  /// An unsigned index that went below zero lands billions of elements away.
  [[nodiscard]] bool wrapped() const { return offset >= (std::int64_t{1} << 31); }

  [[nodiscard]] bool by_global_index() const {
    const model::Dim3 block = launch.grid.at(words.occurrences().block);
    const model::Dim3 thread = launch.block.at(part.thread);
    const std::int64_t index = offset / stride;
    const std::int64_t count = (extent.end - extent.begin) / stride;
    const std::int64_t global = (std::int64_t{block.x} * launch.block.x) + thread.x;
    const std::int64_t global_row = (std::int64_t{block.y} * launch.block.y) + thread.y;
    const std::int64_t spare = std::max<std::int64_t>(count - launch.block.count(), 0);
    if (launch.block.y == 1) return block.x > 0 && index >= global && index <= global + spare;
    const std::int64_t row = std::max<std::int64_t>(count / launch.block.y, 1);
    return words.occurrences().block > 0 &&
           (index / row == global_row || index % row == global % row) && index >= count &&
           (block.x > 0 || block.y > 0) && spare == 0;
  }

  [[nodiscard]] std::string limit() const {
    if (array.dynamic) {
      return launch.dynamic_bytes == 0
                 ? "but the launch gives no dynamic shared memory"
                 : fmt::format("outside the {} of dynamic shared memory that the launch gives",
                               counted(launch.dynamic_bytes, "byte"));
    }
    std::string text = fmt::format("{} `{}`",
                                   offset < 0  ? "before the start of"
                                   : wrapped() ? "outside"
                                               : "past the end of",
                                   array.name);
    if (array.type != model::no_id) {
      text += fmt::format(", which is `{}`", words.program().types[array.type].name);
    }
    return text;
  }

  [[nodiscard]] std::string victim() const {
    for (const model::Placement& other : launch.placements) {
      const std::int64_t within = part.address.offset() - other.offset;
      if (other.offset == extent.begin || within < 0 || within >= other.size) continue;
      const model::SharedArray& hit = words.program().arrays[other.array];
      return fmt::format("; it lands on `{}`", model::element_name(words.program(), hit.name,
                                                                   hit.type, within, part.width));
    }
    return "";
  }

  model::Cause dynamic_cause(model::Facts& facts) const {
    const std::int64_t reach = words.occurrences().reach - extent.begin;
    const std::int64_t as_elements = launch.dynamic_bytes * stride;
    facts["launch"] = model::launch_line(words.program(), launch);
    facts["type"] = element_name;
    facts["reach"] = counted(reach, "byte");
    if (launch.dynamic_bytes == 0) return model::Cause::dynamic_size_missing;
    if (const auto pointer = words.pointer(part);
        pointer && words.facts().program_index.mentions(pointer->variable->declared, "sizeof") &&
        stride > 1) {
      facts["name"] = pointer->variable->name;
      facts["declared"] = words.line(pointer->variable->declared);
      facts["start"] = fmt::to_string(pointer->offset - extent.begin);
      return model::Cause::offset_in_bytes;
    }
    return stride > 1 && reach <= as_elements && 4 * reach > 3 * as_elements
               ? model::Cause::dynamic_size_in_elements
               : model::Cause::dynamic_size_too_small;
  }

  model::Cause cause(model::Facts& facts) const {
    // A neighbour's index is missing first in the first thread, and by no more than a halo.
    if (offset < 0 && launch.block.y == 1 && (part.thread != 0 || -offset > widest_halo * stride))
      return model::Cause::negative_index;
    if (wrapped() || offset < 0) {
      facts["negative"] = wrapped()
                              ? "The index went below 0 and, being unsigned like `threadIdx.x`, "
                                "wrapped round to a huge number."
                              : "The index is negative.";
      return model::Cause::index_below_zero;
    }
    if (by_global_index()) return model::Cause::global_index_in_shared;
    return array.dynamic ? dynamic_cause(facts) : model::Cause::past_shared_array;
  }
};

void report_out_of_bounds(const WarpAccess& access, BlockLog& log) {
  Occurrences* occurrences = nullptr;
  model::Id counted_array = model::no_id;
  for_each_lane(access.footprint.outside, [&](unsigned lane) {
    const model::MemoryAddress address = access.address(lane);
    if (occurrences != nullptr && address.origin() == counted_array) {
      ++occurrences->count;
    } else {
      counted_array = address.origin();
      const Key key{FindingKind::out_of_bounds, access.line, access.line, access.declaration(lane)};
      occurrences = &log.add(key, 1, [&](Occurrences& first) { first.part = access.part(lane); });
    }
    occurrences->reach = std::max(occurrences->reach, address.offset() + access.event.width);
  });
  log.mark({access.position, access.footprint.outside, FindingKind::out_of_bounds});
}

void describe_out_of_bounds(const Wording& words, model::Finding& finding) {
  if (is_stray(words.occurrences())) return describe_stray_access(words, finding);
  if (is_bad_subscript(words.occurrences())) return describe_bad_subscript(words, finding);
  const Part& part = words.occurrences().part;
  if (words.array(part) == nullptr) {
    const std::string size = counted(words.facts().launch.shared_bytes, "byte");
    return finding.explain(model::Cause::past_the_end,
                           {{"limit", "but the block has " + size}, {"victim", ""}});
  }
  const Overrun overrun{words};
  finding.explain(overrun.cause(finding.facts),
                  {{"limit", overrun.limit()}, {"victim", overrun.victim()}});
}

/// An overrun that shows both in its subscript and in its address is told once, by what says more.
bool is_told_otherwise(const Key& key, const OccurrencesByKey& all,
                       const ExcusedArrays& /*excused*/) {
  const auto has = [&](std::uint64_t variant) {
    return all.contains({key.kind, key.line, key.line, key.array, variant});
  };
  return (key.variant == shared_subscript_variant && has(0)) ||
         (key.variant == stray_variant && has(other_subscript_variant));
}

/// Lines that overrun one array in one launch have one cause: its size, or their common index.
void join_overruns(OccurrencesByKey& all) {
  join_alike(all, FindingKind::out_of_bounds, [](const Key& key, const Occurrences& occurrences) {
    return key.array != model::no_id ? fmt::to_string(key.array) : occurrences.element.variable;
  });
}

/// Counts the lanes that leave the array that their pointer came from.
class OutOfBounds final : public Check {
 public:
  Interests begin_block(const LaunchFacts& /*facts*/) override { return outside_accesses; }

  void access(const WarpAccess& access, BlockLog& log) override {
    report_out_of_bounds(access, log);
  }

  void stray(const model::StrayAccess& access, BlockLog& log) override {
    if (!access.misaligned) report_stray_access(access, log);
  }
  void bad_subscript(const model::Activity& activity, const model::Event& event,
                     model::Position position, BlockLog& log) override {
    report_bad_subscript(activity, event, position, log);
  }
};

}  // namespace

const CheckDefinition out_of_bounds_check{.make = make_check<OutOfBounds>,
                                          .describe = describe_out_of_bounds,
                                          .is_excused = is_told_otherwise,
                                          .join = join_overruns};

}  // namespace smemlab::check
