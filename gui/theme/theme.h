#pragma once

#include <imgui.h>

#include <cstdint>

#include "gui/theme/palette.h"
#include "trace/finding.h"

namespace smemlab::gui {

struct Fonts {
  ImFont* text = nullptr;
  ImFont* bold = nullptr;
  ImFont* italic = nullptr;
  ImFont* code = nullptr;
  ImFont* code_bold = nullptr;
};

/// Sizes for `ImGui::PushFont`, which applies the scale itself. A draw list needs `Theme::px`.
inline constexpr float text_size = 15;
inline constexpr float code_size = 15;
inline constexpr float small_size = 13;
inline constexpr float heading_size = 19;

class Theme {
 public:
  /// Adds the fonts to the current ImGui context, and applies the light theme at scale 1.
  Theme();

  /// Restyles the current ImGui context. Call it between frames.
  void apply(ThemeKind kind, float scale);

  [[nodiscard]] ThemeKind kind() const { return kind_; }
  [[nodiscard]] float scale() const { return scale_; }
  [[nodiscard]] const Palette& colours() const { return palette(kind_); }
  [[nodiscard]] const Fonts& fonts() const { return fonts_; }

  /// A length at scale 1, in pixels.
  [[nodiscard]] float px(float length) const { return length * scale_; }

  [[nodiscard]] ImU32 colour(trace::Severity severity) const;

  /// The colour of a quantity from 0 to 1.
  [[nodiscard]] ImU32 ramp(float fraction) const;

  /// A fill that tells neighbouring indices apart.
  [[nodiscard]] ImU32 category(std::uint64_t index) const;

 private:
  Fonts fonts_;
  ThemeKind kind_ = ThemeKind::light;
  float scale_ = 1;
};

}  // namespace smemlab::gui
