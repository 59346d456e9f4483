#pragma once

#include <span>
#include <string_view>

#include "gui/theme/key_help.h"
#include "gui/theme/theme.h"
#include "replay/player.h"

namespace smemlab::gui {

/// The buttons and choosers, on one line.
void draw_transport(const Theme& theme, replay::Player& player);

/// Pauses if the player plays that way, else plays, from the other end if it stands at this one.
void toggle_play(replay::Player& player, replay::Direction direction);

/// The keys of `handle_timeline_keys` and the mouse in the memory, for the shortcut sheet.
std::span<const KeyHelp> view_keys();

/// Call once a frame, unless text is being typed. Page Up and Page Down are left free.
void handle_timeline_keys(replay::Player& player);

/// The same for a lesson's screen, whose timeline goes from barrier to barrier within one block.
void handle_phase_keys(replay::Player& player);

}  // namespace smemlab::gui
