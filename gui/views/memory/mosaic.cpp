#include "gui/views/memory/mosaic.h"

#include <array>
#include <span>

namespace smemlab::gui {

void Mosaic::paint(ImVec2 origin) const {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  static constexpr std::array<unsigned, 6> corners = {0, 1, 2, 0, 2, 3};
  const ImVec2 white = ImGui::GetFontTexUvWhitePixel();
  const std::span xs(xs_);
  const std::size_t columns = xs_.size() - 1;
  for (std::size_t row = 0; row + 1 < ys_.size(); ++row) {
    const auto line = std::span(colours_).subspan(row * columns, columns);
    const float top = origin.y + ys_[row];
    const float bottom = origin.y + ys_[row + 1];
    auto spare = static_cast<int>(columns);
    list.PrimReserve(6 * spare, 4 * spare);
    // `PrimRect` does the same, in twice the time.
    ImDrawVert* vertex = list._VtxWritePtr;
    ImDrawIdx* index = list._IdxWritePtr;
    unsigned first = list._VtxCurrentIdx;
    for (std::size_t column = 0; column < columns;) {
      const ImU32 colour = line[column];
      const float left = origin.x + xs[column];
      ++column;
      while (column < columns && line[column] == colour) ++column;
      if (colour == 0) continue;
      const float right = origin.x + xs[column];
      *vertex++ = {{left, top}, white, colour};
      *vertex++ = {{right, top}, white, colour};
      *vertex++ = {{right, bottom}, white, colour};
      *vertex++ = {{left, bottom}, white, colour};
#pragma GCC unroll 6
      for (const unsigned corner : corners) *index++ = static_cast<ImDrawIdx>(first + corner);
      first += 4;
      --spare;
    }
    list._VtxWritePtr = vertex;
    list._IdxWritePtr = index;
    list._VtxCurrentIdx = first;
    list.PrimUnreserve(6 * spare, 4 * spare);
  }
}

}  // namespace smemlab::gui
