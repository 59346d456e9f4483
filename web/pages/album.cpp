#include "pages/album.h"

#include <fmt/ranges.h>
#include <zlib.h>

#include <cmath>
#include <nlohmann/json.hpp>
#include <unordered_map>

#include "pages/markup.h"
#include "pages/source_graph.h"
#include "replay/flow/rounds.h"
#include "scene/painters/svg.h"
#include "support/error.h"

namespace smemlab::web {
namespace {

using nlohmann::json;

constexpr std::size_t most_stops = 32;
constexpr std::size_t most_nodes = 40'000;
constexpr unsigned most_thrift = 4;

std::string json_text(const json& value) {
  return value.dump(-1, ' ', false, json::error_handler_t::replace);
}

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
    return scene::lay_out(*view, player, scene::Theme(), scene::svg_medium, size, side);
  }
};

/// A page can't scroll within a picture, so one that overflows is made larger.
Figure make_figure(replay::Player& player, std::size_t side, std::string_view name) {
  constexpr float largest = 1100;
  const scene::ViewInfo& info = scene::view_named(name);
  const bool of_sources = name == "flow" || name == "rounds";
  const bool is_wide = name == "banks" || (player.size() == 1 && !of_sources);
  Figure figure{
      &info, side, info.make(), {is_wide ? 700.0F : 440.0F, of_sources ? 560.0F : 300.0F}};
  const scene::Point more = figure.lay_out(player).overflow;
  if (more.x > 0) figure.size.x = std::min(std::ceil(figure.size.x + more.x + 1), largest);
  if (more.y > 0) figure.size.y = std::min(std::ceil(figure.size.y + more.y + 1), largest);
  figure.view = info.make();
  return figure;
}

/// Evenly spread, with the first and the last.
std::vector<replay::Phase> stops_of(const replay::Side& side, std::size_t most) {
  std::vector<replay::Phase> phases = replay::phases_of(side);
  if (phases.size() <= most) return phases;
  std::vector<replay::Phase> kept;
  kept.reserve(most);
  for (std::size_t i = 0; i < most; ++i)
    kept.push_back(phases[i * (phases.size() - 1) / (most - 1)]);
  return kept;
}

}  // namespace

struct Album::Contents {
  unsigned thrift;
  Table shapes;
  Table cells;
  Table pictures;
  std::vector<scene::BlockKey> blocks;
  std::vector<SourceGraph> graphs;  ///< one for each of `blocks`
  json films = json::array();

  std::size_t graph_of(const replay::Side& side) {
    const auto index =
        static_cast<std::size_t>(std::ranges::find(blocks, scene::BlockKey(side)) - blocks.begin());
    if (index == blocks.size()) {
      blocks.emplace_back(side);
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

  std::size_t add_cell(const replay::Player& player, std::size_t index, const scene::Target& target,
                       replay::AccessId access) {
    const replay::Side& side = player.side(index);
    SourceGraph& graph = graphs[graph_of(side)];
    const std::string tip = target.tip(target.box.centre());
    const scene::Box box = target.box;
    return cells.number_of(json_text({std::lround(box.min.x), std::lround(box.min.y),
                                      std::lround(box.width()), std::lround(box.height()),
                                      graph.node_of(side, access), tip.substr(0, tip.find('\n')),
                                      graph.sentence(side, access, player.reference_for(index))}));
  }

  std::size_t add_picture(replay::Player& player, const Figure& figure) {
    const replay::Side& side = player.side(figure.side);
    scene::Scene drawn = figure.lay_out(player);
    json picture = {{"sentence", ""}, {"graph", 0}};
    std::vector<std::size_t> clickable;
    for (const scene::Target& target : drawn.targets) {
      // The page sets the sentence as text, which can wrap, change and be read aloud.
      if (target.name == "sentence") {
        picture["sentence"] = target.tip({});
        drawn.size.y = std::floor(target.box.min.y);
      }
      const replay::AccessId access = target.access.value_or(replay::no_access);
      if (access == replay::no_access || !side.flow().has_sources()) continue;
      picture["graph"] = graph_of(side);
      clickable.push_back(add_cell(player, figure.side, target, access));
    }
    picture["cells"] = differences(clickable);
    picture["shapes"] = differences(
        shapes_in(scene::to_svg(drawn, scene::Theme().colours().panel, figure.info->summary)));
    return pictures.number_of(json_text(picture));
  }
};

Album::Album(unsigned thrift) : contents_(std::make_unique<Contents>(thrift)) {}

Album::~Album() = default;

std::size_t Album::add_film(replay::Player& player, std::span<const std::string_view> views) {
  std::vector<Figure> figures;
  for (std::size_t side = 0; side < player.shown(); ++side) {
    for (const std::string_view name : views) figures.push_back(make_figure(player, side, name));
  }
  const auto stop = [&](const std::string& label) {
    json pictures = json::array();
    for (const Figure& figure : figures) pictures.push_back(contents_->add_picture(player, figure));
    return json{{"label", label}, {"pictures", pictures}};
  };

  const std::size_t leader = player.leader() < player.shown() ? player.leader() : 0;
  const replay::Side& side = player.side(leader);
  const bool moves = side.block() != nullptr && views[0] != "timing" && views[0] != "traffic" &&
                     views[0] != "output";
  const model::Position now = side.point().position;
  json opening = stop("this moment");
  json stops = json::array();
  std::size_t before = 0;
  for (const replay::Phase& phase :
       moves ? stops_of(side, most_stops >> contents_->thrift) : std::vector<replay::Phase>()) {
    if (phase.end == now) {
      opening["label"] = phase.label;
      continue;
    }
    before += phase.end < now ? 1 : 0;
    player.seek(leader, side.moment_at(phase.end));
    stops.push_back(stop(phase.label));
  }
  stops.insert(stops.begin() + static_cast<std::ptrdiff_t>(before), opening);
  contents_->films.push_back({{"stops", stops}, {"opening", before}});
  return contents_->films.size() - 1;
}

std::string Album::packed() const {
  json graphs = json::array();
  for (const SourceGraph& graph : contents_->graphs) {
    json& nodes = graphs.emplace_back(json::array());
    for (const SourceGraph::Node& node : graph.nodes())
      nodes.push_back({node.label, node.cut ? json() : json(differences(node.sources))});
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
