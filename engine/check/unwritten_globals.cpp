#include "check/unwritten_globals.h"

#include <fmt/format.h>

#include "check/host/overlap.h"
#include "model/values.h"
#include "support/text.h"

namespace smemlab::check {
namespace {

/// The allocation as the launch found it.
struct UnwrittenGlobal {
  std::uint64_t offset = 0;  ///< of the first unwritten byte
  std::uint64_t stride = 1;
  std::uint64_t size = 0;
  std::uint64_t set_bytes = 0;
  std::uint64_t stored_bytes = 0;
  std::shared_ptr<const Work> writer;
  std::uint64_t pitch = 0;
  std::uint64_t width = 0;
  bool is_part = false;  ///< the pointer leads into the midst of it
};

UnwrittenGlobal facts_of(const Regions& regions, const model::Program& program,
                         const Region& region, std::uint64_t address, model::Location line) {
  const Handle* handle = regions.handle(region, address, line);
  const model::Id type = handle == nullptr ? model::no_id : regions.element_type(*handle);
  const Usage& usage = region.usage;
  return {address - region.start,
          type == model::no_id ? 1 : std::max(program.types[type].size, 1U),
          usage.pitch == 0 ? region.size : region.size / usage.pitch * usage.width,
          usage.set.bytes(),
          usage.stored_bytes,
          usage.last_writer,
          usage.pitch,
          usage.width,
          handle != nullptr && handle->address != region.start};
}

/// Leaves out the padding of the pointer's type. Memory with no struct type may be cast to any, so
/// there a hole among written bytes that fits some struct's padding is taken for that.
ByteMask without_padding(const LaunchFacts& facts, const Touch& touch, model::Location line,
                         ByteMask written) {
  const model::Program& program = facts.program_index.program();
  const ByteMask missing = touch.bytes & ~written;
  const auto padding = [&](model::Id type, std::uint64_t start) {
    ByteMask found = 0;
    for (ByteMask rest = missing; rest != 0; rest &= rest - 1) {
      const unsigned byte = std::countr_zero(rest);
      const std::uint64_t address = touch.segment + byte;
      if (address >= start && model::is_padding(program, type, address - start))
        found |= ByteMask{1} << byte;
    }
    return found;
  };
  if (facts.program_index.padded_structs().empty()) return missing;
  const Handle* handle =
      facts.regions.handle(*touch.region, touch.segment + touch.first_byte(), line);
  const model::Id declared = handle == nullptr ? model::no_id : facts.regions.element_type(*handle);
  if (declared != model::no_id && program.types[declared].kind == model::Type::Kind::structure) {
    return missing & ~padding(declared, handle->address);
  }
  const bool is_typed = declared != model::no_id && program.types[declared].size > 1;
  const auto fits = [&](model::Id type) { return padding(type, touch.region->start) == missing; };
  return !is_typed && written != 0 &&
                 std::ranges::any_of(facts.program_index.padded_structs(), fits)
             ? 0
             : missing;
}

}  // namespace

void report_unwritten_global(const GlobalAccess& access, const Touch& touch, ByteMask written,
                             BlockLog& log) {
  const LaunchFacts& facts = log.facts();
  const model::Location line = facts.program_index.location(access.line);
  const ByteMask missing = without_padding(facts, touch, line, written);
  if (missing == 0) return;
  log.mark({access.position, touch.lanes_at(missing), model::FindingKind::uninitialized_read});
  const Key key{model::FindingKind::uninitialized_read, access.line, access.line, model::no_id,
                touch.region->start};
  log.add(key, lane_count(touch.lanes_at(missing)), [&](Occurrences& first) {
    first.part = access.part(touch, std::countr_zero(missing));
    first.element =
        facts.regions.name(*touch.region, first.part.address.global(), first.part.width, line);
    first.needs_block = false;
    first.detail = facts_of(facts.regions, facts.program_index.program(), *touch.region,
                            touch.segment + std::countr_zero(missing), line);
  });
}

bool is_explained_by_race(const Key& key, const OccurrencesByKey& all) {
  const Occurrences& read = all.at(key);
  return std::ranges::any_of(all, [&](const auto& entry) {
    const auto& [other, race] = entry;
    return other.kind == model::FindingKind::race && race.part.space == model::Space::global &&
           race.earlier && (other.line == key.line || other.other_line == key.line) &&
           (race.traits & lost_update) == 0 &&
           (race.element.variable == read.element.variable ||
            race.earlier_element.variable == read.element.variable);
  });
}

void describe_unwritten_global(const Wording& words, model::Finding& finding) {
  const Part& read = words.occurrences().part;
  const auto& found = std::any_cast<const UnwrittenGlobal&>(words.occurrences().detail);
  const auto& origin = words.occurrences().origin;
  const bool is_updated =
      read.kind == model::EventKind::atomic || (origin && origin->use_address == origin->place);
  finding.facts["name"] =
      words.variable(read).empty() ? "it" : fmt::format("`{}`", words.variable(read));
  finding.facts["whole"] = found.is_part ? "its allocation" : finding.facts["name"];
  finding.facts["elements"] = counted(found.size / found.stride, "element");
  if (found.pitch != 0 && found.offset % found.pitch >= found.width) {
    finding.explain(model::Cause::width_for_pitch,
                    {{"width", counted(found.width, "byte")}, {"pitch", with_commas(found.pitch)}});
  } else if (is_updated && found.is_part) {
    finding.explain(model::Cause::start_value_missing);
  } else if (found.set_bytes != 0) {
    finding.explain(model::Cause::upload_too_short,
                    {{"written", with_commas(found.set_bytes / found.stride)}});
  } else if (found.writer) {
    finding.explain(
        model::Cause::beyond_earlier_launch,
        {{"writer", fmt::format("launch {} ({})", *found.writer->launch + 1, found.writer->name)},
         {"written", with_commas(found.stored_bytes / found.stride)}});
  } else {
    finding.explain(is_updated ? model::Cause::start_value_missing : model::Cause::upload_missing);
  }
}

}  // namespace smemlab::check
