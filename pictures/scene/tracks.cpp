#include "scene/tracks.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <ranges>

#include "replay/block_index.h"
#include "scene/canvas.h"
#include "scene/sides.h"
#include "scene/wording.h"

namespace smemlab::scene {
namespace {

using model::Position;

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
std::optional<Position> witness_position(const replay::Side& side, const model::Finding& finding) {
  if (finding.witnesses.empty()) return std::nullopt;
  const model::Moment& moment = finding.witnesses.back().moment;
  if (moment.launch != side.block()->launch || moment.block != side.block()->index)
    return std::nullopt;
  return std::min(moment.position, side.block()->activity.end());
}

Fills marks_of(Canvas& canvas, const replay::Side& side, const Track& track) {
  const Box& box = track.box;
  Fills marks;
  const std::vector<model::FindingKind> kinds = replay::kinds_in(side.index().fault_kinds());
  for (const model::FindingKind kind : std::views::reverse(kinds)) {
    track.for_each_mark(side.index().faults(kind), 2, [&](Position position) {
      const float right = std::max(track.x(position), box.min.x + 3);
      marks.add({{std::min(track.x(position - 1), right - 3), box.centre().y},
                 {right, box.max.y - canvas.px(2)}},
                canvas.colour(model::severity(kind)));
    });
  }
  track.for_each_mark(side.index().barriers(), canvas.px(4), [&](Position position) {
    marks.add({{track.x(position) - canvas.px(1), box.min.y + canvas.px(1)},
               {track.x(position) + canvas.px(1), box.max.y - canvas.px(1)}},
              canvas.colours().barrier);
  });
  return marks;
}

void add_witnesses(Canvas& canvas, replay::Player& player, std::size_t index, const Track& track) {
  const replay::Side& side = player.side(index);
  for (const model::Finding& finding : std::views::reverse(side.trace().findings)) {
    const auto position = witness_position(side, finding);
    if (!position) continue;
    const Point centre{track.x(*position), track.box.centre().y};
    const model::Severity severity = model::severity(finding.kind);
    canvas.disc(centre, canvas.px(7), canvas.colours().panel);
    canvas.icon(icon_of(severity), centre, canvas.px(11), canvas.colour(severity));
    canvas.target(
        {.box = Box{centre, centre}.inset(-canvas.px(7)),
         .tip = [&finding](
                    Point) { return fmt::format("{}: {}", name(finding.kind), finding.message); },
         .click = [&player, index, &finding](Point) { player.seek(index, finding); }});
  }
}

/// The side's name, and its block where that is not the leader's.
std::string track_name(const replay::Player& player, std::size_t index) {
  const replay::Side& side = player.side(index);
  const model::Moment lead = player.side(player.leader()).moment();
  std::string name = side_name(player, index);
  if (side.block() == nullptr) return name;
  if (side.block()->launch != lead.launch || side.block()->index != lead.block) {
    name += ", " + block_text(side.trace(), side.moment());
  }
  if (side.block()->truncated) name += name.empty() ? "first part" : ", first part";
  return name;
}

std::vector<LegendEntry> track_legend(Canvas& canvas, const replay::Player& player) {
  std::vector<LegendEntry> entries = {
      {LegendEntry::Mark::bar, canvas.colours().barrier, "barrier"}};
  for (const auto severity :
       {model::Severity::error, model::Severity::warning, model::Severity::advice}) {
    bool present = false;
    for (std::size_t side = 0; side < player.shown(); ++side) {
      present = present || player.side(side).trace().has(severity);
    }
    if (present)
      entries.push_back(
          {LegendEntry::Mark::fill, canvas.colour(severity), std::string(model::name(severity))});
  }
  return entries;
}

}  // namespace

void Tracks::add_track(Canvas& canvas, replay::Player& player, std::size_t index, Box box) {
  const replay::Side& side = player.side(index);
  const Palette& colours = canvas.colours();
  const Track track{box, side.block()->activity.end()};
  const float reach = canvas.px(6);
  const auto go = [&player, index, track](Point at) {
    player.seek(index, player.side(index).moment_at(track.position(at.x)));
  };
  canvas.target({.box = {{box.min.x - reach, box.min.y}, {box.max.x + reach, box.max.y}},
                 .name = name_on_side("timeline", index),
                 .tip =
                     [&side, track](Point at) {
                       return block_text(side.trace(), side.moment()) + ": " +
                              event_text(side, track.position(at.x), all_lanes);
                     },
                 .click = go,
                 .drag = [go](Point at, Point) { go(at); }});

  const float now = track.x(side.point().position);
  const float inset = canvas.px(2);
  canvas.fill({box.min.x, box.min.y + inset}, {box.max.x, box.max.y - inset}, colours.control,
              inset);
  canvas.fill({box.min.x, box.min.y + inset}, {now, box.max.y - inset},
              mix(colours.control, colours.accent, 0.3F), inset);
  Marks& marks = marks_[index];
  if (changed(marks.key, {BlockKey(side), box, canvas.kind()}))
    marks.shapes = canvas.collect([&] { canvas.add(marks_of(canvas, side, track)); });
  canvas.place(marks.shapes);
  add_witnesses(canvas, player, index, track);
  canvas.fill({now - canvas.px(1), box.min.y}, {now + canvas.px(1), box.max.y}, colours.accent);
  canvas.triangle({now - reach, box.min.y}, {now + reach, box.min.y}, {now, box.min.y + reach},
                  colours.accent);
}

void Tracks::lay_out(Canvas& canvas, replay::Player& player, Box box) {
  const Palette& colours = canvas.colours();
  const FontScope font(canvas, Font::bold, small_size);
  const Point corner = box.min;
  const float width = box.width();
  const float height = canvas.px(track_height);
  const std::vector<LegendEntry> entries = track_legend(canvas, player);
  const float legend_width = canvas.px(entries.size() > 2 ? 134 : 68);
  float names = 0;
  for (std::size_t index = 0; index < player.shown(); ++index) {
    names = std::max(names, std::min(canvas.text_width(track_name(player, index)), width / 4));
  }
  for (std::size_t index = 0; index < player.shown(); ++index) {
    const float top =
        corner.y + (height * (player.shown() == 1 ? 0.5F : static_cast<float>(index)));
    const Box track{
        {corner.x + names + canvas.px(10), top},
        {corner.x + std::max(width - legend_width - canvas.px(12), names + canvas.px(40)),
         top + height}};
    canvas.text({corner.x, track.centre().y}, {0, 0.5F},
                canvas.elide(track_name(player, index), names),
                index == player.leader() ? colours.text : colours.muted);
    if (player.side(index).block() != nullptr) add_track(canvas, player, index, track);
  }
  Box beside = box.take_right(legend_width);
  add_legend(canvas, entries, beside);
}

}  // namespace smemlab::scene
