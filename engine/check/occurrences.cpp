#include "check/occurrences.h"

namespace smemlab::check {

void Occurrences::merge(Occurrences other) {
  const std::uint64_t total = count + other.count;
  const std::uint8_t all_traits = traits | other.traits;
  const std::int64_t furthest = std::max(reach, other.reach);
  if (count == 0 || std::pair(other.moment(other.part), other.part.thread) <
                        std::pair(moment(part), part.thread)) {
    *this = std::move(other);
  }
  count = total;
  traits = all_traits;
  reach = furthest;
}

void join(OccurrencesByCause& all, const Cause& example, std::span<const Cause> others) {
  Occurrences& kept = all.at(example);
  for (const Cause& cause : others) {
    if (cause == example) continue;
    const Occurrences other = std::move(all.extract(cause).mapped());
    kept.count += other.count;
    kept.traits |= other.traits;
    kept.reach = std::max(kept.reach, other.reach);
    kept.more_lines.insert({cause.line, cause.other_line});
  }
}

void join_alike(OccurrencesByCause& all, model::FindingKind kind,
                std::string (*key)(const Cause&, const Occurrences&)) {
  std::map<std::pair<std::uint32_t, std::string>, std::vector<Cause>> groups;
  for (const auto& [cause, occurrences] : all) {
    if (cause.kind != kind) continue;
    if (std::string name = key(cause, occurrences); !name.empty()) {
      groups[{occurrences.facts->launch.index, std::move(name)}].push_back(cause);
    }
  }
  for (const auto& [name, causes] : groups) {
    join(all,
         std::ranges::min(causes, {},
                          [&](const Cause& cause) {
                            const Occurrences& occurrences = all.at(cause);
                            return std::pair(occurrences.block, cause.line);
                          }),
         causes);
  }
}

void merge(OccurrencesByCause& into, OccurrencesByCause from) {
  into.merge(from);  // moves the causes that are new
  for (auto& [cause, occurrences] : from) into.at(cause).merge(std::move(occurrences));
}

}  // namespace smemlab::check
