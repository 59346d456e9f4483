#pragma once

#include "projector/showing.h"
#include "scene/views.h"

namespace smemlab::web {

/// One picture on a page. It keeps its size and its part of the arrays from stop to stop.
class Figure {
 public:
  /// A plain one has no controls, and grows rather than scrolls. Without a side it is of both.
  Figure(const scene::ViewInfo& view, std::optional<std::size_t> side, scene::Point size,
         bool is_plain, replay::Player& player);

  /// A `Figure` of web/browser/frame.ts.
  nlohmann::json draw(replay::Player& player);

  // These are about what was drawn last.
  [[nodiscard]] std::string tip(scene::Point at) const;
  /// Takes a `Touch` of web/browser/frame.ts. Returns whether anything there answers it.
  bool touch(const nlohmann::json& touch);

  [[nodiscard]] std::optional<std::size_t> side() const { return side_; }

 private:
  void lay_out(replay::Player& player);

  const scene::ViewInfo* info_;
  std::optional<std::size_t> side_;
  scene::Point size_;
  bool is_plain_;
  std::unique_ptr<scene::View> view_;
  scene::Scene scene_;
};

}  // namespace smemlab::web
