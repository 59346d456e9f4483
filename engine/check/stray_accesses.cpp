#include "check/stray_accesses.h"

#include "support/text.h"

namespace smemlab::check {
namespace {

using model::Cause;

struct StrayDetail {
  model::StrayAccess access;
  std::string extent;  ///< "`out`, which has 1,024 elements"
  // Of a pointer into an allocation.
  std::int64_t start = 0;  ///< within it
  std::uint64_t stride = 0;
  model::HostStack allocated;
  bool suited_earlier_launch = false;  ///< one has written there
  // Of one that leads to none.
  bool is_wild = false;
  std::optional<Handle> parameter;
  PointerHistory history;
};

void name_wild_target(StrayDetail& detail, ElementName& element, const LaunchFacts& facts,
                      std::uint64_t address) {
  detail.is_wild = true;
  if (const auto& history = facts.regions.history)
    detail.history = history(detail.parameter ? detail.parameter->address : address);
  element = {fmt::format("{} at address {:#x}", counted(detail.access.width, "byte"), address)};
  if (!detail.parameter || detail.parameter->name.empty()) return;
  const auto& [start, name, type] = *detail.parameter;
  element = {fmt::format("`{}`", unwrapped_name(facts.program_index.program(), name, type,
                                                static_cast<std::int64_t>(address - start),
                                                detail.access.width)),
             name};
}

/// Measures the access against its region, and names what it went for.
void name_target(StrayDetail& detail, ElementName& element, const LaunchFacts& facts,
                 model::Location line) {
  model::StrayAccess& access = detail.access;
  const std::uint64_t address = access.start + access.offset;
  const Region* region = nullptr;
  if (access.space != model::Space::local && access.size != 0)
    region = facts.regions.around(access.start);
  // The host's other memory lies just beyond the guards of mapped memory.
  const bool is_beyond_guard = region != nullptr
                                   ? region->guard != 0 && facts.regions.around(address) != region
                                   : facts.regions.history && facts.regions.history(address).kind ==
                                                                  PointerHistory::Kind::on_host;
  if (access.space != model::Space::local && (access.size == 0 || is_beyond_guard)) {
    const Handle* meant = facts.regions.meant(address, line);
    region = meant == nullptr ? nullptr : facts.regions.around(meant->address);
    if (region == nullptr) {
      if (meant != nullptr) detail.parameter = *meant;
      return name_wild_target(detail, element, facts, address);
    }
  }
  if (region == nullptr) {
    element = {fmt::format("byte {}", access.offset)};
    detail.extent = access.space == model::Space::local
                        ? "the thread's local variables"
                        : "an allocation of " + counted(access.size, "byte");
    if (access.last_variable == model::no_id) return;
    const model::Variable& last = facts.program_index.program().variables[access.last_variable];
    element = {"through a pointer"};
    detail.extent += fmt::format(", of which the last is `{}`, a `{}`", last.name,
                                 facts.program_index.program().types[last.type].name);
    return;
  }
  access.start = region->start;
  access.size = region->size;
  access.offset = static_cast<std::int64_t>(address - region->start);
  if (region->is_constant) access.space = model::Space::constant;
  element = facts.regions.name(*region, address, access.width, line);
  if (element.variable.empty()) {
    detail.extent = "it";
    return;
  }
  const Handle& handle = *facts.regions.handle(*region, address, line);
  const model::Id type = facts.regions.element_type(handle);
  detail.stride =
      type == model::no_id ? 1 : std::max(facts.program_index.program().types[type].size, 1U);
  detail.start = static_cast<std::int64_t>(std::min(handle.address - region->start, region->size));
  detail.allocated = region->usage.allocated;
  detail.suited_earlier_launch = region->usage.last_writer != nullptr;
  detail.extent = fmt::format("`{}`, which has {}", handle.name,
                              counted((region->size - detail.start) / detail.stride, "element"));
}

void describe_wild_access(const StrayDetail& detail, const std::string& name,
                          model::Finding& finding) {
  finding.facts["pointer"] = name.empty() ? "that pointer" : fmt::format("`{}`", name);
  if (detail.history.kind == PointerHistory::Kind::freed) {
    finding.host_places.push_back(
        {"freed", detail.history.freed, model::HostPlace::Role::last_location});
    return finding.explain(Cause::freed_memory);
  }
  if (detail.history.kind == PointerHistory::Kind::on_host)
    return finding.explain(Cause::host_pointer);
  if (!detail.parameter) return finding.explain(Cause::wild_address);
  const std::uint64_t value = detail.parameter->address;
  finding.explain(Cause::pointer_never_set,
                  {{"value", value == 0 ? "null" : fmt::format("{:#x}", value)}});
}

/// Why accesses go past the end of an allocation.
Cause overrun_cause(const Occurrences& occurrences, const StrayDetail& detail,
                    std::uint64_t reach) {
  if (detail.stride == 0 || detail.access.space != model::Space::global) return Cause::past_the_end;
  const model::Launch& launch = occurrences.facts->launch;
  const std::uint64_t block = launch.block.count();
  const std::uint64_t threads = launch.grid.count() * block;
  const std::uint64_t room = detail.access.size - detail.start;
  const std::uint64_t elements = room / detail.stride;
  const std::uint64_t needed = reach / detail.stride;
  const bool is_allocation = !detail.allocated.empty();
  if (is_allocation && detail.stride > 1 && !detail.suited_earlier_launch &&
      (room % detail.stride != 0 || needed == room ||
       (needed == threads && threads - room < block)))
    return Cause::allocation_in_elements;
  if ((occurrences.traits & (by_first_thread | in_inner_block)) != 0)
    return is_allocation && needed > elements + 1 ? Cause::allocation_too_small
                                                  : Cause::past_the_end;
  if (elements % threads == 0) return Cause::past_the_end;
  const std::uint64_t thread = (occurrences.block * block) + occurrences.part.thread;
  const bool is_flat = threads == std::uint64_t{launch.grid.x} * launch.block.x;
  const bool is_own_element =
      (detail.access.offset - detail.start) / detail.stride == thread || elements % thread == 0;
  return !is_flat || is_own_element ? Cause::spare_threads : Cause::past_the_end;
}

}  // namespace

bool is_stray(const Occurrences& occurrences) {
  return occurrences.detail.type() == typeid(StrayDetail);
}

void report_stray_access(const model::StrayAccess& access, BlockLog& log) {
  const LaunchFacts& facts = log.facts();
  const LineId line = facts.program_index.line(access.site, access.path);
  const Key key{
      access.misaligned ? model::FindingKind::misaligned : model::FindingKind::out_of_bounds, line,
      line, model::no_id, stray_variant};
  if (access.position > 0)
    log.mark({access.position - 1, lane_bit(access.thread % model::warp_size), key.kind});
  Occurrences& all = log.add(key, 1, [&](Occurrences& first) {
    StrayDetail detail{access};
    name_target(detail, first.element, facts, facts.program_index.location(line));
    first.part = {.event = access.position - 1,
                  .line = line,
                  .thread = static_cast<std::uint16_t>(access.thread),
                  .kind = access.writes ? model::EventKind::store : model::EventKind::load,
                  .space = detail.access.space};
    first.detail = std::move(detail);
  });
  const model::StrayAccess& first = std::any_cast<const StrayDetail&>(all.detail).access;
  if (access.size != 0 && access.start != first.start) return;
  all.reach = std::max(all.reach, static_cast<std::int64_t>(access.start + access.offset +
                                                            access.width - first.start));
  const model::Dim3 grid = facts.launch.grid;
  const model::Dim3 block = grid.at(all.block);
  const auto is_inner = [](std::uint32_t index, std::uint32_t size) {
    return size == 1 || index + 1 < size;
  };
  if (access.thread == 0) all.traits |= by_first_thread;
  if (grid.count() > 1 && is_inner(block.x, grid.x) && is_inner(block.y, grid.y) &&
      is_inner(block.z, grid.z))
    all.traits |= in_inner_block;
}

void describe_stray_access(const Wording& words, model::Finding& finding) {
  const Occurrences& occurrences = words.occurrences();
  const auto& detail = std::any_cast<const StrayDetail&>(occurrences.detail);
  const model::StrayAccess& access = detail.access;
  if (access.misaligned)
    return finding.explain(Cause::address_misaligned, {{"width", fmt::to_string(+access.width)}});
  if (detail.is_wild) return describe_wild_access(detail, occurrences.element.variable, finding);
  const bool below_zero =
      access.offset < 0 || words.element(occurrences.part).find("[-") != std::string::npos;
  finding.facts["limit"] =
      (below_zero ? "before the start of " : "past the end of ") + detail.extent;
  finding.facts["victim"] = "";
  if (const auto& overflow = occurrences.origin) {
    const model::Location place = words.program().locate(overflow->site, overflow->path);
    finding.locations.push_back(place);
    return finding.explain(Cause::index_overflow, {{"overflow_line", words.line(place)}});
  }
  if (below_zero) return finding.explain(Cause::before_allocation);
  const std::uint64_t reach = occurrences.reach - detail.start;
  const Cause cause = overrun_cause(occurrences, detail, reach);
  finding.explain(cause);
  if (cause != Cause::allocation_in_elements && cause != Cause::allocation_too_small) return;
  finding.facts["reach"] = with_commas(reach / detail.stride);
  finding.facts["needed"] = counted(occurrences.reach, "byte");
  finding.host_places.push_back(
      {"allocated", detail.allocated, model::HostPlace::Role::last_location});
}

}  // namespace smemlab::check
