#pragma once

#include <string_view>

#include "model/finding.h"
#include "scene/scene.h"

namespace smemlab::scene {

// The heights of a line of text, at scale 1.
inline constexpr float text_size = 15;
inline constexpr float code_size = 15;
inline constexpr float small_size = 13;
inline constexpr float heading_size = 19;

/// Colours by meaning, and a scale.
class Theme {
 public:
  explicit Theme(ThemeKind kind = ThemeKind::light, float scale = 1) : kind_(kind), scale_(scale) {}

  [[nodiscard]] ThemeKind kind() const { return kind_; }
  [[nodiscard]] float scale() const { return scale_; }
  [[nodiscard]] const Palette& colours() const { return palette(kind_); }

  /// A length at scale 1, in pixels.
  [[nodiscard]] float px(float length) const { return length * scale_; }

  [[nodiscard]] Colour colour(model::Severity severity) const {
    if (severity == model::Severity::error) return colours().error;
    return severity == model::Severity::warning ? colours().warning : colours().advice;
  }

  /// The colour of a quantity from 0 to 1.
  [[nodiscard]] Colour ramp(float fraction) const {
    return mix(colours().scale_low, colours().scale_high, fraction);
  }

  /// A fill that tells neighbouring indices apart.
  [[nodiscard]] Colour category(std::uint64_t index) const {
    return colours().categories[index % colours().categories.size()];
  }

 private:
  ThemeKind kind_;
  float scale_;
};

/// What a layout must know of the painter that will draw it.
struct Medium {
  /// Of a line of text that is `size` pixels high.
  float (*text_width)(std::string_view text, Font font, float size) = nullptr;

  /// Not zero if text stands on a grid of characters of this size, whatever its font.
  Point character;

  /// Somebody can point and click, so controls are worth their room.
  bool interactive = false;
};

}  // namespace smemlab::scene
