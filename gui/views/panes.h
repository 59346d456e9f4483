#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <span>
#include <string>

#include "gui/theme/widgets.h"
#include "gui/views/view.h"

namespace smemlab::gui {

/// Calls `draw` in a child window with no padding or background of its own. A size of 0 takes what
/// is left.
void pane(const char* id, ImVec2 size, const std::function<void()>& draw,
          ImGuiWindowFlags flags = 0);

/// Calls `draw(side)` in a column for each side that is shown.
void side_by_side(const Theme& theme, const replay::Player& player,
                  const std::function<void(std::size_t)>& draw);

/// The same, but a side without a block gets a remark in place of the call.
void blocks_side_by_side(const Theme& theme, const replay::Player& player,
                         const std::function<void(std::size_t)>& draw);

/// Fills the window with a pane for `draw`, and a legend below it.
void above_legend(const Theme& theme, std::span<const LegendEntry> entries,
                  const std::function<void()>& draw);

/// A lesson's stage, such as "buggy"; else "left", "right", or nothing if there is one side only.
std::string side_name(const replay::Player& player, std::size_t side);

/// The side's name in bold, if it has one, leaving the cursor on its line.
void side_heading(const Theme& theme, const replay::Player& player, std::size_t side);

/// Identifies a side's block, and keeps its trace alive: part of a cache's key.
struct BlockKey {
  std::shared_ptr<const trace::Trace> trace;
  const trace::Block* block = nullptr;

  BlockKey() = default;
  explicit BlockKey(const replay::Side& side) : trace(side.shared()), block(side.block()) {}
  bool operator==(const BlockKey&) const = default;
};

/// Stores `key` in `kept`, and says whether that changed it.
template <typename Key>
bool changed(Key& kept, const Key& key) {
  if (kept == key) return false;
  kept = key;
  return true;
}

}  // namespace smemlab::gui
