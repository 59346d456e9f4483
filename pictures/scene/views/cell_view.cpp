#include <algorithm>
#include <array>

#include "replay/counterpart.h"
#include "scene/canvas.h"
#include "scene/views/cell_history.h"

namespace smemlab::scene {
namespace {

using model::Position;
using replay::ByteRange;
using replay::Side;

/// The first cell of the step, preferring one with a fault; at the end, of the last access.
std::optional<ByteRange> cell_of_step(const Side& side) {
  constexpr Position furthest = 256;
  const model::Activity& activity = side.block()->activity;
  const Position now = side.point().position;
  for (Position index = now; index-- > now - std::min(now, furthest);) {
    const model::Event& event = activity.events[index];
    if (!event.is_shared_access()) continue;
    model::LaneMask lanes = index + 1 == now ? side.lanes() : event.lanes;
    const model::LaneMask faulty = replay::gravest_lanes(*side.block(), index) & lanes;
    if (faulty != 0) lanes = faulty;
    std::optional<ByteRange> cell;
    activity.for_each_access(event, [&](const model::Access& access) {
      if (!cell && replay::has_thread(lanes, access.thread)) cell = {access.address.offset(), 1};
    });
    return cell;
  }
  return std::nullopt;
}

/// The selected cell; else the first that a lesson points at; else one of the current step.
std::optional<ByteRange> cell_to_show(const replay::Player& player, std::size_t side) {
  using Choice = std::optional<ByteRange> (*)(const Side&);
  constexpr std::array<Choice, 3> choices = {
      [](const Side& each) { return each.selected; },
      [](const Side& each) {
        return each.highlighted.empty() ? std::nullopt : std::optional(each.highlighted.front());
      },
      cell_of_step};
  const Side& shown = player.side(side);
  for (const Choice choose : choices) {
    for (std::size_t turn = 0; turn < player.size(); ++turn) {
      const Side& source = player.side((player.leader() + turn) % player.size());
      const auto cell = source.block() == nullptr ? std::nullopt : choose(source);
      if (!cell) continue;
      if (&source != &shown && !shown.selected) return replay::counterpart(source, shown, *cell);
      return shown.layout().cell_at((&source == &shown ? cell : shown.selected)->offset).range;
    }
  }
  return std::nullopt;
}

class CellView : public View {
 public:
  void lay_out(Canvas& canvas, replay::Player& player, Box box) override {
    blocks_side_by_side(canvas, player, box, [&](std::size_t side, Box column) {
      if (const auto cell = cell_to_show(player, side)) {
        return histories_[side].lay_out(canvas, player, side, *cell, column);
      }
      canvas.remark(column, canvas.medium().interactive
                                ? "Click a cell on this side to see who wrote and read it."
                                : "No cell of this side is in view here.");
    });
  }

 private:
  std::array<CellHistory, replay::Player::max_sides> histories_;
};

}  // namespace

std::unique_ptr<View> make_cell_view() { return std::make_unique<CellView>(); }

}  // namespace smemlab::scene
