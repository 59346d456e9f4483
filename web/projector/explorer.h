#pragma once

#include "replay/player.h"

/// The debugger's controls on a page.
namespace smemlab::web {

struct Menu {
  std::string name;
  std::vector<std::string> choices;
  std::size_t chosen = 0;
  std::function<void(std::size_t)> choose;
};

/// Of the view, and if the leader has a block, of the stride, the block and the threads to follow.
/// They refer to their arguments.
std::vector<Menu> explorer_menus(replay::Player& player, std::string& view);

/// Markup of the lines around the one at which a side stands; empty at a block's start.
std::string code_around(const replay::Side& side);

}  // namespace smemlab::web
