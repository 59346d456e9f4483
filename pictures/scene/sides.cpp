#include "scene/sides.h"

#include "scene/wording.h"

namespace smemlab::scene {

std::vector<std::size_t> sides_shown(const Canvas& canvas, const replay::Player& player) {
  std::vector<std::size_t> sides;
  for (std::size_t side = 0; side < player.shown(); ++side) {
    if (canvas.only_side.value_or(side) == side) sides.push_back(side);
  }
  return sides;
}

void side_by_side(Canvas& canvas, const replay::Player& player, Box box, const SideLayout& add) {
  const std::vector<std::size_t> sides = sides_shown(canvas, player);
  const float gap = std::round(canvas.px(14));
  const float width =
      sides.size() == 1 ? box.width() : std::max(std::floor((box.width() - gap) / 2), 1.0F);
  for (const std::size_t side : sides) {
    if (side != sides.front()) {
      const float x = std::floor(box.take_left(gap).centre().x);
      canvas.fill({x, box.min.y}, {x + 1, box.max.y}, canvas.colours().border);
    }
    const Box column = box.take_left(width);
    canvas.clipped(column, [&] { add(side, column); });
  }
}

void blocks_side_by_side(Canvas& canvas, const replay::Player& player, Box box,
                         const SideLayout& add) {
  side_by_side(canvas, player, box, [&](std::size_t side, Box column) {
    if (player.side(side).block() != nullptr) return add(side, column);
    canvas.remark(column, no_block_text(player.side(side).trace()));
  });
}

std::string side_name(const replay::Player& player, std::size_t side) {
  const std::string& stage = player.side(side).trace().label;
  if (!stage.empty() || player.size() == 1) return stage;
  return side == 0 ? "left" : "right";
}

void add_side_name(Canvas& canvas, const replay::Player& player, std::size_t side, Box& line) {
  if (canvas.only_side) return;
  const FontScope font(canvas, Font::bold);
  canvas.label(line, canvas.elide(side_name(player, side), line.width() / 3),
               canvas.colours().text);
}

std::string scope_of_counts(const replay::Side& side) {
  if (side.launch_totals() == nullptr) return "The whole run";
  return fmt::format("Launch {}: {}", side.launch()->index + 1,
                     side.program().kernels[side.launch()->kernel].name);
}

std::string name_on_side(std::string_view view, std::size_t side) {
  return fmt::format("{}/{}", view, side == 0 ? "left" : "right");
}

}  // namespace smemlab::scene
