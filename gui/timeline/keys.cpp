#include <array>

#include "gui/timeline/timeline.h"

namespace smemlab::gui {

using replay::Direction;
using replay::Stride;

std::span<const KeyHelp> view_keys() {
  static constexpr std::array keys = std::to_array<KeyHelp>({
      {"Space", "Play or pause"},
      {"Shift+Space", "Play backwards"},
      {"Left, Right", "Step as the timeline's chooser says; in a lesson, by barrier"},
      {"Shift+Left, Right", "Step by one thread's access"},
      {"Up, Down", "Step by source line"},
      {"Ctrl+Left, Right", "Step by barrier"},
      {"[ and ]", "Step by block"},
      {"Shift+[ and ]", "Step by launch"},
      {"Home, End", "Go to the block's start or end"},
      {"F", "Follow the current thread, or all again"},
      {"L", "Link or unlink the sides"},
      {"Click a cell", "Show its sources, or in Memory its history"},
      {"Ctrl+wheel", "Zoom the memory"},
  });
  return keys;
}

void handle_phase_keys(replay::Player& player) {
  if (player.size() == 0 || player.side(player.leader()).block() == nullptr) return;
  const replay::Side& side = player.side(player.leader());
  const auto pressed = [](ImGuiKey key) { return ImGui::IsKeyChordPressed(key); };
  if (pressed(ImGuiKey_Space)) player.playing() ? player.pause() : player.play_phases();
  if (pressed(ImGuiKey_LeftArrow) && side.point().position > 0)
    player.step(Stride::barrier, Direction::back);
  if (pressed(ImGuiKey_RightArrow) && side.point().position < side.block()->activity.end())
    player.step(Stride::barrier, Direction::forward);
  if (pressed(ImGuiKey_Home)) player.seek_block_end(Direction::back);
  if (pressed(ImGuiKey_End)) player.seek_block_end(Direction::forward);
}

void handle_timeline_keys(replay::Player& player) {
  if (player.size() == 0 || player.side(player.leader()).block() == nullptr) return;
  const auto pressed = [](ImGuiKey key, ImGuiKeyChord modifiers, bool repeats = false) {
    return ImGui::GetIO().KeyMods == modifiers && ImGui::IsKeyPressed(key, repeats);
  };
  const auto steps = [&](ImGuiKey back, ImGuiKey forward, ImGuiKeyChord modifiers, Stride stride) {
    const bool backwards = pressed(back, modifiers, true);
    if (!backwards && !pressed(forward, modifiers, true)) return;
    player.pause();
    player.step(stride, backwards ? Direction::back : Direction::forward);
  };
  steps(ImGuiKey_LeftArrow, ImGuiKey_RightArrow, ImGuiMod_None, player.stride);
  steps(ImGuiKey_LeftArrow, ImGuiKey_RightArrow, ImGuiMod_Shift, Stride::access);
  steps(ImGuiKey_LeftArrow, ImGuiKey_RightArrow, ImGuiMod_Ctrl, Stride::barrier);
  steps(ImGuiKey_UpArrow, ImGuiKey_DownArrow, ImGuiMod_None, Stride::line);
  steps(ImGuiKey_LeftBracket, ImGuiKey_RightBracket, ImGuiMod_None, Stride::block);
  steps(ImGuiKey_LeftBracket, ImGuiKey_RightBracket, ImGuiMod_Shift, Stride::launch);
  if (pressed(ImGuiKey_Space, ImGuiMod_None)) {
    toggle_play(player, player.playing().value_or(Direction::forward));
  }
  if (pressed(ImGuiKey_Space, ImGuiMod_Shift)) toggle_play(player, Direction::back);
  if (pressed(ImGuiKey_Home, ImGuiMod_None)) player.seek_block_end(Direction::back);
  if (pressed(ImGuiKey_End, ImGuiMod_None)) player.seek_block_end(Direction::forward);
  if (pressed(ImGuiKey_L, ImGuiMod_None)) player.link(!player.linked());
  if (pressed(ImGuiKey_F, ImGuiMod_None)) {
    using Kind = replay::Follow::Kind;
    player.follow = player.follow.kind == Kind::thread
                        ? replay::Follow{}
                        : replay::Follow{Kind::thread, player.thread(player.leader())};
  }
}

}  // namespace smemlab::gui
