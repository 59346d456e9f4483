#include "gui/views/fills.h"

#include <algorithm>
#include <span>

namespace smemlab::gui {

void Fills::add(Box box, ImU32 colour) {
  if ((colour & IM_COL32_A_MASK) == 0) return;
  if (!fills_.empty() && fills_.back().colour == colour) {
    Box& last = fills_.back().box;
    if (last.max.x == box.min.x && last.min.y == box.min.y && last.max.y == box.max.y) {
      last.max.x = box.max.x;
      return;
    }
  }
  fills_.push_back({box, colour});
}

void Fills::paint(ImVec2 origin) const {
  constexpr std::size_t most_at_once = 4096;  // a reservation must fit in 16-bit indices
  ImDrawList& list = *ImGui::GetWindowDrawList();
  for (std::size_t first = 0; first < fills_.size(); first += most_at_once) {
    const std::size_t count = std::min(fills_.size() - first, most_at_once);
    list.PrimReserve(static_cast<int>(6 * count), static_cast<int>(4 * count));
    for (const Fill& fill : std::span(fills_).subspan(first, count)) {
      const Box box = fill.box.moved(origin);
      list.PrimRect(box.min, box.max, fill.colour);
    }
  }
}

}  // namespace smemlab::gui
