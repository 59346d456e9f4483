#include "model/values.h"
#include "replay/block_index.h"
#include "replay/flow/rounds.h"
#include "scene/views/sources/reading.h"
#include "scene/wording.h"
#include "support/text.h"

namespace smemlab::scene {
namespace {

using replay::Flow;
using replay::Round;
using replay::Rounds;

// At scale 1.
constexpr float round_cell_height = 28;
constexpr float least_round_pitch = 44;
constexpr float most_round_pitch = 84;
constexpr float round_line_height = 19;
/// A sum of more cells than this gets no arrows, unless it is the subject.
constexpr std::size_t most_arrows = 4;
/// Stands for the rounds that are left out.
constexpr std::size_t skipped_rounds = SIZE_MAX;

/// The rounds that fit in `room` rows, of which there are at least four unless all fit: some around
/// one of them, and the last.
std::vector<std::size_t> rows_around(std::size_t focus, std::size_t count, std::size_t room) {
  std::vector<std::size_t> rows;
  std::size_t first = 0;
  if (count > room && focus + 3 > room) {
    rows.push_back(skipped_rounds);
    first = std::min(room > 4 ? focus - 1 : focus, count - (room - 1));
  }
  const std::size_t left = room - rows.size();
  const std::size_t end = first + left >= count ? count : first + left - 2;
  for (std::size_t round = first; round < end; ++round) rows.push_back(round);
  if (end < count) rows.insert(rows.end(), {skipped_rounds, count - 1});
  return rows;
}

/// Where everything is, in a side's box.
struct Diagram {
  Box box;
  float label_width = 0;
  Point cell;
  float pitch = 0;
  std::int64_t first_column = 0;
  std::int64_t columns = 0;
  std::size_t room = 0;  ///< for rows

  /// A column beyond the edge lies just outside it.
  [[nodiscard]] Box cell_at(std::size_t row, std::int64_t column) const {
    const float across =
        static_cast<float>(std::clamp<std::int64_t>(column - first_column, -1, columns));
    const Point at{box.min.x + label_width + (across * cell.x),
                   box.min.y + (static_cast<float>(row) * pitch)};
    return {at, {at.x + cell.x, at.y + cell.y}};
  }
  [[nodiscard]] bool shows(std::int64_t column) const {
    return column >= first_column && column < first_column + columns;
  }
};

/// One side's rows.
struct RoundsPicture {
  Canvas& canvas;
  replay::Player& player;
  std::size_t side;
  const Rounds& rounds;
  Reading& reading;
  const ValueScale& scale;
  const Diagram& diagram;
  std::vector<std::size_t> rows;
  const replay::Side& shown = player.side(side);
  const Flow& flow = shown.flow();

  /// The store whose value a round's cell has: its own, or else an earlier round's in the same
  /// array.
  [[nodiscard]] AccessId store_at(std::size_t round, std::int64_t column) const {
    const Round& own = rounds.all[round];
    for (const Round& each : std::span(rounds.all).first(round + 1) | std::views::reverse) {
      const auto found = each.stores.find(column);
      if (each.area == own.area && found != each.stores.end()) return found->second;
    }
    return no_access;
  }

