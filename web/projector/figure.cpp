#include "projector/figure.h"

#include <cmath>

#include "presentation/figures.h"
#include "scene/painters/svg.h"

namespace smemlab::web {
namespace {

using nlohmann::json;
using scene::Point;
using scene::Target;

json box_of(const Target& target) {
  const scene::Box box = target.box;
  return {{"x", std::lround(box.min.x)},
          {"y", std::lround(box.min.y)},
          {"width", std::lround(box.width())},
          {"height", std::lround(box.height())}};
}

Point point_in(const json& touch, const char* key) {
  const auto [x, y] = touch.value(key, std::array<float, 2>{});
  return {x, y};
}

}  // namespace

Figure::Figure(const scene::ViewInfo& view, std::optional<std::size_t> side, Point size,
               bool is_plain, replay::Player& player)
    : info_(&view), side_(side), size_(size), is_plain_(is_plain) {
  constexpr float largest = 1100;
  if (!is_plain) {
    view_ = view.make();
    return;
  }
  view_ = presentation::make_plain_view(view);
  lay_out(player);
  const Point more = std::exchange(scene_, {}).overflow;
  if (more.x > 0) size_.x = std::min(std::ceil(size.x + more.x + 1), largest);
  if (more.y > 0) size_.y = std::min(std::ceil(size.y + more.y + 1), largest);
  view_ = presentation::make_plain_view(view);
}

void Figure::lay_out(replay::Player& player) {
  const scene::Theme theme(scene::ThemeKind::light, presentation::enlargement_of(*info_));
  scene::Medium medium = scene::svg_medium;
  medium.interactive = !is_plain_;
  scene_ = scene::lay_out(*view_, player, theme, medium, size_, side_);
}

json Figure::draw(replay::Player& player) {
  lay_out(player);
  json drawn{{"sentence", ""}, {"cells", json::array()}, {"menus", json::array()}};
  for (const Target& target : scene_.targets) {
    // The page sets the sentence as text, which can wrap and be read aloud.
    if (target.name == "sentence") {
      drawn["sentence"] = target.tip({});
      scene_.size.y = std::floor(target.box.min.y);
    } else if (target.choose) {
      json& menu = drawn["menus"].emplace_back(box_of(target));
      menu.update({{"name", target.tip ? target.tip(target.box.centre()) : target.name},
                   {"choices", target.choices},
                   {"chosen", target.chosen}});
    } else if (target.access) {
      const std::string tip = target.tip(target.box.centre());
      json& cell = drawn["cells"].emplace_back(box_of(target));
      cell.update({{"name", tip.substr(0, tip.find('\n'))}, {"hasSources", target.lights_up}});
    }
  }
  drawn["svg"] = scene::to_svg(scene_, scene::Theme().colours().panel, info_->summary);
  return drawn;
}

std::string Figure::tip(Point at) const {
  const Target* target = scene_.target_with(&Target::tip, at);
  return target == nullptr ? "" : target->tip(at);
}

bool Figure::touch(const json& touch) {
  const std::string kind = touch.at("kind");
  const Point at = point_in(touch, "at");
  const Point by = point_in(touch, "by");
  const auto call = [&](auto function, Point where, auto... arguments) {
    const Target* target = scene_.target_with(function, where);
    if (target != nullptr) (target->*function)(arguments...);
    return target != nullptr;
  };
  if (kind == "click") return call(&Target::click, at, at);
  if (kind == "double") return call(&Target::double_click, at, at);
  if (kind == "drag") return call(&Target::drag, point_in(touch, "from"), at, by);
  if (kind == "wheel") return call(&Target::wheel, at, at, by);
  if (kind == "zoom") return call(&Target::zoom, at, at, by.y);
  return call(&Target::choose, at, touch.at("choice").get<std::size_t>());
}

}  // namespace smemlab::web
