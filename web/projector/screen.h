#pragma once

#include "presentation/direction.h"
#include "projector/figure.h"

namespace smemlab::web {

/// A showing as the reader has changed it. web/browser/frame.ts has the types that it takes and
/// gives.
class Screen {
 public:
  /// `runs` are all those of the page.
  Screen(Showing showing, std::span<const std::shared_ptr<const model::Trace>> runs);

  /// Gives a `Frame`, whose pictures are at most so wide if they can be.
  nlohmann::json draw(float width = 1e6, float half_width = 0);
  /// Takes an `Action`, which is about the last frame. Returns whether it may have changed
  /// anything.
  bool act(const nlohmann::json& action, bool has_worker);
  [[nodiscard]] std::string tip(std::size_t figure, scene::Point at) const {
    return figures_.at(figure).tip(at);
  }

 private:
  void make_figures(float width, float half_width);
  nlohmann::json timeline();
  bool step(const nlohmann::json& action);
  void grant_wishes(bool has_worker);
  bool take_formula(const nlohmann::json& action);

  Showing showing_;
  replay::Player player_;
  std::string view_;
  bool explores_ = false;
  bool lists_sources_ = false;     ///< the reader has asked for them
  nlohmann::json wanted_formula_;  ///< for the next frame

  std::tuple<std::string, bool, float, float> figures_are_for_;
  std::vector<Figure> figures_;

  presentation::Timeline timeline_;
  const model::Block* timeline_block_ = nullptr;
  std::optional<std::size_t> opening_stop_;  ///< at which each side stands where the slide put it
};

}  // namespace smemlab::web
