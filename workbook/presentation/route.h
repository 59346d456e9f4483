#pragma once

#include <optional>

#include "course/playlist.h"
#include "replay/steps.h"

namespace smemlab::presentation {

using Place = course::Playlist::Entry;

/// Where Next and Back lead: along a playlist, or else through the course.
class Route {
 public:
  Route() = default;
  explicit Route(course::Playlist playlist) : entries_(std::move(playlist.entries)) {}

  /// Nothing at either end. From a slide that is not in the playlist, the way leads back into it.
  [[nodiscard]] std::optional<Place> beside(const course::Catalogue& catalogue, const Place& now,
                                            replay::Direction direction) const;

  /// The same, and remembers the place, since a playlist may have a slide twice.
  std::optional<Place> go(const course::Catalogue& catalogue, const Place& now,
                          replay::Direction direction);

  [[nodiscard]] bool has_playlist() const { return !entries_.empty(); }
  [[nodiscard]] bool includes(const Place& place) const;

 private:
  [[nodiscard]] std::size_t entry_beside(const Place& now, replay::Direction direction) const;

  std::vector<Place> entries_;
  std::size_t reached_ = 0;
};

}  // namespace smemlab::presentation
