#pragma once

#include <functional>
#include <optional>

#include "gui/views/memory/plan.h"
#include "gui/views/view.h"

/// The current step, drawn over the memory picture.
namespace smemlab::gui {

/// Where an access is drawn on the screen; nothing if it is out of sight.
using AccessLocator = std::function<std::optional<Box>(trace::SharedAddress, unsigned width)>;

/// Draws the step's threads in `strip`, or words if it is no access, and an arrow from each thread
/// to its cell. A click on a thread follows it.
void draw_step(const Theme& theme, replay::Player& player, std::size_t side, Box strip,
               const AccessLocator& locate);

}  // namespace smemlab::gui
