#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "replay/history.h"
#include "replay/side.h"

/// The words that the views share. Functions that take a side need it to have a block.
namespace smemlab::scene {

/// A number in at most `width` characters, rounded as needed; empty if it can't be done.
std::string compact_number(double value, std::size_t width);

/// The same for a scalar of the program's, or a byte in hexadecimal if `type` is `no_id`.
std::string compact_value(const model::Program& program, model::Id type,
                          std::span<const std::uint8_t> bytes, std::size_t width);

/// "96 bytes", "48 KiB", "16 GiB"
std::string size_text(std::uint64_t bytes);

/// "thread (3, 1)"
std::string thread_text(const replay::Side& side, std::uint32_t thread);

/// "thread 7", "threads 32–63", "5 threads of warp 1"
std::string lanes_text(const replay::Side& side, unsigned warp, model::LaneMask lanes);

/// A message with quotation marks in place of its backticks.
std::string with_quotes(std::string_view message);

/// "line 16"
std::string line_text(model::Location location);

/// "launch 2, block (0, 1)"
std::string block_text(const model::Trace& trace, const model::Moment& moment);

/// "reads", or for several threads "read".
std::string verb_text(model::EventKind kind, bool several);

/// "threads 0–31 write tile[0][0], … (line 12)" for the event that leads to a position.
std::string event_text(const replay::Side& side, model::Position position, model::LaneMask lanes);

/// "left by thread 3 of launch 1, block 0 (line 17)"
std::string stale_text(const model::Trace& trace, const replay::StaleSource& source);

/// "race, out-of-bounds"
std::string faults_text(replay::FaultSet faults);

/// Why a trace has no block to show.
std::string_view no_block_text(const model::Trace& trace);

/// "all threads", "warp 2", "thread (3, 1)"
std::string follow_text(const replay::Side& side, replay::Follow follow);

}  // namespace smemlab::scene
