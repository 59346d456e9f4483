#pragma once

#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "replay/flow/flow.h"
#include "replay/side.h"

namespace smemlab::web {

/// Where the values in the pictures of one block come from, for a page to follow without a trace.
/// A store's sources are reads, and a read's are the stores that it saw, if there are any. Each
/// call takes a side that stands in that block.
class SourceGraph {
 public:
  struct Node {
    std::string label;  ///< "tile[0][3] = 5", as it was stored or read
    std::string note;   ///< "thread 3, line 18", "never written"
    bool is_read = false;
    std::size_t cell = 0;  ///< the same for all nodes of one cell of a picture of memory
    std::vector<std::size_t> sources;
    bool cut = false;  ///< it has sources, for which there was no room
  };

  explicit SourceGraph(std::size_t most_nodes) : most_nodes_(most_nodes) {}

  std::size_t node_of(const replay::Side& side, replay::AccessId access);

  /// `replay::explain`, worked out once for each access.
  const std::string& sentence(const replay::Side& side, replay::AccessId access,
                              const replay::Side* reference);

  [[nodiscard]] const std::vector<Node>& nodes() const { return nodes_; }

 private:
  std::size_t stored(const replay::Side& side, replay::AccessId store);
  std::size_t read(const replay::Side& side, replay::AccessId load);
  std::size_t cell_of(const replay::Flow::Access& access);

  std::size_t most_nodes_;
  std::vector<Node> nodes_;
  std::map<replay::AccessId, std::size_t> stores_;
  /// Reads of one value from one store are one node.
  std::map<std::tuple<std::string, std::string, replay::AccessId>, std::size_t> reads_;
  std::map<std::pair<replay::Place, bool>, std::size_t> cells_;
  std::vector<replay::AccessId> unfollowed_;
  std::map<std::pair<replay::AccessId, const model::Trace*>, std::string> sentences_;
};

}  // namespace smemlab::web
