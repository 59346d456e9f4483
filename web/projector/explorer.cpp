#include "projector/explorer.h"

#include <fmt/format.h>

#include "presentation/code.h"
#include "projector/code_markup.h"
#include "scene/views.h"
#include "scene/wording.h"

namespace smemlab::web {
namespace {

/// Of the items, `name(item)` gives each one's text, and `choose(item)` takes it.
template <typename Item, typename Name, typename Choose>
Menu menu_of(std::string title, std::vector<Item> items, const Item& chosen, Name name,
             Choose choose) {
  Menu menu{std::move(title)};
  for (const Item& item : items) menu.choices.push_back(name(item));
  menu.chosen = std::ranges::find(items, chosen) - items.begin();
  menu.choose = [items = std::move(items), choose](std::size_t index) { choose(items.at(index)); };
  return menu;
}

Menu view_menu(const replay::Side& side, std::string& view) {
  std::vector<const scene::ViewInfo*> views;
  for (const scene::ViewInfo& each : scene::view_list()) {
    const bool lacks_data = (each.traits.shows_profiles && side.trace().profiles.empty()) ||
                            (each.traits.shows_buffers && !side.inspection);
    if (!lacks_data || each.name == view) views.push_back(&each);
  }
  return menu_of(
      "View", views, &scene::view_named(view),
      [](const scene::ViewInfo* each) { return each->title; },
      [&view](const scene::ViewInfo* each) { view = each->name; });
}

Menu stride_menu(replay::Player& player) {
  return {"Step by",
          {replay::stride_names.begin(), replay::stride_names.end()},
          static_cast<std::size_t>(player.stride),
          [&player](std::size_t index) { player.stride = static_cast<replay::Stride>(index); }};
}

Menu block_menu(replay::Player& player) {
  const std::size_t leader = player.leader();
  const model::Trace& trace = player.side(leader).trace();
  std::vector<model::Moment> ends;
  ends.reserve(trace.blocks.size());
  for (const model::Block& block : trace.blocks)
    ends.push_back({block.launch, block.index, block.activity.end()});
  return menu_of(
      "Block", ends, player.side(leader).moment_at(player.side(leader).block()->activity.end()),
      [&](const model::Moment& end) { return scene::block_text(trace, end); },
      [&player, leader](const model::Moment& end) { player.seek(leader, end); });
}

Menu follow_menu(replay::Player& player) {
  using replay::Follow;
  const replay::Side& side = player.side(player.leader());
  return menu_of(
      "Follow", replay::follows_in(*side.launch()), player.follow,
      [&](Follow follow) { return scene::follow_text(side, follow); },
      [&player](Follow follow) { player.follow = follow; });
}

}  // namespace

std::vector<Menu> explorer_menus(replay::Player& player, std::string& view) {
  const replay::Side& leader = player.side(player.leader());
  if (leader.block() == nullptr) return {view_menu(leader, view)};
  return {view_menu(leader, view), stride_menu(player), block_menu(player), follow_menu(player)};
}

std::string code_around(const replay::Side& side) {
  constexpr std::size_t lines = 5;
  const model::Location place = side.location();
  if (!place.known()) return "";
  source::Version file = presentation::version_of(side.program(), place.file);
  file.lit = {place.line};
  const std::vector<source::ExcerptRow> rows = source::all_rows(file);
  const std::size_t count = std::min(lines, rows.size());
  const std::size_t first =
      std::clamp<std::size_t>(place.line, (lines / 2) + 1, rows.size() - count + (lines / 2) + 1) -
      (lines / 2) - 1;
  return code_markup(std::span(rows).subspan(first, count), "");
}

}  // namespace smemlab::web
