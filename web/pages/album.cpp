#include "pages/album.h"

#include <fmt/ranges.h>
#include <zlib.h>

#include <cmath>
#include <nlohmann/json.hpp>
#include <set>
#include <unordered_map>

#include "pages/markup.h"
#include "pages/source_graph.h"
#include "presentation/direction.h"
#include "presentation/figures.h"
#include "presentation/heading.h"
#include "scene/painters/svg.h"
#include "support/error.h"

namespace smemlab::web {
namespace {

using nlohmann::json;

constexpr std::size_t most_stops = 32;
constexpr std::size_t most_nodes = 40'000;
constexpr unsigned most_thrift = 4;

/// Numbers the distinct texts that it is given.
class Table {
 public:
  std::size_t number_of(std::string text) {
    const auto [known, is_new] = numbers_.try_emplace(std::move(text), texts_.size());
    if (is_new) texts_.push_back(known->first);
    return known->second;
  }
  [[nodiscard]] const std::vector<std::string_view>& texts() const { return texts_; }

 private:
  std::unordered_map<std::string, std::size_t> numbers_;
  std::vector<std::string_view> texts_;
};

/// Each number less the one before it: mostly ones, which deflate to nearly nothing.
std::vector<std::int64_t> differences(std::span<const std::size_t> numbers) {
  std::vector<std::int64_t> steps;
  std::size_t last = 0;
  for (const std::size_t number : numbers)
    steps.push_back(static_cast<std::int64_t>(number - std::exchange(last, number)));
  return steps;
}

/// One view of one side, which keeps its size and its part of the arrays from stop to stop.
struct Figure {
  const scene::ViewInfo* info;
  std::size_t side;
  std::unique_ptr<scene::View> view;
  scene::Point size;

  [[nodiscard]] scene::Scene lay_out(replay::Player& player) const {
    const scene::Theme theme(scene::ThemeKind::light, presentation::enlargement_of(*info));
    return scene::lay_out(*view, player, theme, scene::svg_medium, size, side);
  }
};

/// On a screen of 1280x720, as in the window.
scene::Point size_of(Room room, const scene::ViewInfo& view) {
  constexpr float height = 520;
  constexpr float whole = 780;
  if (room == Room::half)
    return view.traits.is_wide ? scene::Point{whole, 215} : scene::Point{374, height};
  return {room == Room::whole ? whole : 636, height};
}

/// A page can't scroll within a picture, so one that overflows is made larger.
Figure make_figure(replay::Player& player, std::size_t side, const presentation::Figure& part,
                   Room room) {
  constexpr float largest = 1100;
  Figure figure{part.view, side, presentation::make_plain_view(*part.view),
                size_of(room, *part.view)};
  figure.size.y = std::round(figure.size.y * part.share);
  const scene::Point more = figure.lay_out(player).overflow;
  if (more.x > 0) figure.size.x = std::min(std::ceil(figure.size.x + more.x + 1), largest);
  if (more.y > 0) figure.size.y = std::min(std::ceil(figure.size.y + more.y + 1), largest);
  figure.view = presentation::make_plain_view(*part.view);
  return figure;
}

/// Evenly spread, with the first, the last and the present one.
std::set<std::size_t> stops_kept(const presentation::Timeline& timeline, std::size_t most) {
  std::set<std::size_t> kept{timeline.present};
  for (std::size_t i = 0; i < most; ++i) kept.insert(i * (timeline.stops.size() - 1) / (most - 1));
  return kept;
}

}  // namespace

struct Album::Contents {
  unsigned thrift;
  Table shapes;
  Table cells;
  Table pictures;
  /// Holding the trace keeps a block's address its own.
  std::vector<std::pair<std::shared_ptr<const model::Trace>, const model::Block*>> blocks;
  std::vector<SourceGraph> graphs;  ///< one for each of `blocks`
  json films = json::array();

  std::size_t graph_of(const replay::Side& side) {
    const auto index = static_cast<std::size_t>(
        std::ranges::find(blocks, std::pair(side.shared(), side.block())) - blocks.begin());
    if (index == blocks.size()) {
      blocks.emplace_back(side.shared(), side.block());
      graphs.emplace_back(most_nodes >> thrift);
    }
    return index;
  }

  std::vector<std::size_t> shapes_in(std::string_view svg) {
    std::vector<std::size_t> numbers;
    for (std::size_t start = 0, end = 0; start < svg.size(); start = end) {
      do {
        end = std::min(svg.find('<', end + 1), svg.size());
      } while (svg.substr(end).starts_with("</"));
      numbers.push_back(shapes.number_of(std::string(svg.substr(start, end - start))));
    }
    return numbers;
  }

