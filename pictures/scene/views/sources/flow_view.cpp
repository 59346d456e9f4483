#include <fmt/ranges.h>

#include "replay/block_index.h"
#include "scene/views/sources/sheets.h"
#include "scene/wording.h"

namespace smemlab::scene {
namespace {

struct Spot {
  std::int64_t row = 0;
  std::int64_t column = 0;
};

/// Numbers a side's cells of a sheet by row and column, from the first that is worth showing.
struct SheetGrid {
  const Sheet& sheet;
  const replay::Area& area;

  /// Of one long row. A buffer has as many cells as on the other side, so that what is missing
  /// shows.
  [[nodiscard]] std::int64_t last_cell() const {
    return area.space == model::Space::shared
               ? area.last_cell
               : std::min(area.first_cell + sheet.cells, area.region.cell_count()) - 1;
  }

  [[nodiscard]] Spot spot_of(std::int64_t cell) const {
    if (area.width != 0)
      return {(cell / area.width) - (area.first_cell / area.width),
              (cell % area.width) - area.first_column};
    return {(cell - area.first_cell) / sheet.all_columns(),
            (cell - area.first_cell) % sheet.all_columns()};
  }

  [[nodiscard]] std::optional<std::int64_t> cell_at(Spot spot) const {
    const std::int64_t cell = area.width == 0
                                  ? area.first_cell + (spot.row * sheet.all_columns()) + spot.column
                                  : (((area.first_cell / area.width) + spot.row) * area.width) +
                                        area.first_column + spot.column;
    const bool inside = area.width == 0 ? cell <= last_cell()
                                        : area.first_column + spot.column <= area.last_column &&
                                              cell / area.width <= area.last_cell / area.width &&
                                              cell < area.region.cell_count();
    return inside ? std::optional(cell) : std::nullopt;
  }
};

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

/// What the block read from global memory, its shared arrays, and what it wrote.
class FlowView final : public View {
 public:
  void lay_out(Canvas& canvas, replay::Player& player, Box box) override {
    std::vector<BlockKey> blocks;
    for (std::size_t side = 0; side < player.size(); ++side) {
      blocks.emplace_back(player.side(side));
      if (player.side(side).block() != nullptr) readings_[side].update(player, side);
    }
    if (changed(blocks_, blocks)) sheets_ = sheets_of(player);
    if (changed(revision_, readings_[0].revision()) || pans_.size() != sheets_.size())
      pans_.assign(sheets_.size(), {});
    blocks_side_by_side(canvas, player, box, [&](std::size_t side, Box column) {
      add_side(canvas, player, side, column);
    });
  }

 private:
  void add_side(Canvas& canvas, replay::Player& player, std::size_t side, Box box) {
    if (sheets_.empty()) return canvas.remark(box, "This block uses no shared or global memory.");
    if (!canvas.only_side && player.size() > 1) {
      Box line = box.take_top(std::round(canvas.px(20)));
      add_side_name(canvas, player, side, line);
    }
    add_sentence(canvas, box, player.side(side), readings_[side]);
    arrange(canvas, sheets_, box.size());
    boxes_.clear();
    for (std::size_t index = 0; index < sheets_.size(); ++index) {
      if (sheets_[index].rows != 0) add_sheet(canvas, player, side, index, box.min);
    }
    if (const auto progress = player.phase_progress())
      add_motion(canvas, player.side(side), *progress);
  }

