#include "scene/views/memory/memory_view.h"

#include "scene/controls.h"

namespace smemlab::scene {

void MemoryView::lay_out(Canvas& canvas, replay::Player& player, Box box) {
  blocks_side_by_side(canvas, player, box, [&](std::size_t side, Box column) {
    if (!canvas.only_side && !side_name(player, side).empty()) {
      Box line = column.take_top(std::round(canvas.px(control_height)));
      add_side_name(canvas, player, side, line);
    }
    panes_[side].lay_out(canvas, player, side, options, column);
  });
}

std::unique_ptr<View> make_memory_view() { return std::make_unique<MemoryView>(); }

}  // namespace smemlab::scene