  /// One that has no sources to show has no node either, and only tells its name and value.
  std::size_t add_cell(const replay::Player& player, std::size_t index,
                       const scene::Target& target) {
    const replay::Side& side = player.side(index);
    const std::string tip = target.tip(target.box.centre());
    const scene::Box box = target.box;
    json cell{std::lround(box.min.x), std::lround(box.min.y), std::lround(box.width()),
              std::lround(box.height()), tip.substr(0, tip.find('\n'))};
    if (*target.access != replay::no_access && side.flow().has_sources()) {
      SourceGraph& graph = graphs[graph_of(side)];
      cell.push_back(graph.node_of(side, *target.access));
      cell.push_back(graph.sentence(side, *target.access, player.reference_for(index)));
    }
    return cells.number_of(json_text(cell));
  }

  std::size_t add_picture(replay::Player& player, const Figure& figure) {
    const replay::Side& side = player.side(figure.side);
    scene::Scene drawn = figure.lay_out(player);
    json picture = {{"sentence", ""},
                    {"graph", 0},
                    {"origin", presentation::origin_of(side, figure.info->name)},
                    {"position", side.point().position},
                    {"cellIsStore", figure.info->traits.draws_each_store}};
    std::vector<std::size_t> drawn_cells;
    for (const scene::Target& target : drawn.targets) {
      // The page sets the sentence as text, which can wrap, change and be read aloud.
      if (target.name == "sentence") {
        picture["sentence"] = target.tip({});
        drawn.size.y = std::floor(target.box.min.y);
      }
      if (!target.access) continue;
      picture["graph"] = graph_of(side);
      drawn_cells.push_back(add_cell(player, figure.side, target));
    }
    picture["cells"] = differences(drawn_cells);
    picture["shapes"] = differences(
        shapes_in(scene::to_svg(drawn, scene::Theme().colours().panel, figure.info->summary)));
    return pictures.number_of(json_text(picture));
  }
};

Album::Album(unsigned thrift) : contents_(std::make_unique<Contents>(thrift)) {}

Album::~Album() = default;

std::size_t Album::add_film(replay::Player& player, std::string_view view, Room room) {
  std::vector<Figure> figures;
  for (std::size_t side = 0; side < player.shown(); ++side) {
    for (const presentation::Figure& part : presentation::figures_of(view))
      figures.push_back(make_figure(player, side, part, room));
  }
  const presentation::Timeline timeline = presentation::timeline_of(player, view);
  const auto draw = [&](std::size_t stop) {
    json pictures = json::array();
    for (const Figure& figure : figures) pictures.push_back(contents_->add_picture(player, figure));
    return json{{"label", timeline.stops[stop].label}, {"pictures", pictures}};
  };
  // The present stop is drawn first, while each side stands where the slide has put it.
  const json present = draw(timeline.present);
  json film{{"stops", json::array()}};
  for (const std::size_t stop : stops_kept(timeline, most_stops >> contents_->thrift)) {
    if (stop == timeline.present) {
      film["opening"] = film["stops"].size();
    } else {
      timeline.go_to(player, stop);
    }
    film["stops"].push_back(stop == timeline.present ? present : draw(stop));
  }
  contents_->films.push_back(std::move(film));
  return contents_->films.size() - 1;
}

std::string Album::packed() const {
  json graphs = json::array();
  for (const SourceGraph& graph : contents_->graphs) {
    json& nodes = graphs.emplace_back(json::array());
    for (const SourceGraph::Node& node : graph.nodes())
      nodes.push_back({node.label, node.note, node.is_read, node.cell,
                       node.cut ? json() : json(differences(node.sources))});
  }
  const std::string text = fmt::format(
      R"({{"shapes":{},"cells":[{}],"pictures":[{}],"graphs":{},"films":{}}})",
      json_text(contents_->shapes.texts()), fmt::join(contents_->cells.texts(), ","),
      fmt::join(contents_->pictures.texts(), ","), json_text(graphs), json_text(contents_->films));
  uLongf size = compressBound(text.size());
  std::string deflated(size, '\0');
  if (compress(reinterpret_cast<Bytef*>(deflated.data()), &size,
               reinterpret_cast<const Bytef*>(text.data()), text.size()) != Z_OK)
    throw NotDone("out of memory while compressing a page's pictures");
  return base64(std::string_view(deflated).substr(0, size));
}

std::string within_size(const std::function<std::string(Album&)>& write) {
  constexpr std::size_t most_bytes = 2'000'000;
  for (unsigned thrift = 0;; ++thrift) {
    Album album(thrift);
    std::string page = write(album);
    if (page.size() < most_bytes || thrift == most_thrift) return page;
  }
}

}  // namespace smemlab::web
