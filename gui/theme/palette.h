#pragma once

#include <imgui.h>

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace smemlab::gui {

enum class ThemeKind : std::uint8_t { light, dark, high_contrast };
inline constexpr std::array<std::string_view, 3> theme_names = {"light", "dark", "high-contrast"};
std::optional<ThemeKind> theme_kind(std::string_view name);

/// Colours by meaning. Opposites are blue and orange, never green and red, and differ in lightness.
struct Palette {
  ImU32 window, panel, control, border;  ///< from the back to the front
  ImU32 text, muted, accent;
  ImU32 good, error, warning, advice;  ///< readable as text on `panel`
  ImU32 read, write, barrier;
  ImU32 highlight;               ///< of the cells that a lesson points at
  ImU32 cell, unwritten, hatch;  ///< a plain cell; a never-written one and its stripes
  ImU32 scale_low, scale_high;   ///< the ends of the scale for quantities
  ImU32 keyword, type, number, string, comment, preprocessor, builtin;
  ImU32 added, removed, current_line, marked_line, selection;  ///< translucent, behind text
  std::array<ImU32, 8> categories;
};

const Palette& palette(ThemeKind kind);

ImU32 mix(ImU32 from, ImU32 to, float fraction);
ImU32 with_alpha(ImU32 colour, float alpha);

/// The contrast ratio of two opaque colours, from 1 to 21, as WCAG 2 defines it.
float contrast(ImU32 one, ImU32 other);

/// Black or white, whichever reads better on `background`.
ImU32 ink_on(ImU32 background);

}  // namespace smemlab::gui
