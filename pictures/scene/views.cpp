#include "scene/views.h"

#include <fmt/ranges.h>

#include <array>

#include "support/error.h"

namespace smemlab::scene {

#define VIEW(name, ...) std::unique_ptr<View> make_##name##_view();
#include "scene/views.def"
#undef VIEW

namespace {

constexpr std::array registered_views{
#define VIEW(name, title, summary, ...) \
  ViewInfo{#name, title, summary, make_##name##_view, {__VA_ARGS__}},
#include "scene/views.def"  // NOLINT(readability-duplicate-include)
#undef VIEW
};

}  // namespace

std::span<const ViewInfo> view_list() { return registered_views; }

std::span<const std::string_view> view_names() {
  static constexpr auto names = [] {
    std::array<std::string_view, registered_views.size()> all;
    std::ranges::transform(registered_views, all.begin(), &ViewInfo::name);
    return all;
  }();
  return names;
}

std::vector<const ViewInfo*> picture_views() {
  std::vector<const ViewInfo*> views;
  for (const ViewInfo& view : registered_views) {
    if (view.traits.picture_tab != 0) views.push_back(&view);
  }
  std::ranges::sort(views, {}, [](const ViewInfo* view) { return view->traits.picture_tab; });
  return views;
}

const ViewInfo& view_named(std::string_view name) {
  const auto found = std::ranges::find(view_names(), name);
  if (found != view_names().end()) return registered_views[found - view_names().begin()];
  throw Error(
      fmt::format("there is no view named {}; choose {}", name, fmt::join(view_names(), ", ")));
}

Scene lay_out(View& view, replay::Player& player, const Theme& theme, const Medium& medium,
              Point size, std::optional<std::size_t> only_side) {
  const Box box{{}, {std::max(std::floor(size.x), 1.0F), std::max(std::floor(size.y), 1.0F)}};
  Canvas canvas(theme, medium, box.max);
  canvas.only_side = only_side;
  if (player.size() == 0) {
    canvas.remark(box, "Nothing has run yet.");
  } else if (!sides_shown(canvas, player).empty()) {
    view.lay_out(canvas, player, box);
  }
  return std::move(canvas).finish();
}

}  // namespace smemlab::scene
