#include "model/launch.h"

#include <algorithm>

namespace smemlab::model {

const Placement* Launch::placement(Id array) const {
  const auto found = std::ranges::find(placements, array, &Placement::array);
  return found == placements.end() ? nullptr : &*found;
}

}  // namespace smemlab::model
