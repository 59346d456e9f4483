#include "pages/source_graph.h"

#include <fmt/format.h>

#include <algorithm>

#include "replay/flow/explanation.h"
#include "scene/wording.h"

namespace smemlab::web {

using replay::AccessId;

std::size_t SourceGraph::stored(const replay::Side& side, AccessId store) {
  const auto [known, is_new] = stores_.try_emplace(store, nodes_.size());
  if (is_new) {
    const replay::Flow& flow = side.flow();
    nodes_.push_back({fmt::format(
        "{} = {} ({}, {})", flow.name_of(store), replay::value_text(side, store),
        scene::thread_text(side, flow[store].thread), scene::line_text(flow.location_of(store)))});
    unfollowed_.push_back(store);
  }
  return known->second;
}

std::size_t SourceGraph::read(const replay::Side& side, AccessId load) {
  const replay::Flow::Access& access = side.flow()[load];
  if (access.writer != replay::no_access) return stored(side, access.writer);
  using Kind = replay::Harm::Kind;
  std::string label =
      fmt::format("{} = {}{}", side.flow().name_of(load), replay::value_text(side, load),
                  access.harm.kind == Kind::unwritten ? " (never written)"
                  : access.harm.kind == Kind::outside ? " (outside its array)"
                                                      : "");
  const auto [known, is_new] = found_.try_emplace(label, nodes_.size());
  if (is_new) nodes_.push_back({std::move(label)});
  return known->second;
}

std::size_t SourceGraph::node_of(const replay::Side& side, AccessId access) {
  const std::size_t node = side.flow()[access].writes() ? stored(side, access) : read(side, access);
  while (!unfollowed_.empty()) {
    const AccessId store = unfollowed_.back();
    unfollowed_.pop_back();
    const std::vector<AccessId> loads = side.flow().sources(store);
    if (nodes_.size() > most_nodes_) {
      nodes_[stores_[store]].cut = !loads.empty();
      continue;
    }
    std::vector<std::size_t> sources;
    sources.reserve(loads.size());
    for (const AccessId load : loads) sources.push_back(read(side, load));
    std::ranges::sort(sources);
    sources.erase(std::ranges::unique(sources).begin(), sources.end());
    nodes_[stores_[store]].sources = std::move(sources);
  }
  return node;
}

const std::string& SourceGraph::sentence(const replay::Side& side, AccessId access,
                                         const replay::Side* reference) {
  const auto [known, is_new] =
      sentences_.try_emplace({access, reference == nullptr ? nullptr : &reference->trace()});
  if (is_new) known->second = replay::explain(side, access, reference);
  return known->second;
}

}  // namespace smemlab::web
