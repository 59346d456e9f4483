#include "gui/views/memory/mosaic.h"

#include <span>

namespace smemlab::gui {

void Mosaic::paint(ImVec2 origin) const {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const std::size_t columns = xs_.size() - 1;
  for (std::size_t row = 0; row + 1 < ys_.size(); ++row) {
    const auto line = std::span(colours_).subspan(row * columns, columns);
    ImVec2 min{0, origin.y + ys_[row]};
    ImVec2 max{0, origin.y + ys_[row + 1]};
    auto spare = static_cast<int>(columns);
    list.PrimReserve(6 * spare, 4 * spare);
    for (std::size_t column = 0; column < columns;) {
      const ImU32 colour = line[column];
      min.x = origin.x + xs_[column];
      while (++column < columns && line[column] == colour) {
      }
      max.x = origin.x + xs_[column];
      if (colour == 0) continue;
      list.PrimRect(min, max, colour);
      --spare;
    }
    list.PrimUnreserve(6 * spare, 4 * spare);
  }
}

}  // namespace smemlab::gui
