#pragma once

#include <memory>
#include <string>
#include <vector>

#include "replay/player.h"
#include "scene/table.h"

namespace smemlab::scene {

/// A side's `lines`. A click on a line goes to its next access in the side's block.
class LineCosts {
 public:
  void add_table(Canvas& canvas, replay::Player& player, std::size_t side, Box box);

  /// The costliest lines' wavefronts, as many as fit in one line of text.
  void add_summary(Canvas& canvas, replay::Player& player, std::size_t side, Box line);

 private:
  void prepare(const replay::Side& side);

  std::shared_ptr<const model::Trace> trace_;
  const std::vector<model::LineTotals>* lines_ = nullptr;  ///< in that
  std::string scope_;
  std::vector<std::string> sources_;
  std::vector<std::size_t> by_cost_;
  Scroll scroll_;
};

/// The sums over all lines.
model::LineTotals total_cost(const replay::Side& side);

}  // namespace smemlab::scene
