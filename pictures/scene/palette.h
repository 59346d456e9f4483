#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace smemlab::scene {

/// From the lowest byte up: red, green, blue and opacity.
using Colour = std::uint32_t;

constexpr unsigned alpha_of(Colour colour) { return colour >> 24; }

enum class ThemeKind : std::uint8_t { light, dark, high_contrast };
inline constexpr std::array<std::string_view, 3> theme_names = {"light", "dark", "high-contrast"};
std::optional<ThemeKind> theme_kind(std::string_view name);

/// The same, but throws an `Error` that lists the names.
ThemeKind theme_named(std::string_view name);

/// Colours by meaning. Opposites are blue and orange, never green and red, and differ in lightness.
struct Palette {
  Colour window, panel, control, border;  ///< from the back to the front
  Colour text, muted, accent;
  Colour good, error, warning, advice;  ///< readable as text on `panel`
  Colour read, write, barrier;
  Colour highlight;               ///< of the cells that a lesson points at
  Colour cell, unwritten, hatch;  ///< a plain cell; a never-written one and its stripes
  Colour scale_low, scale_high;   ///< the ends of the scale for quantities
  Colour keyword, type, number, string, comment, preprocessor, builtin;
  Colour added, removed, current_line, marked_line, selection;  ///< translucent, behind text
  std::array<Colour, 8> categories;
};

const Palette& palette(ThemeKind kind);

Colour mix(Colour from, Colour to, float fraction);
Colour with_alpha(Colour colour, float alpha);

/// The contrast ratio of two opaque colours, from 1 to 21, as WCAG 2 defines it.
float contrast(Colour one, Colour other);

/// Black or white, whichever reads better on `background`.
Colour ink_on(Colour background);

}  // namespace smemlab::scene
