#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "gui/views/panes.h"
#include "replay/history.h"
#include "replay/region.h"
#include "replay/source_lines.h"

namespace smemlab::gui {

/// The list of one side's accesses to one cell.
class CellHistory {
 public:
  /// Fills the current window. The side must have a block.
  void draw(const Theme& theme, replay::Player& player, std::size_t index, replay::ByteRange range);

 private:
  struct Row {
    /// `origin` says where the value at the start came from.
    enum class Kind : std::uint8_t { start, origin, barriers, access };

    Kind kind = Kind::start;
    std::uint32_t position = 0;
    std::uint32_t first_barrier = 0;  ///< of those between two accesses, from 1
  };

  void open(const replay::Side& side, replay::ByteRange range);
  void keep_in_sight(std::ptrdiff_t rows_passed);
  void go(replay::Player& player, std::size_t index, Row row) const;
  void draw_summary(const Theme& theme, const replay::Player& player, std::size_t index) const;
  [[nodiscard]] std::string start_text(const replay::Side& side) const;
  void draw_row(const Theme& theme, const replay::Side& side, Row row) const;

  std::shared_ptr<const trace::Trace> trace_;
  std::optional<replay::SourceLines> source_;

  std::pair<BlockKey, replay::ByteRange> key_;
  replay::Cell cell_;
  std::vector<Row> rows_;
  std::optional<replay::StaleSource> stale_;
  std::ptrdiff_t rows_passed_ = -1;
};

}  // namespace smemlab::gui
