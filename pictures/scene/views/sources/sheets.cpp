#include "scene/views/sources/sheets.h"

namespace smemlab::scene {
namespace {

// At scale 1.
constexpr float sheet_label_height = 25;
constexpr float least_sheet_row = 21;
constexpr float most_sheet_row = 40;
constexpr float roomy_cell_width = 84;
constexpr float sheet_gap = 14;

void add_area(std::vector<Sheet>& sheets, const replay::Side& side, std::size_t index,
              std::uint32_t area_index, Sheet::Stage stage) {
  const replay::Area& area = side.flow().areas()[area_index];
  auto sheet = std::ranges::find_if(sheets, [&](const Sheet& each) {
    return each.name == area.region.name && each.stage == stage &&
           each.areas[index] == model::no_id;
  });
  if (sheet == sheets.end()) sheet = sheets.insert(sheet, {area.region.name, stage});
  sheet->areas[index] = area_index;
  sheet->scale.add(side, area_index);
}

/// The first and the last row and column that are worth showing.
std::pair<Spot, Spot> corners_of(const replay::Area& area) {
  if (area.width == 0) return {{0, area.first_cell}, {0, area.last_cell}};
  return {{area.first_cell / area.width, area.first_column},
          {area.last_cell / area.width, area.last_column}};
}

/// Where the two sides' parts meet, they get one origin, so that an element has one place.
void measure(Sheet& sheet, const replay::Player& player) {
  std::vector<std::pair<std::size_t, const replay::Area*>> areas;
  for (std::size_t side = 0; side < player.size(); ++side) {
    if (sheet.areas[side] != model::no_id)
      areas.emplace_back(side, &player.side(side).flow().areas()[sheet.areas[side]]);
  }
  for (const auto& [side, area] : areas) {
    auto [first, last] = corners_of(*area);
    for (const auto& [other_side, other] : areas) {
      const auto [start, end] = corners_of(*other);
      if (other->width == area->width && start.row <= last.row && first.row <= end.row &&
          start.column <= last.column && first.column <= end.column)
        first = {std::min(first.row, start.row), std::min(first.column, start.column)};
    }
    sheet.origins[side] = first;
    sheet.fields = std::ssize(area->region.fields);
    sheet.cells = std::max({sheet.cells, std::int64_t{1},
                            area->last_cell + 1 - (first.row * area->width) - first.column});
    if (area->width == 0) continue;
    sheet.matrix_rows = std::max(sheet.matrix_rows, last.row - first.row + 1);
    sheet.matrix_columns = std::max(sheet.matrix_columns, last.column - first.column + 1);
  }
}

bool reads_input(const replay::Flow& flow, std::uint32_t area) {
  return std::ranges::any_of(flow.accesses(), [&](const replay::Flow::Access& access) {
    return access.area == area && access.kind == model::EventKind::load &&
           access.writer == no_access;
  });
}

/// Whether an earlier array is the very same cells, so that one picture can carry both names.
bool repeats_an_array(std::span<const replay::Area> earlier, const replay::Area& area) {
  return std::ranges::any_of(earlier, [&](const replay::Area& other) {
    return std::ranges::count(other.region.aliases, area.region.name) != 0 &&
           other.last_cell >= area.last_cell &&
           other.region.fields.front().type == area.region.fields.front().type;
  });
}

/// Sets the columns of a sheet that has `width` pixels.
void fit_columns(Sheet& sheet, float cell_width, float width) {
  const auto most = std::max<std::int64_t>(1, static_cast<std::int64_t>(width / cell_width));
  sheet.cell.x = cell_width;
  if (sheet.matrix_columns != 0 || sheet.cells <= most) {
    sheet.columns = std::min(most, sheet.matrix_columns != 0 ? sheet.matrix_columns : sheet.cells);
  } else if (sheet.fields > 1 && sheet.fields <= most) {
    sheet.columns = most / sheet.fields * sheet.fields;
  } else {
    sheet.columns =
        most < 8 ? most
                 : static_cast<std::int64_t>(std::bit_floor(static_cast<std::uint64_t>(most)));
  }
}

/// Sheets of one stage that stand side by side.
struct Band {
  std::span<Sheet> sheets;
  std::int64_t wanted_rows = 0;
  std::int64_t rows = 1;
};

/// Two sheets share a band if that hides few columns, or if there would be too many bands
/// otherwise.
std::vector<Band> bands_of(Canvas& canvas, std::vector<Sheet>& sheets, Point size) {
  const float half = (size.x - canvas.px(sheet_gap)) / 2;
  const auto fits_half = [&](const Sheet& sheet) {
    const std::int64_t needed =
        sheet.matrix_columns != 0
            ? std::min<std::int64_t>(sheet.matrix_columns, sheets.size() > 4 ? 4 : 16)
            : sheet.cells;
    return static_cast<float>(needed) * sheet.scale.cell_width(canvas) <= half ||
           static_cast<float>(sheets.size()) *
                   canvas.px(sheet_label_height + (2 * least_sheet_row)) >
               size.y;
  };
  std::vector<Band> bands;
  for (std::span rest(sheets); !rest.empty(); rest = rest.subspan(bands.back().sheets.size())) {
    const bool paired = rest.size() > 1 && rest[0].stage == rest[1].stage && fits_half(rest[0]) &&
                        fits_half(rest[1]);
    bands.push_back({rest.first(paired ? 2 : 1)});
  }
  return bands;
}

/// Shows shared memory whole if there is room, and then each small input, since a click may light
/// any of their cells. The rest goes to the bands in turn.
void share_rows(std::vector<Band>& bands, std::int64_t rows) {
  constexpr std::int64_t rows_of_small_input = 6;
  rows -= std::ssize(bands);
  const auto stage_of = [](const Band& band) { return band.sheets[0].stage; };
  const auto grow = [&](Band& band, std::int64_t to) {
    const std::int64_t more = std::clamp(std::min(to, band.wanted_rows) - band.rows, {}, rows);
    band.rows += more;
    rows -= more;
    return more > 0;
  };
  rows = std::max<std::int64_t>(rows, 0);
  for (Band& band : bands) grow(band, 2);
  for (Band& band : bands) {
    if (stage_of(band) == Sheet::Stage::output) grow(band, 3);
  }
  for (const Sheet::Stage stage : {Sheet::Stage::shared, Sheet::Stage::input}) {
    for (Band& band : bands) {
      if (stage_of(band) == stage && band.wanted_rows - band.rows <= rows &&
          (stage == Sheet::Stage::shared || band.wanted_rows <= rows_of_small_input))
        grow(band, band.wanted_rows);
    }
  }
  for (bool gave = true; gave;) {
    gave = false;
    for (Band& band : bands | std::views::reverse)
      gave |= grow(band, band.rows + (stage_of(band) == Sheet::Stage::input ? 1 : 2));
  }
}

}  // namespace

std::vector<Sheet> sheets_of(const replay::Player& player) {
  std::vector<Sheet> sheets;
  for (std::size_t index = 0; index < player.size(); ++index) {
    const replay::Side& side = player.side(index);
    for (std::uint32_t area = 0; side.block() != nullptr && area < side.flow().areas().size();
         ++area) {
      const replay::Area& shown = side.flow().areas()[area];
      if (shown.space == model::Space::shared) {
        if (shown.last_cell >= 0 &&
            !repeats_an_array(std::span(side.flow().areas()).first(area), shown))
          add_area(sheets, side, index, area, Sheet::Stage::shared);
        continue;
      }
      if (reads_input(side.flow(), area)) add_area(sheets, side, index, area, Sheet::Stage::input);
      if (shown.written) add_area(sheets, side, index, area, Sheet::Stage::output);
    }
  }
  for (Sheet& sheet : sheets) measure(sheet, player);
  std::ranges::stable_sort(sheets, {}, &Sheet::stage);
  return sheets;
}

void arrange(Canvas& canvas, std::vector<Sheet>& sheets, Point size) {
  const float label = std::round(canvas.px(sheet_label_height));
  const float least_row = std::max(std::round(canvas.px(least_sheet_row)),
                                   canvas.on_grid() ? canvas.font_size() + 2 : 0);
  std::vector<Band> bands = bands_of(canvas, sheets, size);
  for (Sheet& sheet : sheets) sheet.rows = 0;
  const auto room = static_cast<std::size_t>(std::max(size.y / (label + least_row), 0.0F));
  if (bands.size() > room) {
    canvas.note_overflow({0, static_cast<float>(bands.size() - room) * (label + least_row)});
    bands.resize(room);
  }
  if (bands.empty()) return;

  const auto width_in = [&](const Band& band) {
    return band.sheets.size() == 1 ? size.x : std::floor((size.x - canvas.px(sheet_gap)) / 2);
  };
  std::vector<std::pair<std::int64_t, float>> widest_cells;  // with their sheet's columns
  for (Band& band : bands) {
    for (Sheet& sheet : band.sheets) {
      fit_columns(sheet, sheet.scale.cell_width(canvas), width_in(band));
      widest_cells.emplace_back(sheet.columns, width_in(band) / static_cast<float>(sheet.columns));
      band.wanted_rows = std::max(band.wanted_rows, sheet.all_rows());
    }
  }
  // Sheets of about as many columns grow to one width, where that hides none.
  const auto common_width = [&](const Sheet& sheet) {
    float width = canvas.px(roomy_cell_width);
    for (const auto& [columns, widest] : widest_cells) {
      if (columns < 2 * sheet.columns) width = std::min(width, widest);
    }
    return width;
  };
  const float height = size.y - (label * static_cast<float>(bands.size()));
  share_rows(bands, static_cast<std::int64_t>(height / least_row));
  float rows = 0;
  for (const Band& band : bands) rows += static_cast<float>(band.rows);
  const float row =
      std::max(std::floor(std::min(height / rows, canvas.px(most_sheet_row))), least_row);
  const float spare = std::floor(
      std::min((height - (rows * row)) / static_cast<float>(bands.size()), canvas.px(24)));

  float top = 0;
  for (const Band& band : bands) {
    float left = 0;
    for (Sheet& sheet : band.sheets) {
      sheet.rows = std::min(band.rows, sheet.all_rows());
      sheet.cell = {std::floor(std::max(sheet.cell.x, common_width(sheet))), row};
      sheet.label = {{left, top}, {left + width_in(band), top + label}};
      sheet.corner = {left, top + label};
      left += width_in(band) + std::floor(canvas.px(sheet_gap));
    }
    top += label + (static_cast<float>(band.rows) * row) + spare;
  }
}

}  // namespace smemlab::scene
