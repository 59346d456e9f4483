#include "scene/views/costs/line_costs.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <numeric>

#include "replay/source_lines.h"
#include "scene/canvas.h"
#include "scene/sides.h"
#include "scene/wording.h"
#include "support/text.h"

namespace smemlab::scene {
namespace {

using model::LineTotals;

void seek_line(replay::Player& player, std::size_t index, model::Location location) {
  const replay::Side& side = player.side(index);
  if (side.block() == nullptr) return;
  const auto& events = side.block()->activity.events;
  for (model::Position ahead = 0; ahead < events.size(); ++ahead) {
    const model::Position at = (side.point().position + ahead) % events.size();
    if (events[at].is_shared_access() &&
        side.program().locate(events[at].site, events[at].path) == location) {
      player.seek(index, side.moment_at(at + 1));
      return;
    }
  }
}

std::string describe(const LineTotals& line, std::string_view source, std::string_view scope) {
  return fmt::format("{}\n{}: {} and {} in {}.\nWavefronts: {}, of which extra: {}.", source, scope,
                     counted(line.reads, "read"), counted(line.writes, "write"),
                     counted(line.instructions, "warp instruction"), with_commas(line.wavefronts),
                     with_commas(line.conflicts));
}

}  // namespace

LineTotals total_cost(const replay::Side& side) {
  LineTotals total;
  for (const LineTotals& line : side.lines()) {
    for (const auto count : {&LineTotals::reads, &LineTotals::writes, &LineTotals::instructions,
                             &LineTotals::wavefronts, &LineTotals::conflicts}) {
      total.*count += line.*count;
    }
  }
  return total;
}

void LineCosts::prepare(const replay::Side& side) {
  if (!changed(trace_, side.shared()) && lines_ == &side.lines()) return;
  lines_ = &side.lines();
  scope_ = scope_of_counts(side);
  const replay::SourceLines text(side.program());
  sources_.clear();
  for (const LineTotals& line : (*lines_)) sources_.emplace_back(text.at(line.location));
  by_cost_.resize(sources_.size());
  std::iota(by_cost_.begin(), by_cost_.end(), 0);
  std::erase_if(by_cost_, [&](std::size_t row) { return (*lines_)[row].instructions == 0; });
  std::ranges::stable_sort(by_cost_, std::greater(),
                           [&](std::size_t row) { return (*lines_)[row].wavefronts; });
}

void LineCosts::add_table(Canvas& canvas, replay::Player& player, std::size_t side, Box box) {
  prepare(player.side(side));
  if (sources_.empty()) return;
  const auto numbers = [&](const char* title, std::uint64_t most) {
    return TableColumn{
        title, std::max(canvas.text_width(title), canvas.text_width(with_commas(most))), 0, true};
  };
  const LineTotals total = total_cost(player.side(side));
  const std::array columns{
      TableColumn{"Line", canvas.text_width("0000")}, TableColumn{scope_, 0, 1, false, Font::code},
      numbers("Instructions", total.instructions), numbers("Wavefronts", total.wavefronts),
      numbers("Extra", total.conflicts)};
  const Palette& colours = canvas.colours();
  scene::add_table(canvas, box, scroll_, columns, sources_.size(), [&](std::size_t row) {
    const LineTotals& line = (*lines_)[row];
    return TableRow{
        {{std::to_string(line.location.line), colours.text},
         {sources_[row], colours.text},
         {with_commas(line.instructions), colours.text},
         {with_commas(line.wavefronts), colours.text},
         {with_commas(line.conflicts), line.conflicts > 0 ? colours.error : colours.muted}},
        line.location == player.side(side).location() ? colours.current_line : 0,
        describe(line, sources_[row], scope_),
        [&player, side, &line] { seek_line(player, side, line.location); }};
  });
}

void LineCosts::add_summary(Canvas& canvas, replay::Player& player, std::size_t side, Box line) {
  prepare(player.side(side));
  const Palette& colours = canvas.colours();
  canvas.label(line, "All wavefronts", colours.muted);
  for (const std::size_t row : by_cost_) {
    const LineTotals& cost = (*lines_)[row];
    std::string text =
        fmt::format("{}: {}", line_text(cost.location), with_commas(cost.wavefronts));
    if (cost.conflicts > 0) text += fmt::format(" ({} extra)", with_commas(cost.conflicts));
    if (canvas.text_width(text) > line.width() - canvas.px(24)) {
      canvas.label(line, "\u2026", colours.muted);
      return;
    }
    canvas.target(
        {.box = canvas.label(line, text, cost.conflicts > 0 ? colours.error : colours.text),
         .tip = [this, &cost, row](Point) { return describe(cost, sources_[row], scope_); },
         .click = [&player, side, &cost](Point) { seek_line(player, side, cost.location); }});
    line.take_left(canvas.px(4));
  }
}

}  // namespace smemlab::scene
