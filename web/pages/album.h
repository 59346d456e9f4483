#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>

#include "replay/player.h"

namespace smemlab::web {

/// All pictures of one page, in the form that web/browser/album.ts reads. A film is the pictures of
/// some sides at each stop of a timeline. What several pictures have in common is stored once.
class Album {
 public:
  /// Each step of `thrift` halves the stops of a timeline and the sources that are kept.
  explicit Album(unsigned thrift = 0);
  ~Album();

  /// Draws the views of each side that the player shows, where it stands and after each barrier,
  /// and leaves the player somewhere else. Gives the film's number.
  std::size_t add_film(replay::Player& player, std::span<const std::string_view> views);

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
