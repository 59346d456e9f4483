#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "replay/history.h"
#include "replay/region.h"
#include "replay/source_lines.h"
#include "scene/scrolling.h"
#include "scene/sides.h"

namespace smemlab::scene {

/// The list of one side's accesses to one cell.
class CellHistory {
 public:
  /// The side must have a block.
  void lay_out(Canvas& canvas, replay::Player& player, std::size_t index, replay::ByteRange range,
               Box box);

 private:
  struct Row {
    /// `origin` says where the value at the start came from.
    enum class Kind : std::uint8_t { start, origin, barriers, access };

    Kind kind = Kind::start;
    std::uint32_t position = 0;
    std::uint32_t first_barrier = 0;  ///< of those between two accesses, from 1
    std::uint32_t first_event = 0;    ///< of an access, in `events_`
    std::uint32_t times = 1;          ///< that the very same access follows itself
  };

  void open(const replay::Side& side, replay::ByteRange range);
  void keep_in_sight(std::ptrdiff_t rows_passed, float line, float height);
  void go(replay::Player& player, std::size_t index, Row row) const;
  void add_summary(Canvas& canvas, const replay::Player& player, std::size_t index, Box& box) const;
  [[nodiscard]] std::string start_text(const replay::Side& side) const;
  /// Gives all of its words.
  std::string add_row(Canvas& canvas, const replay::Side& side, Row row, Box line) const;

  std::shared_ptr<const model::Trace> trace_;
  std::optional<replay::SourceLines> source_;

  std::pair<BlockKey, replay::ByteRange> key_;
  replay::Cell cell_;
  std::vector<std::uint32_t> events_;  ///< that touch the cell
  std::vector<Row> rows_;
  std::optional<replay::StaleSource> stale_;
  std::ptrdiff_t rows_passed_ = -1;
  Scroll scroll_;
};

}  // namespace smemlab::scene