  /// The same for both sides: that of the first one that has something to show there.
  Spot first_spot(const replay::Player& player, std::size_t index) {
    const Sheet& sheet = sheets_[index];
    std::vector<Spot> wanted;
    for (std::size_t side = 0; side < player.size() && wanted.empty(); ++side) {
      if (sheet.areas[side] == model::no_id) continue;
      const SheetGrid grid{sheet, player.side(side).flow().areas()[sheet.areas[side]]};
      for (const std::int64_t cell : readings_[side].focus_in(sheet.areas[side], sheet.is_input()))
        wanted.push_back(grid.spot_of(cell));
    }
    const Spot start{start_to_hold(wanted, &Spot::row, sheet.rows, sheet.all_rows()),
                     start_to_hold(wanted, &Spot::column, sheet.columns, sheet.all_columns())};
    Point& pan = pans_[index];
    pan = {std::clamp(pan.x, static_cast<float>(-start.column),
                      static_cast<float>(sheet.all_columns() - sheet.columns - start.column)),
           std::clamp(pan.y, static_cast<float>(-start.row),
                      static_cast<float>(sheet.all_rows() - sheet.rows - start.row))};
    return {start.row + std::lround(pan.y), start.column + std::lround(pan.x)};
  }

  static std::string extent_text(const Sheet& sheet, const replay::Area& area, Spot start) {
    const std::int64_t first = SheetGrid{sheet, area}.cell_at(start).value_or(area.first_cell) +
                               (area.region.first * area.region.row_elements() * sheet.fields);
    const bool whole = sheet.rows == sheet.all_rows() && sheet.columns == sheet.all_columns();
    if (whole && (area.space == model::Space::shared || area.first_cell == 0)) return "";
    if (area.width == 0) {
      const std::int64_t end = std::min(first + (sheet.rows * sheet.columns),
                                        first + SheetGrid{sheet, area}.last_cell() -
                                            area.first_cell + 1 - (start.row * sheet.columns));
      return fmt::format("{}\u2013{}", first / sheet.fields, (end - 1) / sheet.fields);
    }
    const std::int64_t column = (area.first_column + start.column);
    const std::int64_t row = (first - column) / area.width;
    return fmt::format("[{}\u2013{}][{}\u2013{}]", row, row + sheet.rows - 1, column / sheet.fields,
                       std::min(column + sheet.columns - 1, area.last_column) / sheet.fields);
  }

  static void add_label(Canvas& canvas, Box line, const Sheet& sheet, const std::string& name,
                        const std::string& more) {
    const Palette& colours = canvas.colours();
    line.min.y += canvas.px(3);
    {
      const FontScope font(canvas, Font::code_bold, code_size + 1);
      canvas.label(line, name, colours.text);
    }
    const FontScope font(canvas, Font::text, text_size);
    constexpr std::array stages{"read from global", "shared", "written to global"};
    const bool narrow = line.width() < canvas.px(220);
    constexpr std::array short_stages{"read", "shared", "written"};
    const std::string stage =
        (narrow ? short_stages : stages).at(static_cast<std::size_t>(sheet.stage));
    const std::string both =
        more.empty() ? stage
                     : stage + ", " + (narrow || more.starts_with("the") ? "" : "showing ") + more;
    canvas.label(line, canvas.text_width(both) <= line.width() || more.empty() ? both : more,
                 colours.muted);
  }

