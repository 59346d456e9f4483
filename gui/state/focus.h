#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "scene/views.h"

namespace smemlab::gui {

/// The row of the window that gets extra room.
enum class Emphasis : std::uint8_t { memory, source, details };

enum class ScreenKind : std::uint8_t { home, lesson, program, explore };

/// The tabs below the timeline are these, and by their names the views that have no `picture_tab`.
inline constexpr std::string_view findings_tab = "findings";
inline constexpr std::string_view commands_tab = "commands";

/// What the window draws attention to.
struct Focus {
  std::optional<std::string> launches;  ///< what the launch form holds, once it has been typed in
  struct Line {
    std::size_t column = 0;
    std::string file;
    std::uint32_t number = 0;
  };

  std::optional<Line> line;  ///< until that column's source has scrolled to it
  ScreenKind screen = ScreenKind::explore;
  std::size_t finding = 0;    ///< of the first column, whose lines a program's screen shows
  std::string view = "flow";  ///< the last one asked for, which a lesson's screen shows
  std::string picture = view;
  std::string tab{findings_tab};
  bool code_enlarged = false;  ///< it has the room of a lesson's pictures
  Emphasis emphasis = Emphasis::memory;

  /// A picture is always there, so asking for one leaves the findings below it.
  void show_view(std::string_view name) {
    const bool is_view = name != findings_tab && name != commands_tab;
    const bool is_picture = is_view && scene::view_named(name).traits.picture_tab != 0;
    const bool has_tab = !is_picture && name != findings_tab;
    if (is_view) view = name;
    if (is_picture) picture = name;
    tab = has_tab ? name : findings_tab;
    emphasis = has_tab ? Emphasis::details : Emphasis::memory;
  }

  /// For a new slide.
  void start_with(std::string_view name) {
    picture = Focus().picture;
    code_enlarged = false;
    show_view(name);
  }
};

}  // namespace smemlab::gui
