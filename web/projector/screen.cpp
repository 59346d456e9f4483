#include "projector/screen.h"

#include <cmath>

#include "model/json.h"
#include "presentation/figures.h"
#include "presentation/heading.h"
#include "projector/explorer.h"
#include "projector/source_list.h"
#include "scene/tracks.h"

namespace smemlab::web {
namespace {

using nlohmann::json;

constexpr float whole_width = 780;

/// On a screen of 1280x720, as in the window. Explore has the whole screen, and `half` is of that.
scene::Point size_of(Room room, const scene::ViewInfo& view, bool explores, float half) {
  const float height = explores ? 335 : 520;
  if (room == Room::half)
    return view.traits.is_wide
               ? scene::Point{whole_width, 215}
               : scene::Point{explores ? std::clamp(half, 374.0F, whole_width) : 374, height};
  return {room == Room::whole ? whole_width : 636, height};
}

const scene::ViewInfo tracks_view{
    "tracks", "", "Each side's barriers and findings, along its block's time",
    []() -> std::unique_ptr<scene::View> { return std::make_unique<scene::Tracks>(); }};

}  // namespace

Screen::Screen(Showing showing, std::span<const std::shared_ptr<const model::Trace>> runs)
    : showing_(std::move(showing)), view_(showing_.view) {
  std::vector<std::shared_ptr<const model::Trace>> own;
  own.reserve(showing_.runs.size());
  for (const std::size_t run : showing_.runs) own.push_back(runs[run]);
  player_.show(own);
  player_.go_to(showing_.bookmark);
  timeline_ = presentation::timeline_of(player_, view_);
  timeline_block_ = player_.side(timeline_.leader).block();
  // A slide may put its other side elsewhere than that stop does.
  timeline_.go_to(player_, timeline_.present);
  const bool is_apart =
      player_.shown() > 1 && player_.side(1 - timeline_.leader).moment() !=
                                 showing_.bookmark.sides[1 - timeline_.leader].moment;
  if (const presentation::Stop stop = timeline_.stops[timeline_.present];
      is_apart && stop.label != presentation::this_moment)
    timeline_.stops.insert(timeline_.stops.begin() + ++timeline_.present,
                           {presentation::this_moment, stop.position});
  player_.go_to(showing_.bookmark);
  opening_stop_ = timeline_.present;
}

void Screen::make_figures(float width, float half_width) {
  figures_.clear();
  for (std::size_t side = 0; side < player_.shown(); ++side) {
    for (const presentation::Figure& part : presentation::figures_of(view_)) {
      const scene::Point size = size_of(showing_.room, *part.view, explores_, half_width);
      figures_.emplace_back(*part.view, side,
                            scene::Point{std::min(size.x, width), std::round(size.y * part.share)},
                            !explores_, player_);
    }
  }
  if (!explores_ || player_.side(player_.leader()).block() == nullptr) return;
  const float height =
      scene::track_height * presentation::enlargement_of(tracks_view) * replay::Player::max_sides;
  figures_.emplace_back(tracks_view, std::nullopt,
                        scene::Point{std::min(whole_width, width), std::ceil(height)}, false,
                        player_);
}

/// The stops stay as they are for as long as the reader keeps to them.
json Screen::timeline() {
  const replay::Side& side = player_.side(timeline_.leader);
  const auto stop =
      std::ranges::find(timeline_.stops, side.point().position, &presentation::Stop::position);
  if (side.block() != timeline_block_ || stop == timeline_.stops.end()) {
    timeline_ = presentation::timeline_of(player_, view_);
    timeline_block_ = player_.side(timeline_.leader).block();
    opening_stop_.reset();
  } else if (timeline_.stops[timeline_.present].position != stop->position) {
    timeline_.present = stop - timeline_.stops.begin();
  }
  json labels = json::array();
  for (const presentation::Stop& each : timeline_.stops) labels.push_back(each.label);
  return {{"labels", labels}, {"present", timeline_.present}};
}

json Screen::draw(float width, float half_width) {
  width = std::min(width, whole_width);
  if (scene::changed(figures_are_for_, {view_, explores_, width, half_width}))
    make_figures(width, half_width);
  json frame{{"sides", json::array()}, {"stacked", scene::view_named(view_).traits.is_wide}};
  if (!wanted_formula_.is_null()) frame["wantedFormula"] = std::exchange(wanted_formula_, nullptr);
  for (std::size_t index = 0; index < player_.shown(); ++index) {
    const replay::Side& side = player_.side(index);
    frame["sides"].push_back({{"origin", presentation::origin_of(side, view_)},
                              {"position", side.point().position},
                              {"code", explores_ ? code_around(side) : ""}});
  }
  for (Figure& figure : figures_) {
    json& drawn = frame["figures"].emplace_back(figure.draw(player_));
    if (!figure.side()) continue;
    drawn["side"] = *figure.side();
    const replay::Side& side = player_.side(*figure.side());
    if (lists_sources_ && side.subject == player_.subject(*figure.side()) &&
        !drawn["cells"].empty())
      drawn["sources"] = source_list(side, *side.subject);
  }
  if (!explores_) {
    frame["timeline"] = timeline();
    return frame;
  }
  for (const Menu& menu : explorer_menus(player_, view_))
    frame["menus"].push_back(
        {{"name", menu.name}, {"choices", menu.choices}, {"chosen", menu.chosen}});
  return frame;
}

bool Screen::step(const json& action) {
  if (player_.side(player_.leader()).block() == nullptr) return false;
  const auto direction = action.at("back") ? replay::Direction::back : replay::Direction::forward;
  return action.at("toEnd") ? player_.seek_block_end(direction)
                            : player_.step(player_.stride, direction);
}

/// A projector can run nothing, so it has only the blocks and the formula that came with it. The
/// worker that made its runs can give other formulas.
void Screen::grant_wishes(bool has_worker) {
  for (std::size_t side = 0; side < player_.size(); ++side) {
    std::optional<model::Inspection> inspection = player_.side(side).inspection;
    if (inspection && !inspection->formula) {
      inspection->formula = {
          .notes = {has_worker ? "Working out its formula\u2026"
                               : "This picture has only the formula that it opens with. "
                                 "A run of your own on a static site, `smemlab why` and the window "
                                 "give any other."}};
      if (has_worker && inspection->chosen) {
        wanted_formula_ = {{"side", side},
                           {"run", showing_.runs[side]},
                           {"launch", inspection->launch.index},
                           {"buffer", inspection->chosen->buffer},
                           {"index", inspection->chosen->index}};
      }
    }
    player_.answer(side, std::move(inspection));
  }
  player_.wanted.reset();
  if (const auto side = std::exchange(player_.wanted_sources, {});
      side && !player_.show_chosen_store(*side))
    player_.wanted_view = "flow";
  if (!player_.wanted_view.empty()) view_ = std::exchange(player_.wanted_view, {});
}

bool Screen::take_formula(const json& action) {
  const json& wanted = action.at("wanted");
  std::optional<model::Inspection> inspection = player_.side(wanted.at("side")).inspection;
  if (!inspection ||
      inspection->chosen != model::NumberPlace{wanted.at("buffer"), wanted.at("index")})
    return false;
  inspection->formula.reset();
  if (action.contains("inspection"))
    from_json_text(action["inspection"].get<std::string>(), *inspection);
  if (!inspection->formula) inspection->formula = {.notes = {"Its formula was not worked out."}};
  player_.answer(wanted.at("side"), std::move(inspection));
  return true;
}

bool Screen::act(const json& action, bool has_worker) {
  const std::string what = action.at("do");
  if (what == "formula") return take_formula(action);
  if (what == "touch") {
    const bool is_answered = figures_.at(action.at("figure")).touch(action);
    lists_sources_ |= is_answered;
    grant_wishes(has_worker);
    return is_answered;
  }
  lists_sources_ = what == "why" && action.contains("access");
  if (what == "step") return step(action);
  if (what == "why") {
    player_.ask_why(action.at("side"), lists_sources_
                                           ? std::optional(action["access"].get<model::AccessId>())
                                           : std::nullopt);
  } else if (what == "choose") {
    explorer_menus(player_, view_).at(action.at("menu")).choose(action.at("choice"));
  } else if (what == "explore") {
    explores_ = true;
  } else {
    const std::size_t stop = action.at("stop");
    if (stop == opening_stop_) {
      player_.go_to(showing_.bookmark);
    } else {
      timeline_.go_to(player_, stop);
    }
    timeline_.present = stop;
  }
  return true;
}

}  // namespace smemlab::web
