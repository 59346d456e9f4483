#pragma once

#include <string>

#include "replay/region.h"
#include "replay/side.h"

/// What the memory picture says about its cells.
namespace smemlab::scene {

/// "tile[3][1] = 0.25"
std::string cell_heading(const replay::Side& side, const replay::Region& region,
                         const replay::Cell& cell);

/// A cell's name, value, writer and faults, on a few lines.
std::string describe_cell(const replay::Side& side, const replay::Region& region,
                          const replay::Cell& cell);

/// How many characters the values that a region holds in the course of its block need.
unsigned characters_needed(const replay::Side& side, const replay::Region& region);

/// ", left by launch 1" if that is known of the first never-written cell that the block reads.
std::string stale_origin(const replay::Side& side);

}  // namespace smemlab::scene
