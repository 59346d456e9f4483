#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace smemlab::gui {

/// The row of the window that gets extra room.
enum class Emphasis : std::uint8_t { memory, source, details };

enum class ScreenKind : std::uint8_t { home, lesson, explore };

/// The views that stand beside the source under Explore.
inline constexpr std::array<std::string_view, 4> picture_views{"flow", "rounds", "memory",
                                                               "traffic"};

inline bool is_picture(std::string_view view) {
  return std::ranges::count(picture_views, view) != 0;
}

/// The tabs below the timeline are the other views by their names, and these.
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
  std::string view{picture_views[0]};  ///< the last one asked for, which a lesson's screen shows
  std::string picture{picture_views[0]};
  std::string tab{findings_tab};
  bool code_enlarged = false;  ///< it has the room of a lesson's pictures
  Emphasis emphasis = Emphasis::memory;

  /// A picture is always there, so asking for one leaves the findings below it.
  void show_view(std::string_view name) {
    const bool has_tab = !is_picture(name) && name != findings_tab;
    if (name != findings_tab) view = name;
    if (is_picture(name)) picture = name;
    tab = has_tab ? name : findings_tab;
    emphasis = has_tab ? Emphasis::details : Emphasis::memory;
  }
};

}  // namespace smemlab::gui
