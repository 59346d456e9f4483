#pragma once

#include "gui/views/box.h"
#include "gui/views/view.h"

namespace smemlab::gui {

/// What the two sides' pictures share.
struct MemoryOptions {
  int zoom = 0;
  bool raw = false;
  bool plain = false;  ///< no controls
};

/// The line above a picture, with its colouring and zoom on the right. Gives the room on the left.
Box draw_memory_controls(const Theme& theme, replay::Colouring& colouring, MemoryOptions& options,
                         bool can_zoom_in);

}  // namespace smemlab::gui
