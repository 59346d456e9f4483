#include "model/format_2.h"

#include <algorithm>

#include "model/packing.h"

namespace smemlab::model {
namespace {

/// Format 2 has one set for a whole store. Where that is a single load of the very same bytes, the
/// store is its copy, and so each member of a struct keeps its own source.
void find_copies(Block& block) {
  std::vector<std::span<const std::uint8_t>> values;
  for (const Event& event : block.activity.events) {
    if (!event.has_addresses()) continue;
    for (unsigned rank = 0; rank < event.lane_count(); ++rank) {
      values.push_back(std::span(block.activity.values)
                           .subspan(event.first_value + (rank * event.value_size()),
                                    event.kind <= EventKind::store ? event.value_size() : 0));
    }
  }
  std::vector<SourceSet>& value_from = block.replay.value_from;
  for (AccessId store = 0; store < std::min(value_from.size(), values.size()); ++store) {
    const SourceSet from = value_from[store];
    if (from == 0 || from > values.size() || values[store].empty() ||
        !std::ranges::equal(values[store], values[from - 1]))
      continue;
    block.replay.parts.push_back(
        {store, from, 0, static_cast<std::uint8_t>(values[store].size()), 1});
    value_from[store] = 0;
  }
}

}  // namespace

void migrate_from_format_2(std::string_view tag, std::string& payload) {
  if (tag != "BLCK") return;
  constexpr std::size_t new_lists = 5;
  Block block = unpack_block(payload.append(new_lists * sizeof(std::uint32_t), '\0'));
  find_copies(block);
  payload = pack_block(block);
}

}  // namespace smemlab::model