  void add_sheet(Canvas& canvas, replay::Player& player, std::size_t side, std::size_t index,
                 Point origin) {
    const Sheet& sheet = sheets_[index];
    const replay::Side& shown = player.side(side);
    const std::span areas = shown.flow().areas();
    if (sheet.areas[side] == model::no_id) {
      const auto owner = std::ranges::find_if(areas, [&](const replay::Area& area) {
        return std::ranges::count(area.region.aliases, sheet.name) != 0;
      });
      if (owner != areas.end())
        add_label(canvas, sheet.label.moved(origin), sheet, sheet.name,
                  "the very same cells as " + owner->region.name);
      return;
    }
    const replay::Area& area = areas[sheet.areas[side]];
    const SheetGrid grid{sheet, area};
    const Spot start = first_spot(player, index);
    std::vector<std::string> names{sheet.name};
    names.insert(names.end(), area.region.aliases.begin(), area.region.aliases.end());
    add_label(canvas, sheet.label.moved(origin), sheet, fmt::format("{}", fmt::join(names, " = ")),
              extent_text(sheet, area, start));

    const Point corner{origin.x + sheet.corner.x, origin.y + sheet.corner.y};
    const Box whole{corner,
                    {corner.x + (static_cast<float>(sheet.columns) * sheet.cell.x),
                     corner.y + (static_cast<float>(sheet.rows) * sheet.cell.y)}};
    if (sheet.rows < sheet.all_rows() || sheet.columns < sheet.all_columns()) {
      Point& pan = pans_[index];
      canvas.target(
          {.box = whole,
           .drag =
               [&pan, cell = sheet.cell](Point, Point moved) {
                 pan = {pan.x - (moved.x / cell.x), pan.y - (moved.y / cell.y)};
               },
           .wheel = [&pan](Point, Point turned) { pan = {pan.x - turned.x, pan.y - turned.y}; }});
    }
    for (std::int64_t row = 0; row < sheet.rows; ++row) {
      for (std::int64_t column = 0; column < sheet.columns; ++column) {
        const auto cell = grid.cell_at({start.row + row, start.column + column});
        if (!cell) continue;
        const Point at{corner.x + (static_cast<float>(column) * sheet.cell.x),
                       corner.y + (static_cast<float>(row) * sheet.cell.y)};
        const Box box{at, {at.x + sheet.cell.x, at.y + sheet.cell.y}};
        const CellLook& look = readings_[side].look_of(sheet.areas[side], *cell, sheet.is_input());
        const replay::Place place = area.place_of(area.region.cell(*cell));
        const std::string name = area.name_of(shown.program(), place);
        add_cell(canvas, shown.program(), box, look, sheet.scale);
        boxes_[{place.space, place.offset, sheet.is_input()}] = box;
        canvas.target(
            {.box = box,
             .name = fmt::format("{}/{}{}", name_on_side("flow", side),
                                 sheet.is_input() ? "read " : "", name),
             .tip = [this, side, look, name](Point) { return readings_[side].tip_of(look, name); },
             .click =
                 [&player, side, look, place](Point) {
                   player.ask_why(
                       side, look.access == no_access ? std::nullopt : std::optional(look.access));
                   if (place.space == model::Space::shared)
                     player.select(side, replay::ByteRange{place.offset, place.size});
                 },
             .lights_up = look.access != no_access,
             .access = look.access});
      }
    }
  }

  /// Each value that the coming phase stores sets out from its last source.
  void add_motion(Canvas& canvas, const replay::Side& side, float progress) const {
    const replay::Flow& flow = side.flow();
    const std::size_t interval = side.index().barriers_before(side.point().position);
    const auto box_of = [&](AccessId id) {
      const replay::Place& place = flow[id].place;
      const auto found = boxes_.find({place.space, place.offset, is_input(flow[id])});
      return found == boxes_.end() ? nullptr : &found->second;
    };
    for (AccessId id = 0; id < flow.accesses().size(); ++id) {
      const Box* to = flow[id].writes() && flow[id].interval == interval &&
                              flow[id].event >= side.point().position
                          ? box_of(id)
                          : nullptr;
      if (to == nullptr) continue;
      const std::vector<AccessId> sources = flow.sources(id);
      const AccessId source = sources.empty() ? no_access : sources[sources.size() / 2];
      if (const Box* from = source == no_access ? nullptr : box_of(source))
        add_moving_value(canvas, side, source, *from, *to, progress);
    }
  }

  std::vector<BlockKey> blocks_;
  std::vector<Sheet> sheets_;
  std::array<Reading, replay::Player::max_sides> readings_;
  std::uint64_t revision_ = 0;
  std::vector<Point> pans_;  ///< by sheet: how many cells the user has moved it
  std::map<std::tuple<model::Space, std::int64_t, bool>, Box> boxes_;  ///< of the side in hand
};

}  // namespace

std::unique_ptr<View> make_flow_view() { return std::make_unique<FlowView>(); }

}  // namespace smemlab::scene
