#pragma once

#include <string>
#include <vector>

#include "replay/side.h"

/// What the `buffers` view says.
namespace smemlab::scene {

/// "37 × 45", "1,000 numbers"
std::string shape_text(const model::Program& program, const model::BufferState& state);

/// "is 8.04, and should be 11.56", to follow the number's name.
std::string state_text(const model::Trace& trace, const model::BufferState& state,
                       std::uint64_t index);

/// A number in at most so many characters.
std::string short_value(const model::BufferState& state, std::uint64_t index, std::size_t length);

/// Who made the chosen number and by which way, or why it has no formula.
std::string origin_text(const replay::Side& side);

/// "never read", for the numbers that the launch left alone; empty if that can't be told.
std::string unused_text(const model::Trace& trace, const model::BufferState& state);

/// Why a side has no buffers to show.
std::string no_buffers_text(const replay::Side& side);

}  // namespace smemlab::scene
