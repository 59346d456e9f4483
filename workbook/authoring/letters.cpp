#include "authoring/letters.h"

#include <algorithm>
#include <array>
#include <bit>

#include "support/text.h"

namespace smemlab::authoring {

bool can_draw(char32_t character) {
  // Latin, Greek, Cyrillic, Vietnamese, punctuation, raised and lowered digits, arrows and boxes.
  constexpr auto stretches = std::to_array<std::pair<char32_t, char32_t>>({{0x20, 0x7e},
                                                                           {0xa0, 0x24f},
                                                                           {0x300, 0x30c},
                                                                           {0x384, 0x386},
                                                                           {0x388, 0x38a},
                                                                           {0x38e, 0x3a1},
                                                                           {0x3a3, 0x3ce},
                                                                           {0x400, 0x45f},
                                                                           {0x48a, 0x4f9},
                                                                           {0x1ea0, 0x1ef9},
                                                                           {0x2012, 0x201e},
                                                                           {0x2074, 0x2079},
                                                                           {0x207d, 0x2089},
                                                                           {0x2150, 0x215e},
                                                                           {0x2190, 0x2199},
                                                                           {0x21d0, 0x21d3},
                                                                           {0x2500, 0x25a1}});
  constexpr std::u32string_view others = U"\t\nΌẞ‐†‡•…‰′″‹›⁰€₹ℓ№™Ω∀∂∃∆∏∑−∕∙√∞∩∫≈≠≡≤≥▲▶▼◀◆✓";
  return others.find(character) != std::u32string_view::npos ||
         std::ranges::any_of(stretches, [&](const auto& stretch) {
           return character >= stretch.first && character <= stretch.second;
         });
}

std::optional<std::string> first_undrawable(std::string_view text) {
  while (!text.empty()) {
    const std::string_view bytes(
        text.begin(), std::find_if_not(text.begin() + 1, text.end(), continues_character));
    const auto first = static_cast<std::uint8_t>(bytes[0]);
    char32_t character = first & (0xFFU >> std::countl_one(first));
    for (const char byte : bytes.substr(1)) character = (character << 6) | (byte & 0x3F);
    if (!can_draw(character)) return std::string(bytes);
    text.remove_prefix(bytes.size());
  }
  return std::nullopt;
}

}  // namespace smemlab::authoring
