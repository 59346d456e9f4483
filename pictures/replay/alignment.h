#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "model/trace.h"

namespace smemlab::replay {

/// Finds the point in one run that matches a point in another, of the same or a changed program.
///
/// Lines match by their text, and the lines of one change match each other. Barriers that both
/// runs pass divide a block into stretches; within one, a warp's nth event on a line matches that
/// warp's nth event on the matching line. So an added barrier or another schedule shifts nothing.
class Alignment {
 public:
  Alignment(std::shared_ptr<const model::Trace> first, std::shared_ptr<const model::Trace> second);

  /// The other run's match for a moment in run `from` (0 or 1): in the same block if it was kept,
  /// else in the nearest one, unless a block of the other run is named. Nothing if either run lacks
  /// a block.
  std::optional<model::Moment> match(std::size_t from, const model::Moment& moment,
                                     const model::Block* within = nullptr);

  /// Whether two lines, of the first run and of the second, match.
  [[nodiscard]] bool same_line(model::Location first, model::Location second) const;

 private:
  /// A line's group, a warp and a kind of event. Only events of one key can match.
  using Key = std::uint64_t;

  struct Run {
    std::shared_ptr<const model::Trace> trace;
    std::vector<std::size_t> first_lines;    ///< in `line_groups`, of each file and of the end
    std::vector<std::uint32_t> line_groups;  ///< equal for lines that match; 0 is none
    const model::Block* block = nullptr;
    std::vector<Key> keys;                                       ///< of the block's events
    std::unordered_map<Key, std::vector<std::uint32_t>> events;  ///< their indices, by key
    std::vector<model::Position> anchors;  ///< its start, the common barriers, its end

    [[nodiscard]] std::uint32_t group(model::Location location) const;
    void open(const model::Block& next);

    /// The events of a key between an anchor and the next.
    [[nodiscard]] std::span<const std::uint32_t> events_in(std::size_t stretch, Key key) const;
  };

  void pair_barriers();
  static model::Position match_position(const Run& ours, const Run& theirs,
                                        model::Position position);

  std::array<Run, 2> runs_;
};

}  // namespace smemlab::replay
