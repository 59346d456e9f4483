#pragma once

#include <functional>
#include <string>
#include <vector>

#include "scene/canvas.h"

/// The few controls that belong to a picture. Each is left out unless the medium is interactive.
namespace smemlab::scene {

/// Of a line with controls in it, at scale 1.
inline constexpr float control_height = 18;

enum class Edge : std::uint8_t { left, right };

/// A square button that takes its room off one edge of `line`. With no action it is greyed out.
void add_button(Canvas& canvas, Box& line, Edge edge, Icon icon, const std::string& tip,
                const std::function<void()>& action);

struct Menu {
  std::string name;
  std::string shown;
  std::string tip;
  std::vector<std::string> choices;
  std::size_t chosen = 0;
  std::function<void(std::size_t)> choose;
  std::function<void(float pixels)> slide;  ///< if it can also be dragged sideways
};

/// `width` is at scale 1.
void add_menu(Canvas& canvas, Box& line, Edge edge, float width, Menu menu);

/// One of a row of choices, at the left of `line`.
void add_option(Canvas& canvas, Box& line, const std::string& name, std::string_view title,
                bool chosen, const std::function<void()>& choose);

}  // namespace smemlab::scene
