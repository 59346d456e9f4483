#include "analysis/related_races.h"

#include <algorithm>
#include <map>
#include <set>

namespace smemlab::analysis {
namespace {

constexpr std::size_t least_related = 3;

/// `no_id` unless the finding is a race in a known array.
trace::Id raced_array(const trace::Finding& finding) {
  if (finding.kind != trace::FindingKind::race || finding.witnesses.empty()) return trace::no_id;
  return finding.witnesses.back().address.value_or(trace::SharedAddress()).origin();
}

/// For each finding, the first one that it is linked to.
std::vector<std::size_t> link_races(std::span<const trace::Finding> findings) {
  std::vector<std::size_t> links;
  const auto root = [&](std::size_t index) {
    while (links[index] != index) index = links[index] = links[links[index]];
    return index;
  };
  std::map<std::pair<trace::Id, trace::Location>, std::size_t> first_at;
  for (const trace::Finding& finding : findings) {
    const std::size_t index = links.emplace_back(links.size());
    const trace::Id array = raced_array(finding);
    if (array == trace::no_id) continue;
    for (const trace::Location place : finding.locations) {
      const std::size_t own = root(index);
      const std::size_t other = root(first_at.try_emplace({array, place}, index).first->second);
      links[std::max(own, other)] = std::min(own, other);
    }
  }
  for (std::size_t index = 0; index < links.size(); ++index) links[index] = root(index);
  return links;
}

FindingGroup join_races(const std::vector<const trace::Finding*>& races) {
  std::set<trace::Location> places;
  for (const trace::Finding* race : races) {
    places.insert(race->locations.begin(), race->locations.end());
  }
  // A line that races with itself needs more than a barrier beside it, so its remedy says most.
  const auto* example =
      std::ranges::min(races, {}, [](const auto* race) { return race->locations.size(); });
  return {example, races.size() - 1, {places.begin(), places.end()}};
}

}  // namespace

std::vector<FindingGroup> group_related_races(std::span<const trace::Finding> findings) {
  const std::vector<std::size_t> links = link_races(findings);
  std::vector<std::vector<const trace::Finding*>> linked(findings.size());
  for (std::size_t index = 0; index < findings.size(); ++index) {
    linked[links[index]].push_back(&findings[index]);
  }
  std::vector<FindingGroup> groups;
  for (std::size_t index = 0; index < findings.size(); ++index) {
    if (linked[links[index]].size() < least_related) {
      groups.push_back({&findings[index], 0, findings[index].locations});
    } else if (links[index] == index) {
      groups.push_back(join_races(linked[index]));
    }
  }
  return groups;
}

}  // namespace smemlab::analysis
