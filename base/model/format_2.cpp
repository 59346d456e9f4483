#include "model/format_2.h"

#include <cstdint>

namespace smemlab::model {

// A block gains five empty lists: of slices, parts, turns, loads of constants, and constants.
void migrate_from_format_2(std::string_view tag, std::string& payload) {
  constexpr std::size_t new_lists = 5;
  if (tag == "BLCK") payload.append(new_lists * sizeof(std::uint32_t), '\0');
}

}  // namespace smemlab::model