  void add_arrows(std::size_t row, std::int64_t column, AccessId store, bool stressed) const {
    const std::vector<AccessId> sources = flow.sources(store);
    const bool to_come = flow[store].event >= shown.point().position;
    const auto progress =
        to_come && flow[store].interval == shown.index().barriers_before(shown.point().position)
            ? player.phase_progress()
            : std::nullopt;
    const Box to = diagram.cell_at(row, column);
    for (const AccessId load : sources) {
      const auto from = rounds.places.find(flow[load].writer);
      const bool is_cause = load == reading.cause();
      const bool lit =
          reading.is_lit(store) && reading.is_lit(load) &&
          (store == reading.subject() || load == reading.subject() || reading.cause() == no_access);
      if (stressed != (is_cause || lit || progress.has_value()) ||
          (sources.size() > most_arrows && !lit && !is_cause))
        continue;
      if (from == rounds.places.end()) continue;
      const auto [from_round, from_column] = from->second;
      const bool in_row = from_round == rows[row];
      if (!in_row && (row == 0 || rows[row - 1] == skipped_rounds)) continue;
      const Box source = diagram.cell_at(in_row ? row : row - 1, from_column);
      const Colour colour = is_cause ? canvas.colours().error
                            : lit    ? canvas.colours().accent
                                     : canvas.colours().border;
      const float thickness = canvas.px(is_cause ? 3 : lit ? 2 : 1.2F);
      const float lean =
          from_column == column ? 0 : (from_column < column ? -1 : 1) * diagram.cell.x * 0.2F;
      const Point head{to.centre().x + lean, to.min.y};
      if (in_row && (is_cause || (diagram.shows(from_column) &&
                                  flow[load].harm.kind != replay::Harm::Kind::none))) {
        const Point peak{(source.centre().x + head.x) / 2,
                         to.min.y - (1.6F * (diagram.pitch - diagram.cell.y))};
        const Point near{head.x + ((peak.x - head.x) * 0.12F),
                         head.y + ((peak.y - head.y) * 0.12F)};
        canvas.curve({source.centre().x, source.min.y}, peak, near, colour, thickness);
        canvas.arrow({near.x + (near.x - head.x), near.y + (near.y - head.y)}, head, colour,
                     thickness);
      } else if (!in_row) {
        Point tail{source.centre().x - (lean / 2), source.max.y};
        // From beyond the edge, only the last part of the way is drawn.
        if (!diagram.shows(from_column)) tail = {head.x + (lean * 4), (tail.y + head.y) / 2};
        canvas.arrow(tail, head, colour, thickness);
      }
      if (progress && diagram.shows(from_column))
        add_moving_value(canvas, shown, load, source, to, *progress);
    }
  }

  void add_cells(std::size_t row) const {
    const Round& round = rounds.all[rows[row]];
    for (std::int64_t column = diagram.first_column; diagram.shows(column); ++column) {
      const AccessId store = store_at(rows[row], column);
      if (store == no_access) continue;
      const bool own = round.stores.contains(column);
      CellLook look = reading.look_after(store);
      if (!own) look = {.type = look.type, .value = look.value, .access = store, .faint = true};
      if (flow[store].event >= shown.point().position) look = {};
      if (own && look.access != no_access && reading.cause() != no_access) {
        look.cause |= std::ranges::count(flow.sources(store), reading.cause()) != 0;
        look.source = false;
      }
      const Box box = diagram.cell_at(row, column).inset(std::round(canvas.px(1)));
      add_cell(canvas, shown.program(), box, look, scale);
      canvas.target(
          {.box = box,
           .name = fmt::format("{}/{}/{}", name_on_side("rounds", side), rows[row], column),
           .tip = [&reading = reading, look,
                   name = flow.name_of(store)](Point) { return reading.tip_of(look, name); },
           .click =
               [&player = player, side = side, look](Point) {
                 player.ask_why(
                     side, look.access == no_access ? std::nullopt : std::optional(look.access));
               },
           .lights_up = look.access != no_access,
           .access = look.access});
      const auto expected = look.spoiled && row + 1 == rows.size()
                                ? replay::expected_value(shown, store, player.reference_for(side))
                                : std::span<const std::uint8_t>();
      if (expected.empty()) continue;
      const FontScope font(canvas, Font::code, code_size);
      canvas.text({box.centre().x, box.max.y + canvas.px(3)}, {0.5F, 0},
                  compact_value(shown.program(), look.type, expected, scale.characters),
                  canvas.colours().good);
      if (std::exchange(says_expected, true)) continue;
      const FontScope plain(canvas, Font::text, text_size);
      canvas.text({diagram.box.min.x, box.max.y + canvas.px(3)}, {0, 0},
                  canvas.elide("expected", diagram.label_width), canvas.colours().good);
    }
  }

  void add() const {
    const FontScope font(canvas, Font::text, text_size);
    for (const bool stressed : {false, true}) {
      for (std::size_t row = 0; row < rows.size(); ++row) {
        if (rows[row] == skipped_rounds) continue;
        const auto& stores = rounds.all[rows[row]].stores;
        if (stressed) add_cells(row);
        for (auto at = stores.lower_bound(diagram.first_column);
             at != stores.end() && diagram.shows(at->first); ++at) {
          add_arrows(row, at->first, at->second, stressed);
        }
      }
    }
    for (std::size_t row = 0; row < rows.size(); ++row) {
      const float y = diagram.cell_at(row, 0).centre().y;
      if (rows[row] == skipped_rounds) {
        const std::size_t count = rows[row + 1] - (row == 0 ? 0 : rows[row - 1] + 1);
        canvas.text({diagram.box.centre().x, y}, {0.5F, 0.5F},
                    counted(count, row == 0 ? "earlier round" : "more round"),
                    canvas.colours().muted);
      } else {
        canvas.text({diagram.box.min.x, y}, {0, 0.5F},
                    canvas.elide(rounds.all[rows[row]].label, diagram.label_width - canvas.px(4)),
                    canvas.colours().text);
      }
    }
  }

