#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <ranges>

#include "gui/platform/landmarks.h"
#include "gui/theme/widgets.h"
#include "gui/views/box.h"
#include "gui/views/panes.h"
#include "gui/views/timeline.h"
#include "gui/views/wording.h"
#include "replay/block_index.h"

namespace smemlab::gui {
namespace {

using trace::Position;

struct Track {
  Box box;
  Position end = 0;

  [[nodiscard]] float x(Position position) const {
    const double part = end == 0 ? 0 : static_cast<double>(position) / static_cast<double>(end);
    return std::round(std::lerp(box.min.x, box.max.x, static_cast<float>(part)));
  }
  [[nodiscard]] Position position(float at) const {
    const double part = std::clamp((at - box.min.x) / box.width(), 0.0F, 1.0F);
    return static_cast<Position>(std::llround(part * static_cast<double>(end)));
  }

  /// Calls `draw` for a position, then skips those within `apart` pixels, which it stands for.
  template <typename Draw>
  void for_each_mark(std::span<const Position> positions, float apart, Draw&& draw) const {
    for (auto next = positions.begin(); next != positions.end();) {
      draw(*next);
      next = std::upper_bound(next + 1, positions.end(), position(x(*next) + apart - 1));
    }
  }
};

/// The position of a finding's witness in the side's block, if it has one there.
std::optional<Position> witness_position(const replay::Side& side, const trace::Finding& finding) {
  if (finding.witnesses.empty()) return std::nullopt;
  const trace::Moment& moment = finding.witnesses.back().moment;
  if (moment.launch != side.block()->launch || moment.block != side.block()->index)
    return std::nullopt;
  return std::min(moment.position, side.block()->activity.end());
}

Fills marks_of(const Theme& theme, const replay::Side& side, const Track& track) {
  const Box& box = track.box;
  Fills marks;
  for (std::size_t number = replay::finding_kinds; number-- > 0;) {
    const auto kind = static_cast<trace::FindingKind>(number);
    track.for_each_mark(side.index().faults(kind), 2, [&](Position position) {
      const float right = std::max(track.x(position), box.min.x + 3);
      marks.add({{std::min(track.x(position - 1), right - 3), box.centre().y},
                 {right, box.max.y - theme.px(2)}},
                theme.colour(trace::severity(kind)));
    });
  }
  track.for_each_mark(side.index().barriers(), theme.px(4), [&](Position position) {
    marks.add({{track.x(position) - theme.px(1), box.min.y + theme.px(1)},
               {track.x(position) + theme.px(1), box.max.y - theme.px(1)}},
              theme.colours().barrier);
  });
  return marks;
}

/// Returns the finding whose icon is under the mouse, or null.
const trace::Finding* draw_witnesses(const Theme& theme, const replay::Side& side,
                                     const Track& track) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const trace::Finding* hovered = nullptr;
  for (const trace::Finding& finding : std::views::reverse(side.trace().findings)) {
    const auto position = witness_position(side, finding);
    if (!position) continue;
    const ImVec2 centre{track.x(*position), track.box.centre().y};
    const trace::Severity severity = trace::severity(finding.kind);
    list.AddCircleFilled(centre, theme.px(7), theme.colours().panel);
    draw_icon(list, icon_of(severity), centre, theme.px(11), theme.colour(severity));
    if (std::abs(ImGui::GetMousePos().x - centre.x) <= theme.px(6)) hovered = &finding;
  }
  return hovered;
}

/// The side's name, and its block where that is not the leader's.
std::string track_name(const replay::Player& player, std::size_t index) {
  const replay::Side& side = player.side(index);
  const trace::Moment lead = player.side(player.leader()).moment();
  std::string name = side_name(player, index);
  if (side.block() == nullptr) return name;
  if (side.block()->launch != lead.launch || side.block()->index != lead.block) {
    name += ", " + block_text(side.trace(), side.moment());
  }
  if (side.block()->truncated) name += name.empty() ? "first part" : ", first part";
  return name;
}

std::vector<LegendEntry> track_legend(const Theme& theme, const replay::Player& player) {
  std::vector<LegendEntry> entries = {{LegendEntry::Mark::bar, theme.colours().barrier, "barrier"}};
  for (const auto severity :
       {trace::Severity::error, trace::Severity::warning, trace::Severity::advice}) {
    bool present = false;
    for (std::size_t side = 0; side < player.shown(); ++side) {
      present = present || player.side(side).trace().has(severity);
    }
    if (present)
      entries.push_back(
          {LegendEntry::Mark::fill, theme.colour(severity), std::string(trace::name(severity))});
  }
  return entries;
}

}  // namespace

