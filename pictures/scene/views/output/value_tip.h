#pragma once

#include "replay/outputs.h"

namespace smemlab::scene {

/// One value of a side's buffer, and the other side's if that differs.
std::string value_tip(const replay::Output& output, std::size_t side, std::size_t index);

}  // namespace smemlab::scene