  mutable bool says_expected = false;
};

/// A row for each round, with arrows from the sources of each value.
class RoundsView final : public View {
 public:
  void lay_out(Canvas& canvas, replay::Player& player, Box box) override {
    prepare(player);
    blocks_side_by_side(canvas, player, box, [&](std::size_t side, Box column) {
      if (rounds_[side]->all.empty()) return canvas.remark(column, "This block writes nothing.");
      if (!canvas.only_side && player.size() > 1) {
        Box line = column.take_top(std::round(canvas.px(20)));
        add_side_name(canvas, player, side, line);
      }
      add_sentence(canvas, column, player.side(side), readings_[side]);
      canvas.target(
          {.box = column,
           .drag = [this, width = canvas.px(40)](Point, Point moved) { pan_ -= moved.x / width; },
           .wheel = [this](Point, Point turned) { pan_ -= turned.x + turned.y; }});
      const Box head = column.take_top(std::round(canvas.px((2 * round_line_height) + 4)));
      const Diagram diagram = diagram_in(canvas, column);
      if (diagram.room == 0 || diagram.columns == 0)
        return canvas.remark(column, "No room for the rounds.");
      add_head(canvas, player.side(side), *rounds_[side], diagram, head);
      RoundsPicture{canvas,
                    player,
                    side,
                    *rounds_[side],
                    readings_[side],
                    scale_,
                    diagram,
                    rows_around(focus_.first, rounds_[side]->all.size(), diagram.room)}
          .add();
    });
  }

 private:
  void prepare(const replay::Player& player) {
    std::vector<BlockKey> blocks;
    blocks.reserve(player.size());
    for (std::size_t side = 0; side < player.size(); ++side) blocks.emplace_back(player.side(side));
    const bool is_new = changed(blocks_, blocks);
    if (is_new) {
      scale_ = {};
      rounds_ = {};
    }
    for (std::size_t side = 0; side < player.size(); ++side) {
      if (player.side(side).block() == nullptr) continue;
      readings_[side].update(player, side);
      if (!is_new) continue;
      std::set<std::uint32_t> areas;
      for (const Round& round : rounds_[side].emplace(player.side(side)).all)
        areas.insert(round.area);
      for (const std::uint32_t area : areas) scale_.add(player.side(side), area);
    }
    if (!is_new) return;
    // The frame is the same at every moment, so that playing moves nothing but values.
    pan_ = 0;
    focus_ = {0, 0};
    for (std::size_t side = player.size(); side-- > 0;) {
      if (!rounds_[side]) continue;
      const auto subject = rounds_[side]->places.find(readings_[side].subject());
      if (side == 0 && subject != rounds_[side]->places.end())
        focus_.second = subject->second.second;
      if (side == 0 && player.side(0).subject) break;
      focus_ = first_fault(player.side(side).flow(), *rounds_[side], readings_[side].subject())
                   .value_or(focus_);
    }
  }

  /// The round and column of the first store that a fault spoils, or else that the subject goes
  /// into.
  static std::optional<std::pair<std::size_t, std::int64_t>> first_fault(const Flow& flow,
                                                                         const Rounds& rounds,
                                                                         AccessId subject) {
    std::optional<std::pair<std::size_t, std::int64_t>> fed;
    const bool is_load = subject != no_access && !flow[subject].writes();
    for (std::size_t round = 0; round < rounds.all.size(); ++round) {
      for (const auto& [column, store] : rounds.all[round].stores) {
        if (flow[store].cause != no_access) return std::pair(round, column);
        if (!fed && is_load && flow[store].thread == flow[subject].thread && store > subject)
          fed = {round, column};
      }
    }
    return fed;
  }