void Tracks::draw_track(const Theme& theme, replay::Player& player, std::size_t index, Box box) {
  const replay::Side& side = player.side(index);
  const Palette& colours = theme.colours();
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const Track track{box, side.block()->activity.end()};
  const float reach = theme.px(6);
  ImGui::SetCursorScreenPos({box.min.x - reach, box.min.y});
  ImGui::InvisibleButton(index == 0 ? "left" : "right", {box.width() + (2 * reach), box.height()});
  mark(index == 0 ? "timeline/left" : "timeline/right");

  const float now = track.x(side.point().position);
  const float inset = theme.px(2);
  list.AddRectFilled({box.min.x, box.min.y + inset}, {box.max.x, box.max.y - inset},
                     colours.control, inset);
  list.AddRectFilled({box.min.x, box.min.y + inset}, {now, box.max.y - inset},
                     mix(colours.control, colours.accent, 0.3F), inset);
  Marks& marks = marks_[index];
  if (changed(marks.key, {BlockKey(side), box, theme.kind()}))
    marks.fills = marks_of(theme, side, track);
  marks.fills.paint({});
  const trace::Finding* finding = draw_witnesses(theme, side, track);
  list.AddRectFilled({now - theme.px(1), box.min.y}, {now + theme.px(1), box.max.y},
                     colours.accent);
  list.AddTriangleFilled({now - reach, box.min.y}, {now + reach, box.min.y},
                         {now, box.min.y + reach}, colours.accent);

  const Position pointed = track.position(ImGui::GetMousePos().x);
  if (ImGui::IsItemActivated() && finding != nullptr) {
    player.seek(index, *finding);
  } else if (ImGui::IsItemActivated() ||
             (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 2))) {
    player.seek(index, side.moment_at(pointed));
  } else if (ImGui::IsItemHovered()) {
    show_tooltip(finding != nullptr
                     ? fmt::format("{}: {}", trace::name(finding->kind), finding->message)
                     : block_text(side.trace(), side.moment()) + ": " +
                           event_text(side, pointed, ~trace::LaneMask{0}));
  }
}

void Tracks::draw(const Theme& theme, replay::Player& player) {
  const Palette& colours = theme.colours();
  const FontScope font(theme.fonts().bold, small_size);
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float width = ImGui::GetContentRegionAvail().x;
  const float height = theme.px(track_height);
  const std::vector<LegendEntry> entries = track_legend(theme, player);
  const float legend_width = theme.px(entries.size() > 2 ? 134 : 68);
  float names = 0;
  for (std::size_t index = 0; index < player.shown(); ++index) {
    names = std::max(names, std::min(text_width(track_name(player, index)), width / 4));
  }
  for (std::size_t index = 0; index < player.shown(); ++index) {
    const float top =
        corner.y + (height * (player.shown() == 1 ? 0.5F : static_cast<float>(index)));
    const Box box{{corner.x + names + theme.px(10), top},
                  {corner.x + std::max(width - legend_width - theme.px(12), names + theme.px(40)),
                   top + height}};
    draw_text({corner.x, box.centre().y}, {0, 0.5F}, elide(track_name(player, index), names),
              index == player.leader() ? colours.text : colours.muted);
    if (player.side(index).block() != nullptr) draw_track(theme, player, index, box);
  }
  ImGui::SetCursorScreenPos({corner.x + width - legend_width, corner.y});
  legend(theme, entries);
}

}  // namespace smemlab::gui
