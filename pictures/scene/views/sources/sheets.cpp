#include "scene/views/sources/sheets.h"

namespace smemlab::scene {
namespace {

// At scale 1.
constexpr float sheet_label_height = 25;
constexpr float least_sheet_row = 21;
constexpr float most_sheet_row = 34;
constexpr float roomy_cell_width = 50;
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
  sheet->cells = std::max({sheet->cells, area.last_cell - area.first_cell + 1, std::int64_t{1}});
  sheet->fields = std::ssize(area.region.fields);
  if (area.width == 0) return;
  sheet->matrix_rows = std::max(sheet->matrix_rows,
                                (area.last_cell / area.width) - (area.first_cell / area.width) + 1);
  sheet->matrix_columns = std::max(sheet->matrix_columns, area.last_column - area.first_column + 1);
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

/// Gives rows to the bands in turn, and twice as many to shared memory.
void share_rows(std::vector<Band>& bands, std::int64_t rows) {
  rows -= std::ssize(bands);
  for (bool gave = true; gave;) {
    gave = false;
    for (Band& band : bands) {
      for (int turn = band.sheets[0].stage == Sheet::Stage::shared ? 2 : 1;
           turn > 0 && rows > 0 && band.rows < band.wanted_rows; --turn, --rows) {
        ++band.rows;
        gave = true;
      }
    }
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
  // Cells grow to one width, where that hides none.
  float common = canvas.px(roomy_cell_width);
  for (Band& band : bands) {
    for (Sheet& sheet : band.sheets) {
      fit_columns(sheet, sheet.scale.cell_width(canvas), width_in(band));
      common = std::min(common, std::floor(width_in(band) / static_cast<float>(sheet.columns)));
      band.wanted_rows = std::max(band.wanted_rows, sheet.all_rows());
    }
  }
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
      sheet.cell = {std::floor(std::max(sheet.cell.x, common)), row};
      sheet.label = {{left, top}, {left + width_in(band), top + label}};
      sheet.corner = {left, top + label};
      left += width_in(band) + std::floor(canvas.px(sheet_gap));
    }
    top += label + (static_cast<float>(band.rows) * row) + spare;
  }
}

}  // namespace smemlab::scene
