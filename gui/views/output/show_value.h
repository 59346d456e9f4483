#pragma once

#include "replay/outputs.h"

namespace smemlab::gui {

/// A tooltip with one value of a side's buffer, and the other side's if that differs.
void show_value(const replay::Output& output, std::size_t side, std::size_t index);

}  // namespace smemlab::gui
