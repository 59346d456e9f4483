#pragma once

#include <string>

#include "scene/views/threads/chart.h"

namespace smemlab::scene {

/// "thread 3 reads tile[4] (line 12)"
std::string part_text(const replay::Side& side, ThreadEvent part);

std::string race_text(const replay::Side& side, const RaceLink& race);

/// What a thread's place in a cell stands for, given the event that stands for the cell. May be
/// empty.
std::string place_text(const replay::Side& side, const ThreadChart::Cell& cell,
                       model::Position index, std::uint32_t thread);

}  // namespace smemlab::scene
