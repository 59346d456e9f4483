#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>

#include "replay/player.h"

namespace smemlab::web {

/// How much of a page's width the card of one side has.
enum class Room : std::uint8_t { half, whole, beside_wide_card };

/// All pictures of one page, in the form that web/browser/album.ts reads. A film is the pictures of
/// some sides at each stop of a timeline. What several pictures have in common is stored once.
class Album {
 public:
  /// Each step of `thrift` halves the stops of a timeline and the sources that are kept.
  explicit Album(unsigned thrift = 0);
  ~Album();

  /// Draws the view of each side that the player shows, at each stop of its timeline,
  /// and leaves the player somewhere else. Gives the film's number.
  std::size_t add_film(replay::Player& player, std::string_view view, Room room);

  /// JSON, deflated, in base64.
  [[nodiscard]] std::string packed() const;

 private:
  struct Contents;
  std::unique_ptr<Contents> contents_;
};

/// The page that `write` gives with the fullest album that keeps it under 2 MB, or else with the
/// thinnest.
std::string within_size(const std::function<std::string(Album&)>& write);

}  // namespace smemlab::web
