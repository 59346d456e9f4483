#include "scene/views/sources/framing.h"

namespace smemlab::scene {
namespace {

/// Where a stretch of `shown` must start to hold the first of the wanted places, and as many more
/// as it can.
std::int64_t start_to_hold(const std::vector<Spot>& wanted, std::int64_t Spot::* axis,
                           std::int64_t shown, std::int64_t all) {
  if (wanted.empty() || shown >= all) return 0;
  std::int64_t low = wanted[0].*axis;
  std::int64_t high = low;
  for (const Spot& spot : wanted) {
    if (std::max(high, spot.*axis) - std::min(low, spot.*axis) >= shown) continue;
    low = std::min(low, spot.*axis);
    high = std::max(high, spot.*axis);
  }
  return std::clamp(high < shown ? 0 : low - ((shown - (high - low + 1)) / 2), std::int64_t{0},
                    all - shown);
}

Spot start_for(const Sheet& sheet, const std::vector<Spot>& wanted) {
  return {start_to_hold(wanted, &Spot::row, sheet.rows, sheet.all_rows()),
          start_to_hold(wanted, &Spot::column, sheet.columns, sheet.all_columns())};
}

/// The foremost spot counts for more than all others.
std::pair<bool, std::ptrdiff_t> spots_held(const Sheet& sheet, Spot start,
                                           const std::vector<Spot>& wanted) {
  const auto is_shown = [&](Spot spot) { return shows(sheet, start, spot); };
  return {!wanted.empty() && is_shown(wanted[0]), std::ranges::count_if(wanted, is_shown)};
}

}  // namespace

Spot SheetGrid::spot_of(std::int64_t cell) const {
  if (area.width != 0)
    return {(cell / area.width) - origin.row, (cell % area.width) - origin.column};
  return {(cell - origin.column) / sheet.all_columns(),
          (cell - origin.column) % sheet.all_columns()};
}

// A buffer has as many cells as on the other side, so that what is missing shows.
std::optional<std::int64_t> SheetGrid::cell_at(Spot spot) const {
  if (area.width != 0) {
    const std::int64_t cell = ((origin.row + spot.row) * area.width) + origin.column + spot.column;
    const bool inside = spot.row < sheet.matrix_rows && spot.column < sheet.matrix_columns &&
                        origin.column + spot.column < area.width && cell < area.region.cell_count();
    return inside ? std::optional(cell) : std::nullopt;
  }
  const std::int64_t cell = origin.column + (spot.row * sheet.all_columns()) + spot.column;
  const bool inside = cell < std::min(origin.column + sheet.cells, area.region.cell_count());
  return inside ? std::optional(cell) : std::nullopt;
}

std::string SheetGrid::extent_text(const model::Program& program, Spot start) const {
  const auto first = cell_at(start);
  if (!first) return "nothing";
  Spot end{start.row + sheet.rows - 1, start.column};
  while (!cell_at(end)) --end.row;
  // Only the last row can be short.
  Spot right{start.row, start.column + sheet.columns - 1};
  while (!cell_at(right)) --right.column;
  for (end.column += sheet.columns - 1; !cell_at(end);) --end.column;
  const std::int64_t last = cell_at(end).value_or(*first);
  const bool whole = start == Spot{} && !cell_at({sheet.rows, 0}) &&
                     (sheet.matrix_columns == 0 || !cell_at({0, sheet.columns}));
  if (whole && origin == Spot{}) return "";
  const replay::Region& region = area.region;
  const std::int64_t fields = std::ssize(region.fields);
  const std::int64_t before = region.first * region.row_elements() * fields;
  if (region.inner_shape.size() > 1) {
    const auto indices = [&](std::int64_t cell) {
      return area.name_of(program, area.place_of(region.cell(cell))).substr(region.name.size());
    };
    return fmt::format("{}\u2013{}", indices(*first), indices(last));
  }
  if (area.width == 0)
    return fmt::format("{}\u2013{}", (*first + before) / fields, (last + before) / fields);
  const std::int64_t top = (*first / area.width) + (before / area.width);
  return fmt::format("[{}\u2013{}][{}\u2013{}]", top, top + end.row - start.row,
                     *first % area.width / fields, (origin.column + right.column) / fields);
}

bool shows(const Sheet& sheet, Spot start, Spot spot) {
  return spot.row >= start.row && spot.row < start.row + sheet.rows &&
         spot.column >= start.column && spot.column < start.column + sheet.columns;
}

void Framing::update(const Sheet& sheet, const Wanted& wanted) {
  last_ = {static_cast<float>(sheet.all_columns() - sheet.columns),
           static_cast<float>(sheet.all_rows() - sheet.rows)};
  move({});
  if (!changed(key_, {wanted, sheet.rows, sheet.columns})) return;
  const std::vector<Spot>& leading = wanted[wanted[0].empty() ? 1 : 0];
  Spot common = start_for(sheet, leading);
  if (spots_held(sheet, start(0), leading) >= spots_held(sheet, common, leading)) common = start(0);
  for (std::size_t side = 0; side < wanted.size(); ++side) {
    const Spot own = start_for(sheet, wanted[side]);
    const Spot best = spots_held(sheet, own, wanted[side]) > spots_held(sheet, common, wanted[side])
                          ? own
                          : common;
    starts_[side] = {static_cast<float>(best.column), static_cast<float>(best.row)};
  }
}

void Framing::move(Point by) {
  for (Point& start : starts_)
    start = {std::clamp(start.x + by.x, 0.0F, last_.x), std::clamp(start.y + by.y, 0.0F, last_.y)};
}

}  // namespace smemlab::scene
