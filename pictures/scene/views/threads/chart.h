#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "replay/block_index.h"
#include "replay/side.h"

namespace smemlab::scene {

/// Consecutive events of a block, divided evenly among columns.
struct Stretch {
  model::Position first = 0;
  model::Position count = 1;
  std::size_t columns = 1;  ///< at most `count`

  [[nodiscard]] model::Position end() const { return first + count; }

  /// An event outside the stretch gets the nearest column.
  [[nodiscard]] std::size_t column_of(model::Position event) const;
  bool operator==(const Stretch&) const = default;
};

/// One thread's part in an event.
struct ThreadEvent {
  model::Position event = 0;
  std::uint32_t thread = 0;
};

struct RaceLink {
  ThreadEvent earlier;
  ThreadEvent later;
};

/// What each warp did in each column of a stretch. The events of a column are merged, never
/// sampled, so every fault leaves a mark.
class ThreadChart {
 public:
  struct Cell {
    model::LaneMask reads = 0;
    model::LaneMask writes = 0;
    model::LaneMask atomics = 0;
    model::LaneMask warp_syncs = 0;
    model::LaneMask exits = 0;
    model::LaneMask waiting = 0;   ///< at a barrier
    model::LaneMask diverged = 0;  ///< waiting at a divergent one
    model::LaneMask faulty = 0;    ///< of accesses
    replay::FaultSet faults = 0;
    std::uint32_t events = 0;
    model::Position shown = 0;  ///< the first with the gravest fault, or else the last event
  };

  /// The threads that wait at one of the barriers of a divergence.
  struct Waiters {
    model::Event first;  ///< arrival
    model::Position arrival = 0;
    std::uint32_t lowest = 0;
    std::uint32_t count = 0;
  };

  ThreadChart() = default;

  /// The side must have a block with at least the stretch's events.
  ThreadChart(const replay::Side& side, Stretch stretch);

  [[nodiscard]] const Cell& cell(unsigned warp, std::size_t column) const {
    return cells_[(warp * stretch_.columns) + column];
  }

  /// The lanes and faults of all cells together.
  [[nodiscard]] const Cell& total() const { return total_; }

  /// One release for each column that has any.
  [[nodiscard]] const std::vector<model::Position>& walls() const { return walls_; }

  /// One for each cell in which a race is completed.
  [[nodiscard]] const std::vector<RaceLink>& links() const { return links_; }

  /// Of the block's divergent barrier, by their lowest thread; else empty.
  [[nodiscard]] const std::vector<Waiters>& waiters() const { return waiters_; }

  /// The event that lets them go on; the number of events if none does.
  [[nodiscard]] model::Position divergent_release() const { return divergent_release_; }

 private:
  Cell& cell_at(unsigned warp, model::Position event);
  void add_event(const replay::Side& side, model::Position index);
  void add_faults(const model::Block& block);
  void add_waiters(const replay::Side& side);

  Stretch stretch_;
  std::vector<Cell> cells_;
  Cell total_;
  std::vector<model::Position> walls_;
  std::vector<RaceLink> links_;
  std::vector<Waiters> waiters_;
  model::Position divergent_release_ = 0;
};

/// The race that an event completes, if any.
std::optional<RaceLink> race_at(const model::Block& block, model::Position event);

}  // namespace smemlab::scene
