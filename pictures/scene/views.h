#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "scene/sides.h"

namespace smemlab::scene {

struct ViewInfo {
  const char* name;     ///< in a lesson's step, and after `--view`
  const char* title;    ///< for its tab
  const char* summary;  ///< for the tab's tooltip
  std::unique_ptr<View> (*make)();
};

/// The first is `memory`.
std::span<const ViewInfo> view_list();
std::span<const std::string_view> view_names();

/// Throws an `Error` that lists the names if there is no such view.
const ViewInfo& view_named(std::string_view name);

/// Copes with a player that has no trace. See `Canvas::only_side`.
Scene lay_out(View& view, replay::Player& player, const Theme& theme, const Medium& medium,
              Point size, std::optional<std::size_t> only_side = std::nullopt);

}  // namespace smemlab::scene
