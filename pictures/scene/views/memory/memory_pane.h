#pragma once

#include "scene/scrolling.h"
#include "scene/sides.h"
#include "scene/views/memory/tiles.h"
#include "scene/views/memory/title.h"

namespace smemlab::scene {

/// What the two sides' pictures share.
struct MemoryOptions {
  int zoom = 0;
  bool raw = false;
  bool plain = false;  ///< no controls
};

/// The picture of one side's shared memory.
class MemoryPane {
 public:
  /// The side must have a block.
  void lay_out(Canvas& canvas, replay::Player& player, std::size_t side, MemoryOptions& options,
               Box box);

  /// Where a byte's cell was in the last scene.
  [[nodiscard]] std::optional<Box> box_of(std::int64_t byte, model::Id origin = model::no_id) const;

 private:
  struct Frame;

  void open_block(const Frame& frame);
  void add_controls(const Frame& frame, Box& line) const;
  void update_plan(const Frame& frame, Point room);
  void reveal(const Frame& frame, Point room);
  void add_cells(const Frame& frame, Box visible);
  void add_labels(const Frame& frame) const;
  void add_target(const Frame& frame);
  [[nodiscard]] std::optional<std::pair<std::size_t, replay::Cell>> cell_at(Point point) const;
  [[nodiscard]] std::optional<Box> box_in_plan(std::int64_t byte, model::Id origin) const;
  [[nodiscard]] std::optional<Box> locate(const replay::Side& side, model::MemoryAddress address,
                                          unsigned width) const;

  // Each key stands above what is worked out from it.
  std::tuple<BlockKey, BlockKey, bool> block_key_;
  std::vector<replay::Region> regions_;
  std::vector<Title> titles_;
  std::vector<unsigned> characters_;
  std::string stale_origin_;

  std::tuple<Point, float, int, replay::Colouring> plan_key_;
  MemoryPlan plan_;

  std::tuple<replay::Point, replay::Point, replay::Colouring, ThemeKind,
             std::vector<replay::ByteRange>>
      looks_key_;
  std::vector<LegendEntry> legend_;

  Box tiles_key_;                        ///< the part of the plan that is in sight
  std::shared_ptr<const Shapes> tiles_;  ///< null if they must be made again

  Scroll scroll_;
  std::optional<replay::ByteRange> selected_;
  std::optional<std::int64_t> reveal_;  ///< a byte to scroll to
  bool plan_stale_ = true;
  Point origin_;  ///< of the plan, in the scene
  Box visible_;
};

}  // namespace smemlab::scene
