#pragma once

#include <map>
#include <string>
#include <vector>

#include "replay/flow/flow.h"
#include "replay/side.h"

namespace smemlab::web {

/// Where the values in the pictures of one block come from, for a page to follow without a trace.
/// A node is a store, or a value that the block found in memory. Each call takes a side that
/// stands in that block.
class SourceGraph {
 public:
  struct Node {
    std::string label;  ///< "tile[0][3] = 5 (thread 3, line 18)"
    std::vector<std::size_t> sources;
    bool cut = false;  ///< it has sources, for which there was no room
  };

  explicit SourceGraph(std::size_t most_nodes) : most_nodes_(most_nodes) {}

  /// The node of the value that an access stored or read.
  std::size_t node_of(const replay::Side& side, replay::AccessId access);

  /// `replay::explain`, worked out once for each access.
  const std::string& sentence(const replay::Side& side, replay::AccessId access,
                              const replay::Side* reference);

  [[nodiscard]] const std::vector<Node>& nodes() const { return nodes_; }

 private:
  std::size_t stored(const replay::Side& side, replay::AccessId store);
  std::size_t read(const replay::Side& side, replay::AccessId load);

  std::size_t most_nodes_;
  std::vector<Node> nodes_;
  std::map<replay::AccessId, std::size_t> stores_;
  std::map<std::string, std::size_t> found_;  ///< by label
  std::vector<replay::AccessId> unfollowed_;
  std::map<std::pair<replay::AccessId, const model::Trace*>, std::string> sentences_;
};

}  // namespace smemlab::web
