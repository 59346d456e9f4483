#include "presentation/route.h"

#include <algorithm>

#include "presentation/slide.h"

namespace smemlab::presentation {
namespace {

using replay::Direction;

std::optional<Place> beside_in_course(const course::Catalogue& catalogue, const Place& now,
                                      Direction direction) {
  if (direction == Direction::back)
    return now.slide > 0 ? std::optional(Place{now.lesson, now.slide - 1}) : std::nullopt;
  const auto lesson = std::ranges::find(catalogue.lessons, now.lesson, &course::Lesson::id);
  if (lesson == catalogue.lessons.end()) return std::nullopt;
  if (now.slide + 1 < slide_count(*lesson)) return Place{now.lesson, now.slide + 1};
  return lesson + 1 != catalogue.lessons.end() ? std::optional(Place{lesson[1].id}) : std::nullopt;
}

}  // namespace

/// Out of range at either end.
std::size_t Route::entry_beside(const Place& now, Direction direction) const {
  const auto found = entries_[reached_] == now ? entries_.begin() + std::ptrdiff_t(reached_)
                                               : std::ranges::find(entries_, now);
  if (found == entries_.end()) return direction == Direction::back ? reached_ : reached_ + 1;
  return found - entries_.begin() + static_cast<std::ptrdiff_t>(direction);
}

std::optional<Place> Route::beside(const course::Catalogue& catalogue, const Place& now,
                                   Direction direction) const {
  if (!has_playlist()) return beside_in_course(catalogue, now, direction);
  const std::size_t entry = entry_beside(now, direction);
  return entry < entries_.size() ? std::optional(entries_[entry]) : std::nullopt;
}

std::optional<Place> Route::go(const course::Catalogue& catalogue, const Place& now,
                               Direction direction) {
  std::optional<Place> place = beside(catalogue, now, direction);
  if (place && has_playlist()) reached_ = entry_beside(now, direction);
  return place;
}

bool Route::includes(const Place& place) const {
  return !has_playlist() || std::ranges::count(entries_, place) != 0;
}

}  // namespace smemlab::presentation
