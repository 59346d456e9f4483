#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <limits>

#include "gui/platform/landmarks.h"
#include "gui/theme/widgets.h"
#include "gui/timeline/timeline.h"
#include "gui/views/box.h"
#include "model/values.h"
#include "replay/block_index.h"
#include "scene/wording.h"
#include "support/text.h"

namespace smemlab::gui {
namespace {

using replay::Direction;
using replay::Follow;
using scene::follow_text;

void draw_buttons(const Theme& theme, replay::Player& player) {
  const auto button = [&](Icon icon, const char* tip, std::string_view landmark) {
    const bool pressed = icon_button(icon, tip);
    mark(landmark);
    ImGui::SameLine(0, theme.px(2));
    return pressed;
  };
  const auto step = [&](Direction direction) {
    player.pause();
    player.step(player.stride, direction);
  };
  const auto play_icon = [&](Direction direction, Icon icon) {
    return player.playing() == direction ? Icon::pause : icon;
  };
  if (button(Icon::to_start, "To the block's start (Home)", "timeline/start"))
    player.seek_block_end(Direction::back);
  if (button(Icon::step_back, "Step back (Left)", "timeline/back")) step(Direction::back);
  if (button(play_icon(Direction::back, Icon::play_back), "Play backwards or pause (Shift+Space)",
             "timeline/play-back")) {
    toggle_play(player, Direction::back);
  }
  if (button(play_icon(Direction::forward, Icon::play), "Play or pause (Space)", "timeline/play")) {
    toggle_play(player, Direction::forward);
  }
  if (button(Icon::step_forward, "Step forward (Right)", "timeline/forward"))
    step(Direction::forward);
  if (button(Icon::to_end, "To the block's end (End)", "timeline/end"))
    player.seek_block_end(Direction::forward);
}

/// A combo whose rows are drawn by `row(index)`, which is called only for those in sight.
template <typename Row>
void chooser(const char* name, std::string_view preview, float width, std::string_view tip,
             std::size_t rows, Row&& row) {
  ImGui::SameLine();
  if (begin_combo(fmt::format("##{}", name).c_str(), preview, width)) {
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(rows));
    while (clipper.Step()) {
      for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index) {
        ImGui::PushID(index);
        row(static_cast<std::size_t>(index));
        ImGui::PopID();
      }
    }
    ImGui::EndCombo();
  }
  mark(fmt::format("timeline/{}", name));
  tooltip(tip);
}

void draw_pace(replay::Player& player, float unit) {
  const auto stride_text = [](replay::Stride stride) {
    return fmt::format("by {}", replay::stride_names[static_cast<std::size_t>(stride)]);
  };
  chooser("stride", stride_text(player.stride), 122 * unit,
          "How far a step goes. An access is one thread's part in a warp's instruction.",
          replay::stride_names.size(), [&](std::size_t row) {
            const auto stride = static_cast<replay::Stride>(row);
            if (selectable(stride_text(stride), stride == player.stride)) player.stride = stride;
          });
  constexpr std::array<double, 6> speeds = {1, 3, 8, 30, 120, 500};
  chooser("speed", fmt::format("{}/s", player.speed), 68 * unit, "Steps a second, while playing",
          speeds.size(), [&](std::size_t row) {
            if (selectable(fmt::format("{}/s", speeds[row]), speeds[row] == player.speed))
              player.speed = speeds[row];
          });
}