  Diagram diagram_in(Canvas& canvas, Box box) {
    const FontScope font(canvas, Font::text, text_size);
    Diagram diagram{.box = box, .label_width = canvas.text_width("expected")};
    std::int64_t all = 1;
    std::size_t count = 1;
    for (const std::optional<Rounds>& rounds : rounds_) {
      if (!rounds) continue;
      all = std::max(all, rounds->last_column + 1);
      count = std::max(count, rounds->all.size());
      for (const Round& round : rounds->all)
        diagram.label_width = std::max(diagram.label_width, canvas.text_width(round.label));
    }
    diagram.label_width = std::round(std::min(diagram.label_width + canvas.px(8), box.width() / 3));
    const float width = box.width() - diagram.label_width;
    const float least =
        std::max(scale_.cell_width(canvas), canvas.text_width(fmt::to_string(all - 1))) +
        canvas.px(6);
    diagram.columns = std::min(all, static_cast<std::int64_t>(width / least));
    if (diagram.columns == 0) return diagram;
    diagram.cell = {std::floor(std::min(width / static_cast<float>(diagram.columns),
                                        std::max(least, canvas.px(56)))),
                    std::round(canvas.px(round_cell_height))};
    const std::int64_t centred =
        focus_.second < diagram.columns - 1 ? 0 : focus_.second - (diagram.columns / 2);
    pan_ = std::clamp(pan_, static_cast<float>(-centred),
                      static_cast<float>(all - diagram.columns - centred));
    diagram.first_column = centred + std::lround(pan_);

    const float height = box.height() - diagram.cell.y - canvas.px(round_line_height);
    const float needed =
        static_cast<float>(std::min<std::size_t>(count, 4) - 1) * canvas.px(least_round_pitch);
    if (height < needed) {
      canvas.note_overflow({0, needed - height});
      return diagram;
    }
    diagram.room =
        std::min(count, static_cast<std::size_t>(height / canvas.px(least_round_pitch)) + 1);
    diagram.pitch =
        std::floor(std::min(height / static_cast<float>(std::max<std::size_t>(diagram.room, 2) - 1),
                            canvas.px(most_round_pitch)));
    return diagram;
  }

  /// The columns' numbers, and above them the warps that write them.
  static void add_head(Canvas& canvas, const replay::Side& side, const Rounds& rounds,
                       const Diagram& diagram, Box head) {
    const FontScope font(canvas, Font::text, text_size);
    const Box bands = head.take_top(std::round(canvas.px(round_line_height)));
    if (diagram.columns <= rounds.last_column) {
      const auto put = [&](float y, const std::string& text) {
        canvas.text({head.min.x, y}, {0, 0.5F}, canvas.elide(text, diagram.label_width),
                    canvas.colours().muted);
      };
      put(bands.centre().y, fmt::format("{} cells", diagram.columns));
      put(head.centre().y, fmt::format("of {}", rounds.last_column + 1));
    }
    const auto& stores = rounds.all.front().stores;
    const auto warp_of = [&](std::int64_t column) {
      return stores.contains(column) && diagram.shows(column)
                 ? side.flow()[stores.at(column)].thread / model::warp_size
                 : model::no_id;
    };
    for (std::int64_t column = diagram.first_column, start = column; diagram.shows(column);
         ++column) {
      canvas.text({diagram.cell_at(0, column).centre().x, head.centre().y}, {0.5F, 0.5F},
                  fmt::to_string(column), canvas.colours().muted);
      if (warp_of(column) == warp_of(column + 1)) continue;
      const Box band{
          {diagram.cell_at(0, std::exchange(start, column + 1)).min.x + canvas.px(2), bands.min.y},
          {diagram.cell_at(0, column).max.x - canvas.px(2), bands.max.y}};
      const std::string name = fmt::format("warp {}", warp_of(column));
      if (warp_of(column) == model::no_id || side.warps() == 1 ||
          canvas.text_width(name) > band.width())
        continue;
      canvas.fill(band.min, band.max, canvas.colours().cell, canvas.px(5));
      canvas.text(band.centre(), {0.5F, 0.5F}, name, canvas.colours().muted);
    }
  }

  std::vector<BlockKey> blocks_;
  std::array<std::optional<Rounds>, replay::Player::max_sides> rounds_;
  std::array<Reading, replay::Player::max_sides> readings_;
  ValueScale scale_;
  std::pair<std::size_t, std::int64_t> focus_;
  float pan_ = 0;  ///< how many columns the user has moved it
};

}  // namespace

std::unique_ptr<View> make_rounds_view() { return std::make_unique<RoundsView>(); }

}  // namespace smemlab::scene
