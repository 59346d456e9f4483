#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "replay/player.h"
#include "scene/legend.h"

/// What a view implements (docs/contributing/architecture.md), and what views of two sides have in
/// common.
namespace smemlab::scene {

/// One picture of the player's traces. It keeps only its own zoom, choices and caches.
class View {
 public:
  virtual ~View() = default;

  /// Fills the box, whatever its size. The player has at least one side with a trace, which may
  /// have no block. Only the picture's targets may change the player.
  virtual void lay_out(Canvas& canvas, replay::Player& player, Box box) = 0;

  /// Leaves out the controls that belong to the debugger, for a slide.
  virtual void set_plain(bool /*plain*/) {}
};

/// Those that the picture is of.
std::vector<std::size_t> sides_shown(const Canvas& canvas, const replay::Player& player);

using SideLayout = std::function<void(std::size_t side, Box box)>;

/// Calls `add` with a column of the box for each of them.
void side_by_side(Canvas& canvas, const replay::Player& player, Box box, const SideLayout& add);

/// The same, but a side without a block gets a remark in place of the call.
void blocks_side_by_side(Canvas& canvas, const replay::Player& player, Box box,
                         const SideLayout& add);

/// A lesson's stage, such as "buggy"; else "left", "right", or nothing if there is one side only.
std::string side_name(const replay::Player& player, std::size_t side);

/// The side's name in bold at the left of the line, unless the picture is of that side alone.
void add_side_name(Canvas& canvas, const replay::Player& player, std::size_t side, Box& line);

/// What a side's `lines` are the counts of: "The whole run", "Launch 2: reduce".
std::string scope_of_counts(const replay::Side& side);

/// "memory/left", for a target.
std::string name_on_side(std::string_view view, std::size_t side);

/// Identifies a side's block, as part of a cache's key. It shares all that the side knows of the
/// block, so a cache may point into that for as long as it holds the key. Another side's key
/// differs, even for the same block of the same trace.
struct BlockKey {
  std::shared_ptr<const model::Trace> trace;
  const model::Block* block = nullptr;
  std::shared_ptr<const void> knowledge;

  BlockKey() = default;
  explicit BlockKey(const replay::Side& side)
      : trace(side.shared()), block(side.block()), knowledge(side.knowledge()) {}
  bool operator==(const BlockKey&) const = default;
};

/// Stores `key` in `kept`, and says whether that changed it.
template <typename Key>
bool changed(Key& kept, const Key& key) {
  if (kept == key) return false;
  kept = key;
  return true;
}

}  // namespace smemlab::scene
