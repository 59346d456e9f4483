#include <fmt/ranges.h>

#include "replay/block_index.h"
#include "scene/views/sources/framing.h"
#include "scene/wording.h"

namespace smemlab::scene {
namespace {

/// What the block read from global and constant memory, its shared arrays, and what it wrote.
class FlowView final : public View {
 public:
  void lay_out(Canvas& canvas, replay::Player& player, Box box) override {
    std::vector<BlockKey> blocks;
    for (std::size_t side = 0; side < player.size(); ++side) {
      blocks.emplace_back(player.side(side));
      if (player.side(side).block() != nullptr) readings_[side].update(player, side);
    }
    if (changed(blocks_, blocks)) {
      sheets_ = sheets_of(player);
      framings_.assign(sheets_.size(), {});
    }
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
    if (sheets_.back().rows == 0) add_left_out(canvas, box);
    boxes_.clear();
    for (std::size_t index = 0; index < sheets_.size(); ++index) {
      if (sheets_[index].rows != 0) add_sheet(canvas, player, side, index, box.min);
    }
    if (const auto progress = player.phase_progress())
      add_motion(canvas, player.side(side), *progress);
  }

  /// Names the sheets that have no room, in a line that it takes off the box.
  void add_left_out(Canvas& canvas, Box& box) {
    const FontScope font(canvas, Font::text, text_size);
    Box line = box.take_bottom(canvas.font_size());
    arrange(canvas, sheets_, box.size());
    std::vector<std::string_view> names;
    for (const Sheet& sheet : sheets_) {
      if (sheet.rows == 0) names.emplace_back(sheet.name);
    }
    canvas.label(line, fmt::format("No room for {}", fmt::join(names, ", ")),
                 canvas.colours().muted);
  }

  [[nodiscard]] Framing::Wanted wanted_in(const replay::Player& player, const Sheet& sheet) const {
    Framing::Wanted wanted;
    for (std::size_t side = 0; side < player.size(); ++side) {
      if (sheet.areas[side] == model::no_id) continue;
      const SheetGrid grid{sheet, player.side(side).flow().areas()[sheet.areas[side]],
                           sheet.origins[side]};
      for (const std::int64_t cell : readings_[side].focus_in(sheet.areas[side], sheet.is_input()))
        wanted[side].push_back(grid.spot_of(cell));
    }
    return wanted;
  }

  /// The name, and the first of the remarks that fits after it, or else the last.
  static void add_label(Canvas& canvas, Box line, const std::string& name,
                        const std::vector<std::string>& remarks, Colour colour) {
    line.min.y += canvas.px(3);
    {
      const FontScope font(canvas, Font::code_bold, code_size + 1);
      canvas.label(line, name, canvas.colours().text);
    }
    const FontScope font(canvas, Font::text, text_size);
    const auto fitting = std::ranges::find_if(
        remarks, [&](const std::string& text) { return canvas.text_width(text) <= line.width(); });
    canvas.label(line, fitting == remarks.end() ? remarks.back() : *fitting, colour);
  }

  /// Says what part is on show, and how many of the outlined cells lie beyond it.
  void add_heading(Canvas& canvas, const model::Program& program, std::size_t side,
                   const SheetGrid& grid, Spot start, Box line) const {
    const Sheet& sheet = grid.sheet;
    const replay::Area& area = grid.area;
    std::vector<std::string> names{sheet.name};
    names.insert(names.end(), area.region.aliases.begin(), area.region.aliases.end());
    const std::string name = fmt::format("{}", fmt::join(names, " = "));
    const std::string extent = grid.extent_text(program, start);
    const auto unseen = std::ranges::count_if(
        readings_[side].lit_in(sheet.areas[side], sheet.is_input()),
        [&](std::int64_t cell) { return !shows(grid.sheet, start, grid.spot_of(cell)); });
    if (unseen != 0) {
      return add_label(canvas, line, name,
                       {fmt::format("showing {}; {} more outlined elsewhere", extent, unseen),
                        fmt::format("{}; {} more outlined", extent, unseen),
                        fmt::format("{} +{}", extent, unseen)},
                       canvas.colours().accent);
    }
    const bool is_global = area.space == model::Space::global;
    const std::string brief = !is_global         ? std::string(model::name(area.space))
                              : sheet.is_input() ? "read"
                                                 : "written";
    const std::string full = brief + (!is_global         ? ""
                                      : sheet.is_input() ? " from global"
                                                         : " to global");
    add_label(canvas, line, name,
              extent.empty()
                  ? std::vector{full, brief}
                  : std::vector{full + ", showing " + extent, brief + ", " + extent, extent},
              canvas.colours().muted);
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
      if (owner != areas.end()) {
        add_label(canvas, sheet.label.moved(origin), sheet.name,
                  {fmt::format("= {}: the very same cells", owner->region.name)},
                  canvas.colours().muted);
      }
      return;
    }
    const replay::Area& area = areas[sheet.areas[side]];
    const SheetGrid grid{sheet, area, sheet.origins[side]};
    Framing& framing = framings_[index];
    framing.update(sheet, wanted_in(player, sheet));
    const Spot start = framing.start(side);
    add_heading(canvas, shown.program(), side, grid, start, sheet.label.moved(origin));

    const Point corner{origin.x + sheet.corner.x, origin.y + sheet.corner.y};
    const Box whole{corner,
                    {corner.x + (static_cast<float>(sheet.columns) * sheet.cell.x),
                     corner.y + (static_cast<float>(sheet.rows) * sheet.cell.y)}};
    if (sheet.rows < sheet.all_rows() || sheet.columns < sheet.all_columns()) {
      canvas.target(
          {.box = whole,
           .drag = [&framing, cell = sheet.cell](
                       Point,
                       Point moved) { framing.move({-moved.x / cell.x, -moved.y / cell.y}); },
           .wheel = [&framing](Point, Point turned) { framing.move({-turned.x, -turned.y}); }});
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
        if (column > 0 && area.region.fields.size() > 1 &&
            *cell % std::ssize(area.region.fields) == 0) {  // between two structs
          canvas.fill({at.x - canvas.px(1), at.y}, {at.x + canvas.px(1), box.max.y},
                      canvas.colours().muted);
        }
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
  std::vector<Framing> framings_;                                      ///< by sheet
  std::map<std::tuple<model::Space, std::int64_t, bool>, Box> boxes_;  ///< of the side in hand
};

}  // namespace

std::unique_ptr<View> make_flow_view() { return std::make_unique<FlowView>(); }

}  // namespace smemlab::scene
