#include "gui/views/views.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "gui/views/memory/memory_view.h"
#include "gui/views/timeline.h"
#include "support/error.h"

namespace smemlab::gui {

struct Views::Parts {
  std::vector<std::unique_ptr<View>> views;  ///< in the order of `view_list`
  Tracks tracks;

  [[nodiscard]] MemoryView& memory() const { return static_cast<MemoryView&>(*views.front()); }
};

Views::Views() : parts_(std::make_unique<Parts>()) {
  for (const ViewInfo& info : view_list()) parts_->views.push_back(info.make());
}

Views::~Views() = default;

void Views::draw_memory(const Theme& theme, replay::Player& player, std::size_t side) {
  if (side < player.shown()) return parts_->memory().draw_side(theme, player, side);
  pane("memory", {}, [] {});
}

float Views::timeline_height(const Theme& theme) {
  return ImGui::GetFrameHeightWithSpacing() + (theme.px(track_height) * replay::Player::max_sides);
}

void Views::draw_timeline(const Theme& theme, replay::Player& player) {
  // The controls act on the leader, which must be in sight and have a block.
  const auto usable = [&](std::size_t side) {
    return side < player.shown() && player.side(side).block() != nullptr;
  };
  if (!usable(player.leader()) && usable(1 - player.leader())) player.lead(1 - player.leader());
  pane(
      "timeline", {0, timeline_height(theme)},
      [&] {
        if (!usable(player.leader())) return placeholder(theme, "Nothing to play.");
        draw_transport(theme, player);
        parts_->tracks.draw(theme, player);
      },
      ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
}

void Views::draw(std::string_view name, const Theme& theme, replay::Player& player) {
  const auto found = std::ranges::find(view_list(), name, &ViewInfo::name);
  if (found == view_list().end()) {
    throw Error(fmt::format("there is no view named \"{}\"; the views are {}", name,
                            fmt::join(replay::view_names, ", ")));
  }
  pane(found->title, {}, [&] {
    if (player.size() == 0) return placeholder(theme, "Nothing has run yet.");
    parts_->views[found - view_list().begin()]->draw(theme, player);
  });
}

void Views::set_plain(bool plain) { parts_->memory().options.plain = plain; }

std::optional<ImVec2> Views::cell_centre(std::size_t side, std::int64_t offset) const {
  const auto box = parts_->memory().pane_of(side).box_of(offset);
  return box ? std::optional(box->centre()) : std::nullopt;
}

}  // namespace smemlab::gui
