#include "pages/source_graph.h"

#include <fmt/format.h>

#include <algorithm>

#include "replay/flow/explanation.h"
#include "scene/wording.h"

namespace smemlab::web {

using replay::AccessId;

namespace {

std::string deed_text(const replay::Side& side, AccessId store) {
  const replay::Flow& flow = side.flow();
  return fmt::format("{}, {}", scene::thread_text(side, flow[store].thread),
                     scene::line_text(flow.location_of(store)));
}

std::string read_note(const replay::Side& side, const replay::Flow::Access& read) {
  using Kind = replay::Harm::Kind;
  if (read.harm.kind == Kind::outside) return "outside its array";
  if (read.harm.kind == Kind::misaligned) return "misaligned";
  if (read.writer != replay::no_access) return deed_text(side, read.writer);
  return read.harm.kind == Kind::unwritten ? "never written" : "";
}

}  // namespace

/// A buffer that the block both reads and writes is drawn twice: as it was found, and as it is
/// left.
std::size_t SourceGraph::cell_of(const replay::Flow::Access& access) {
  const bool is_input = access.place.space != model::Space::shared &&
                        access.kind == model::EventKind::load && access.writer == replay::no_access;
  return cells_.try_emplace({access.place, is_input}, cells_.size()).first->second;
}

std::size_t SourceGraph::stored(const replay::Side& side, AccessId store) {
  const auto [known, is_new] = stores_.try_emplace(store, nodes_.size());
  if (is_new) {
    const replay::Flow& flow = side.flow();
    nodes_.push_back({fmt::format("{} = {}", flow.name_of(store), replay::value_text(side, store)),
                      flow[store].writes() ? deed_text(side, store) : "never written", false,
                      cell_of(flow[store])});
    unfollowed_.push_back(store);
  }
  return known->second;
}

std::size_t SourceGraph::read(const replay::Side& side, AccessId load) {
  const replay::Flow::Access& access = side.flow()[load];
  const std::string label =
      fmt::format("{} = {}", side.flow().name_of(load), replay::read_text(side, load));
  const std::string note = read_note(side, access);
  const auto [known, is_new] = reads_.try_emplace({label, note, access.writer}, nodes_.size());
  if (!is_new) return known->second;
  nodes_.push_back({label, note, true, cell_of(access)});
  if (access.writer == replay::no_access) return known->second;
  std::vector<std::size_t> writers{stored(side, access.writer)};
  if (!access.writes()) {
    for (const AccessId other : side.flow().sources(load)) writers.push_back(stored(side, other));
  }
  nodes_[known->second].sources = std::move(writers);
  return known->second;
}

std::size_t SourceGraph::node_of(const replay::Side& side, AccessId access) {
  const bool is_read = side.flow()[access].kind == model::EventKind::load;
  const std::size_t node = is_read ? read(side, access) : stored(side, access);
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