void draw_place(replay::Player& player, float unit) {
  const replay::Side& side = player.side(player.leader());
  const model::Trace& trace = side.trace();
  const model::Launch& launch = *side.launch();
  const auto blocks_of = [&](std::uint32_t index) {
    return std::ranges::equal_range(trace.blocks, index, {}, &model::Block::launch);
  };
  const auto go = [&](std::uint32_t in_launch, std::uint64_t index) {
    const model::Moment end{in_launch, index, std::numeric_limits<std::uint32_t>::max()};
    if (const model::Block* kept = trace.block(in_launch, index)) {
      player.seek(player.leader(), {in_launch, index, kept->activity.end()});
    } else {
      player.wanted = end;
    }
  };
  const std::uint64_t launches =
      std::max<std::uint64_t>(trace.coverage.launches, trace.launches.back().index + 1);
  chooser(
      "launch", fmt::format("launch {} of {}", launch.index + 1, with_commas(launches)), 122 * unit,
      model::launch_line(trace.program, launch), trace.launches.size(), [&](std::size_t row) {
        const model::Launch& each = trace.launches[row];
        if (selectable(
                fmt::format("{}: {}", each.index + 1, model::launch_line(trace.program, each)),
                &each == &launch)) {
          go(each.index, blocks_of(each.index).empty() ? 0 : blocks_of(each.index).front().index);
        }
      });
  const auto block_name = [&](std::uint64_t index) {
    return "block " + model::index_name(launch.grid, index);
  };
  constexpr std::uint64_t most_rows = 1 << 19;  // Beyond, a float can't tell their places apart.
  const std::uint64_t shown = side.block()->index;
  chooser("block", block_name(shown), 106 * unit,
          "This launch has " + counted(launch.grid.count(), "block"),
          std::min(launch.grid.count(), most_rows), [&](std::size_t row) {
            const model::Block* kept = trace.block(launch.index, row);
            const std::string note = kept == nullptr || kept->faults.empty()
                                         ? ""
                                         : fmt::format(": {}", model::name(kept->faults[0].kind));
            if (selectable(block_name(row) + note, row == shown)) go(launch.index, row);
          });
}

void draw_follow(replay::Player& player, float unit) {
  const replay::Side& side = player.side(player.leader());
  const std::vector<Follow> all = replay::follows_in(*side.launch());
  chooser("follow", follow_text(side, player.follow), 118 * unit,
          "Follow one warp or thread: steps stop only at what it does (F)", all.size(),
          [&](std::size_t row) {
            if (selectable(follow_text(side, all[row]), all[row] == player.follow))
              player.follow = all[row];
          });
}

}  // namespace

void toggle_play(replay::Player& player, Direction direction) {
  if (player.playing() == direction) return player.pause();
  const replay::Side& side = player.side(player.leader());
  const std::vector<model::Block>& blocks = side.trace().blocks;
  if (direction == Direction::forward) {
    const bool at_end = side.block() == &blocks.back() &&
                        side.point() == replay::Point{blocks.back().activity.end()};
    if (at_end) player.seek_block_end(Direction::back);
  } else if (side.block() == &blocks.front() && side.point().position == 0) {
    player.seek_block_end(Direction::forward);
  }
  player.play(direction);
}

void draw_transport(const Theme& theme, replay::Player& player) {
  constexpr float chooser_widths = 536;
  const float fixed = (7 * ImGui::GetFrameHeight()) + theme.px(48);
  const float unit = std::clamp((ImGui::GetContentRegionAvail().x - fixed) / chooser_widths,
                                theme.px(0.4F), theme.px(1));
  draw_buttons(theme, player);
  draw_pace(player, unit);
  draw_place(player, unit);
  draw_follow(player, unit);
  if (player.shown() > 1) {
    ImGui::SameLine();
    if (icon_button(player.linked() ? Icon::linked : Icon::unlinked,
                    player.linked() ? "The sides move together. Click to unlink them (L)"
                                    : "Each side moves alone. Click to link them (L)")) {
      player.link(!player.linked());
    }
    mark("timeline/link");
  }
  const replay::Side& side = player.side(player.leader());
  const std::size_t barriers = side.index().barriers().size();
  const std::size_t passed = side.index().barriers_before(side.point().position);
  const std::string where = barriers == 0 ? "no barriers"
                            : passed == 0 ? "before barrier 1"
                                          : fmt::format("after barrier {} of {}", passed, barriers);
  const FontScope font(theme.fonts().text, small_size);
  const float right = ImGui::GetWindowPos().x + ImGui::GetWindowWidth();
  const Box last{ImGui::GetItemRectMin(), ImGui::GetItemRectMax()};
  if (last.max.x + theme.px(10) + text_width(where) <= right) {
    draw_text({last.max.x + theme.px(10), last.centre().y}, {0, 0.5F}, where,
              theme.colours().muted);
  }
}

}  // namespace smemlab::gui
