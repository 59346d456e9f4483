#include "model/format_1.h"

#include "model/json.h"
#include "model/packing.h"

namespace smemlab::model {
namespace {

/// Each event gains its semantics, at its end. Zeros say "shared, weak, barrier 0, whole block".
std::string with_semantics(std::string_view block) {
  constexpr std::size_t header_size = 17;
  constexpr std::size_t event_size = 20;
  constexpr std::size_t semantics_size = 5;
  std::string migrated(take(block, header_size));
  std::uint32_t events = 0;
  get(block, events);
  put(migrated, events);
  for (; events > 0; --events)
    migrated.append(take(block, event_size)).append(semantics_size, '\0');
  return migrated.append(block);
}

}  // namespace

void migrate_from_format_1(std::string_view tag, std::string& payload) {
  // One that was never run again: not whole, and with five empty lists.
  constexpr std::size_t empty_replay_size = 1 + (5 * sizeof(std::uint32_t));
  if (tag == "BLCK") payload = with_semantics(payload).append(empty_replay_size, '\0');
  if (tag == "ENGN") {
    Provenance provenance{.format = 1};
    from_json_text(payload, provenance);
    payload = to_json_text(provenance);
  }
}

}  // namespace smemlab::model
