#pragma once

#include <functional>
#include <optional>

#include "scene/sides.h"
#include "scene/views/memory/plan.h"

/// The event that has just happened, over the memory picture.
namespace smemlab::scene {

/// Where an access lies in the scene; nothing if it is out of sight.
using AccessLocator = std::function<std::optional<Box>(model::MemoryAddress, unsigned width)>;

/// Puts the event's threads in `strip`, or words if it is no access, and an arrow from each thread
/// to its cell. A click on a thread follows it.
void add_current_event(Canvas& canvas, replay::Player& player, std::size_t side, Box strip,
                       const AccessLocator& locate);

}  // namespace smemlab::scene
