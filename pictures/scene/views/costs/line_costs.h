#pragma once

#include <memory>
#include <string>
#include <vector>

#include "replay/player.h"
#include "scene/table.h"

namespace smemlab::scene {

/// A side's `Trace::lines`. A click on a line goes to its next access in the side's block.
class LineCosts {
 public:
  void add_table(Canvas& canvas, replay::Player& player, std::size_t side, Box box);

  /// The costliest lines' wavefronts, as many as fit in one line of text.
  void add_summary(Canvas& canvas, replay::Player& player, std::size_t side, Box line);

 private:
  void prepare(const replay::Side& side);

  std::shared_ptr<const model::Trace> trace_;
  std::vector<std::string> sources_;
  std::vector<std::size_t> by_cost_;
  Scroll scroll_;
};

/// The sums over all lines.
model::LineTotals total_cost(const model::Trace& trace);

}  // namespace smemlab::scene
