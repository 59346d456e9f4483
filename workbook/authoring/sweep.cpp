#include "authoring/sweep.h"

#include <algorithm>
#include <iterator>

namespace smemlab::authoring {

std::vector<course::Values> sweep(const course::Lesson& lesson, const course::Stage& stage) {
  constexpr std::size_t most_values = 8;
  constexpr std::size_t most_corners = 16;
  std::vector<course::Values> points = {lesson.opening.values};
  std::vector<course::Values> corners = points;
  const auto add = [&](const course::Values& point) {
    if (std::ranges::count(points, point) == 0) points.push_back(point);
  };
  for (const course::Parameter& parameter : lesson.parameters) {
    if (stage.pinned.contains(parameter.name)) continue;
    for (const std::int64_t value : parameter.spread(most_values)) {
      course::Values point = lesson.opening.values;
      point[parameter.name] = value;
      add(point);
    }
    // Each corner so far comes once with this parameter at either end, while there is room.
    if (corners.size() < most_corners) {
      std::ranges::copy(std::vector(corners), back_inserter(corners));
    }
    for (std::size_t i = 0; i < corners.size(); ++i) {
      corners[i][parameter.name] = i < corners.size() / 2 ? parameter.min : parameter.max;
    }
  }
  std::ranges::for_each(corners, add);
  return points;
}

}  // namespace smemlab::authoring
