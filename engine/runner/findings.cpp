#include "runner/findings.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace smemlab::runner {
namespace {

/// A block marks its reads of unwritten memory before it is known whether their values are used.
void drop_harmless_faults(model::Trace& trace) {
  constexpr auto kind = model::FindingKind::uninitialized_read;
  std::set<model::Location> harmful;
  for (const model::Finding& finding : trace.findings) {
    if (finding.kind == kind) harmful.insert(finding.locations.begin(), finding.locations.end());
  }
  for (model::Block& block : trace.blocks) {
    std::erase_if(block.faults, [&](const model::Fault& fault) {
      const model::Event& event = block.activity.events.at(fault.event);
      return fault.kind == kind && !harmful.contains(trace.program.locate(event.site, event.path));
    });
  }
}

void add_host_lines(model::Finding& finding, const HostLines& locate,
                    const std::vector<model::SourceFile>& files) {
  using Role = model::HostPlace::Role;
  const std::vector<model::HostPlace> places = std::exchange(finding.host_places, {});
  std::ptrdiff_t leading = 0;
  for (const auto& [fact, stack, role] : places) {
    const model::Location place = locate(frames_of(stack));
    if (!place.known()) continue;
    std::vector<model::Location>& locations = finding.locations;
    const bool alone = std::ranges::all_of(
        locations, [&](model::Location other) { return other.file == place.file; });
    finding.facts[fact] =
        alone ? fmt::format("line {}", place.line)
              : fmt::format("line {} of {}", place.line,
                            std::filesystem::path(files[place.file].path).filename().string());
    if (role == Role::only_named || std::ranges::count(locations, place) != 0) continue;
    locations.insert(role == Role::first_location ? locations.begin() + leading++ : locations.end(),
                     place);
  }
  if (!places.empty()) finding.put_into_words();
}

}  // namespace

runtime::Frames frames_of(const model::HostStack& stack) {
  runtime::Frames frames{};
  std::copy_n(stack.begin(), std::min(stack.size(), frames.size()), frames.begin());
  return frames;
}

void settle_findings(model::Trace& trace, const HostLines& locate) {
  for (model::Finding& finding : trace.findings)
    add_host_lines(finding, locate, trace.program.files);
  drop_harmless_faults(trace);
}

}  // namespace smemlab::runner
