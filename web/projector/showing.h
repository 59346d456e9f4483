#pragma once

#include <nlohmann/json.hpp>

#include "replay/bookmark.h"

/// What draws a page's pictures. It is built for the browser too, as WebAssembly.
namespace smemlab::web {

/// How much of a page's width the card of one side has.
enum class Room : std::uint8_t { half, whole, beside_wide_card };

/// What a row of cards opens with.
struct Showing {
  std::vector<std::size_t> runs;  ///< among those of the page
  replay::Bookmark bookmark;
  std::string view;
  Room room = Room::whole;
};

void to_json(nlohmann::json& list, const Showing& showing);
void from_json(const nlohmann::json& list, Showing& showing);

/// Bytes that are not UTF-8 become U+FFFD.
std::string json_text(const nlohmann::json& value);

}  // namespace smemlab::web
