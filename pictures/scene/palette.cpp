#include "scene/palette.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "support/error.h"

namespace smemlab::scene {
namespace {

constexpr Colour rgb(std::uint32_t hex, std::uint32_t alpha = 0xFF) {
  return ((hex >> 16) & 0xFF) | (hex & 0xFF00) | ((hex & 0xFF) << 16) | (alpha << 24);
}

// clang-format off
constexpr Palette light = {
    .window = rgb(0xE9ECF1), .panel = rgb(0xFFFFFF), .control = rgb(0xE4E8EF),
    .border = rgb(0xC3CAD6),
    .text = rgb(0x1B2230), .muted = rgb(0x586275), .accent = rgb(0x0B62C4),
    .good = rgb(0x00708A), .error = rgb(0xC53A00), .warning = rgb(0x8A6500),
    .advice = rgb(0x7048B8),
    .read = rgb(0x0B62C4), .write = rgb(0x9C2A86), .barrier = rgb(0x39445A),
    .highlight = rgb(0xF0B400),
    .cell = rgb(0xEEF2F7), .unwritten = rgb(0xF7F7F7), .hatch = rgb(0xBFC3CB),
    .scale_low = rgb(0xE1EEFB), .scale_high = rgb(0x1A5CA8),
    .keyword = rgb(0x8A2A9E), .type = rgb(0x0B58B0), .number = rgb(0xA54400),
    .string = rgb(0x1C6E48), .comment = rgb(0x646E80), .preprocessor = rgb(0x7A5C00),
    .builtin = rgb(0x00708A),
    .added = rgb(0x2B8CFF, 0x2C), .removed = rgb(0xFF7A1A, 0x34),
    .current_line = rgb(0xFFD21F, 0x66), .marked_line = rgb(0x8A5CE6, 0x2C),
    .selection = rgb(0x2B8CFF, 0x50),
    .categories = {rgb(0x8CC8F0), rgb(0xF3C064), rgb(0x58BFA0), rgb(0xF4EC8A), rgb(0x5F93D0),
                   rgb(0xE3B0CE), rgb(0xA89A6A), rgb(0xD5D9E0)}};

constexpr Palette dark = {
    .window = rgb(0x12151B), .panel = rgb(0x1C212A), .control = rgb(0x2D3441),
    .border = rgb(0x3F4859),
    .text = rgb(0xE6EAF2), .muted = rgb(0x9DA8BB), .accent = rgb(0x62ADFF),
    .good = rgb(0x4FD0E0), .error = rgb(0xFF8A4C), .warning = rgb(0xF0CC4A),
    .advice = rgb(0xBBA0FF),
    .read = rgb(0x7CC0FF), .write = rgb(0xF58FDC), .barrier = rgb(0xC3CCDD),
    .highlight = rgb(0xFFD84A),
    .cell = rgb(0x2A313D), .unwritten = rgb(0x1A1D23), .hatch = rgb(0x4A505C),
    .scale_low = rgb(0x233A58), .scale_high = rgb(0x94CBFF),
    .keyword = rgb(0xDBA0F5), .type = rgb(0x7CBCFF), .number = rgb(0xFFB27A),
    .string = rgb(0x8FD9B0), .comment = rgb(0x8D98AB), .preprocessor = rgb(0xE0C878),
    .builtin = rgb(0x5FD4E0),
    .added = rgb(0x3D9BFF, 0x38), .removed = rgb(0xFF7A1A, 0x38),
    .current_line = rgb(0xFFD21F, 0x38), .marked_line = rgb(0xA884FF, 0x38),
    .selection = rgb(0x3D9BFF, 0x60),
    .categories = {rgb(0x3E7FA8), rgb(0xB58428), rgb(0x1F7A62), rgb(0xBDB552), rgb(0x2C4F8C),
                   rgb(0xA5688A), rgb(0x64582F), rgb(0x7C8492)}};

constexpr Palette high_contrast = {
    .window = rgb(0x000000), .panel = rgb(0x000000), .control = rgb(0x242424),
    .border = rgb(0xC8C8C8),
    .text = rgb(0xFFFFFF), .muted = rgb(0xD8D8D8), .accent = rgb(0x5CC8FF),
    .good = rgb(0x4DF0FF), .error = rgb(0xFF9440), .warning = rgb(0xFFE53D),
    .advice = rgb(0xD2B8FF),
    .read = rgb(0x5CC8FF), .write = rgb(0xFF9CEB), .barrier = rgb(0xFFFFFF),
    .highlight = rgb(0xFFF000),
    .cell = rgb(0x262626), .unwritten = rgb(0x000000), .hatch = rgb(0x6A6A6A),
    .scale_low = rgb(0x10305E), .scale_high = rgb(0xB8E2FF),
    .keyword = rgb(0xF2B3FF), .type = rgb(0x8CD4FF), .number = rgb(0xFFC48C),
    .string = rgb(0xA6F5C8), .comment = rgb(0xC0C0C0), .preprocessor = rgb(0xFFE88C),
    .builtin = rgb(0x6FF2FF),
    .added = rgb(0x2B8CFF, 0x58), .removed = rgb(0xFF7A1A, 0x50),
    .current_line = rgb(0xFFE000, 0x48), .marked_line = rgb(0xA884FF, 0x50),
    .selection = rgb(0x2B8CFF, 0x88),
    .categories = {rgb(0x56B4E9), rgb(0xE69F00), rgb(0x009E73), rgb(0xF0E442), rgb(0x005A96),
                   rgb(0xE09AC0), rgb(0x6B5A20), rgb(0xE0E0E0)}};
// clang-format on

float channel(Colour colour, int shift) { return static_cast<float>((colour >> shift) & 0xFF); }

float luminance(Colour colour) {
  static const std::array<float, 256> linear_levels = [] {
    std::array<float, 256> levels{};
    for (std::size_t level = 0; level < levels.size(); ++level) {
      const float value = static_cast<float>(level) / 255;
      levels[level] =
          value <= 0.04045F ? value / 12.92F : std::pow((value + 0.055F) / 1.055F, 2.4F);
    }
    return levels;
  }();
  const auto linear = [&](int shift) { return linear_levels[(colour >> shift) & 0xFF]; };
  return (0.2126F * linear(0)) + (0.7152F * linear(8)) + (0.0722F * linear(16));
}

}  // namespace

std::optional<ThemeKind> theme_kind(std::string_view name) {
  for (std::size_t index = 0; index < theme_names.size(); ++index) {
    if (theme_names[index] == name) return static_cast<ThemeKind>(index);
  }
  return std::nullopt;
}

ThemeKind theme_named(std::string_view name) {
  if (const auto kind = theme_kind(name)) return *kind;
  throw Error(
      fmt::format("there is no theme named {}; choose {}", name, fmt::join(theme_names, ", ")));
}

const Palette& palette(ThemeKind kind) {
  if (kind == ThemeKind::light) return light;
  return kind == ThemeKind::dark ? dark : high_contrast;
}

Colour mix(Colour from, Colour to, float fraction) {
  const float part = fraction > 0 ? std::min(fraction, 1.0F) : 0;
  Colour result = 0;
  for (int shift = 0; shift < 32; shift += 8) {
    const float value = std::lerp(channel(from, shift), channel(to, shift), part);
    result |= static_cast<Colour>(std::lround(value)) << shift;
  }
  return result;
}

Colour with_alpha(Colour colour, float alpha) {
  return (colour & 0xFFFFFF) | (static_cast<Colour>(alpha * 255) << 24);
}

float contrast(Colour one, Colour other) {
  const float ratio = (luminance(one) + 0.05F) / (luminance(other) + 0.05F);
  return std::max(ratio, 1 / ratio);
}

Colour ink_on(Colour background) {
  constexpr float equal_contrast = 0.179F;
  return luminance(background) > equal_contrast ? rgb(0) : rgb(0xFFFFFF);
}

}  // namespace smemlab::scene
