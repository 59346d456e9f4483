#include "check/occurrences.h"

namespace smemlab::check {

void Occurrences::merge(Occurrences other) {
  const std::uint64_t total = count + other.count;
  const std::uint16_t all_traits = traits | other.traits;
  const std::int64_t furthest = std::max(reach, other.reach);
  if (count == 0 || std::pair(other.moment(other.part), other.part.thread) <
                        std::pair(moment(part), part.thread)) {
    *this = std::move(other);
  }
  count = total;
  traits = all_traits;
  reach = furthest;
}

void join(OccurrencesByKey& all, const Key& example, std::span<const Key> others) {
  Occurrences& kept = all.at(example);
  for (const Key& key : others) {
    if (key == example) continue;
    const Occurrences other = std::move(all.extract(key).mapped());
    kept.count += other.count;
    kept.traits |= other.traits;
    kept.reach = std::max(kept.reach, other.reach);
    kept.more_lines.insert({key.line, key.other_line});
  }
}

void join_alike(OccurrencesByKey& all, model::FindingKind kind,
                std::string (*name_of)(const Key&, const Occurrences&)) {
  std::map<std::pair<std::uint32_t, std::string>, std::vector<Key>> groups;
  for (const auto& [key, occurrences] : all) {
    if (key.kind != kind) continue;
    if (std::string name = name_of(key, occurrences); !name.empty()) {
      groups[{occurrences.facts->launch.index, std::move(name)}].push_back(key);
    }
  }
  for (const auto& [name, keys] : groups) {
    join(all,
         std::ranges::min(keys, {},
                          [&](const Key& key) {
                            const Occurrences& occurrences = all.at(key);
                            return std::pair(occurrences.block, key.line);
                          }),
         keys);
  }
}

void merge(OccurrencesByKey& into, OccurrencesByKey from) {
  into.merge(from);  // moves the keys that are new
  for (auto& [key, occurrences] : from) into.at(key).merge(std::move(occurrences));
}

}  // namespace smemlab::check
