#include "scene/views/cell_history.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "replay/block_index.h"
#include "replay/block_state.h"
#include "scene/views/memory/looks.h"
#include "scene/wording.h"
#include "support/text.h"

namespace smemlab::scene {
namespace {

using replay::ByteRange;
using replay::Side;

/// What the lanes read or wrote in the cell. An access that covers only part of it gives its bytes.
std::string value_text(const Side& side, const replay::Cell& cell, const model::Event& event,
                       const replay::Touch& touch) {
  const ByteRange accessed{touch.access.address.offset(), event.width};
  if (!model::takes_place(accessed.offset, event.width, side.launch()->shared_bytes)) {
    return event.writes() ? "(dropped)" : "(gets 0)";
  }
  if (!event.has_values) return {};
  const auto format = [&](std::span<const std::uint8_t> bytes) {
    const bool covers = accessed.offset <= cell.range.offset && accessed.end() >= cell.range.end();
    if (!covers) return model::format_value(side.program(), model::no_id, bytes);
    return model::format_value(side.program(), cell.type,
                               bytes.subspan(cell.range.offset - accessed.offset, cell.range.size));
  };
  std::vector<std::span<const std::uint8_t>> values;
  side.block()->activity.for_each_access(event, [&](const model::Access& access) {
    if (replay::has_thread(touch.lanes, access.thread)) values.push_back(access.value);
  });
  const bool is_atomic = event.kind == model::EventKind::atomic;
  // Atomics can be told as one where each found what the lane before it left.
  const auto differ = [&](auto one, auto next) {
    return !std::ranges::equal(one.last(event.width), next.first(event.width));
  };
  if (std::ranges::adjacent_find(values, differ) != values.end())
    return is_atomic ? "in turn" : "different values";
  std::string last = format(touch.access.value.last(event.width));
  if (!is_atomic) return last;
  return fmt::format("{} \u2192 {}", format(values.front().first(event.width)), last);
}

/// Whether two events are one instruction, by the same lanes and with the same value and faults.
bool is_repeat(const Side& side, const replay::Cell& cell, model::Position one,
               model::Position other) {
  const auto facts = [&](model::Position index) {
    const model::Event& event = side.block()->activity.events[index];
    const replay::Touch touch = replay::touch_of(*side.block(), index, cell.range);
    return std::tuple(event.site, event.path, event.kind, event.warp, touch.lanes, touch.faults,
                      touch.access.address,
                      std::vector(touch.access.value.begin(), touch.access.value.end()));
  };
  const auto& events = side.block()->activity.events;
  return events[one].site == events[other].site && events[one].warp == events[other].warp &&
         facts(one) == facts(other);
}

}  // namespace

void CellHistory::lay_out(Canvas& canvas, replay::Player& player, std::size_t index,
                          ByteRange range, Box box) {
  const Side& side = player.side(index);
  if (changed(key_, {BlockKey(side), range})) open(side, range);
  add_summary(canvas, player, index, box);
  // A short list spreads out.
  const float least = canvas.font_size() + std::round(canvas.px(2));
  const float height = canvas.on_grid()
                           ? least
                           : std::clamp(std::floor(box.height() / static_cast<float>(rows_.size())),
                                        least, least + std::round(canvas.px(10)));
  const std::ptrdiff_t passed =
      std::ranges::upper_bound(rows_, side.point().position, std::less(), &Row::position) -
      rows_.begin();
  keep_in_sight(passed, height, box.height());
  add_rows(canvas, box, scroll_, rows_.size(), height, [&](std::size_t row, Box line) {
    if (std::cmp_equal(row + 1, passed)) {
      canvas.fill(line.min, line.max, mix(canvas.colours().panel, canvas.colours().accent, 0.26F));
    }
    const std::string words = add_row(canvas, side, rows_[row], line);
    canvas.target({.box = line,
                   .name = fmt::format("{}/{}", name_on_side("cell", index), row),
                   .tip = [words](Point) { return words + "\nClick to go there."; },
                   .click = [this, &player, index, row](Point) { go(player, index, rows_[row]); },
                   .lights_up = true});
  });
}

void CellHistory::open(const Side& side, ByteRange range) {
  cell_ = side.layout().cell_at(range.offset);
  stale_ = replay::stale_source(side.trace(), *side.block(), cell_.range);
  if (changed(trace_, side.shared())) source_.emplace(side.program());
  rows_ = {Row{}};
  if (stale_) rows_.push_back({Row::Kind::origin});
  const auto barriers = side.index().barriers();
  std::uint32_t passed = 0;
  events_ = side.index().accesses().events_at(cell_.range);
  for (std::uint32_t index = 0; index < events_.size(); ++index) {
    const std::uint32_t event = events_[index];
    const std::uint32_t before = passed;
    while (passed < barriers.size() && barriers[passed] <= event) ++passed;
    if (passed > before)
      rows_.push_back(
          {Row::Kind::barriers, static_cast<std::uint32_t>(barriers[passed - 1]), before + 1});
    if (Row& last = rows_.back();
        last.kind == Row::Kind::access && is_repeat(side, cell_, last.position - 1, event)) {
      ++last.times;
    } else {
      rows_.push_back({.kind = Row::Kind::access, .position = event + 1, .first_event = index});
    }
  }
  rows_passed_ = -1;
}

void CellHistory::keep_in_sight(std::ptrdiff_t rows_passed, float line, float height) {
  if (!changed(rows_passed_, rows_passed)) return;
  const double top = line * static_cast<double>(rows_passed - 1);
  if (top < scroll_.y || top + line > scroll_.y + height) {
    scroll_.y = top + line <= height ? 0 : top - (line * std::floor(height / line / 2));
  }
}

void CellHistory::go(replay::Player& player, std::size_t index, Row row) const {
  const Side& side = player.side(index);
  const bool to_source = row.kind == Row::Kind::origin;
  player.seek(index, to_source ? stale_->moment : side.moment_at(row.position));
  player.select(index, cell_.range);
  if (to_source) player.chosen_thread = stale_->thread;
  if (row.kind != Row::Kind::access) return;
  player.chosen_thread =
      replay::touch_of(*side.block(), row.position - 1, cell_.range).access.thread;
}

void CellHistory::add_summary(Canvas& canvas, const replay::Player& player, std::size_t index,
                              Box& box) const {
  const Side& side = player.side(index);
  const auto bytes = side.state().bytes(cell_.range);
  const replay::Usage usage = side.state().usage(cell_.range);
  // Goes by the room alone, so that the list does not jump as the counts change.
  const bool narrow = box.width() < canvas.px(420) && box.height() > canvas.px(200);
  const float height = canvas.font_size() + std::round(canvas.px(4));
  Box line = box.take_top(height);
  add_side_name(canvas, player, index, line);
  std::string text = side.layout().name_of(cell_.range);
  if (!bytes.empty()) text += " = " + model::format_value(side.program(), cell_.type, bytes);
  {
    const FontScope font(canvas, Font::code_bold);
    canvas.label(line, text, canvas.colours().text);
  }
  if (narrow) line = box.take_top(height);
  text = fmt::format("{}{}, {} so far", cell_.padding ? "padding, " : "",
                     usage.writes == 0 ? "never written" : counted(usage.writes, "write"),
                     counted(usage.reads, "read"));
  canvas.label(line, bytes.empty() ? "outside the block's shared memory" : text,
               canvas.colours().muted);
}

std::string CellHistory::start_text(const Side& side) const {
  const auto& snapshots = side.block()->activity.snapshots;
  if (side.state().bytes(cell_.range).empty() || snapshots.empty()) return "the block starts";
  const auto bytes = std::span(snapshots[0].bytes).subspan(cell_.range.offset, cell_.range.size);
  return fmt::format("starts as {},{}", model::format_value(side.program(), cell_.type, bytes),
                     stale_ ? "" : " left by whatever ran before");
}

std::string CellHistory::add_row(Canvas& canvas, const Side& side, Row row, Box line) const {
  const Palette& colours = canvas.colours();
  const float right = line.max.x - canvas.px(4);
  Point at{line.min.x + canvas.px(20), line.centre().y};
  const bool to_come = row.position > side.point().position;
  std::string whole;
  const auto put = [&](std::string_view text, Colour colour) {
    if (text.empty()) return;
    if (at.x < right)
      canvas.text(at, {0, 0.5F}, canvas.elide(text, right - at.x),
                  to_come ? colours.muted : colour);
    at.x += canvas.text_width(text) + canvas.px(6);
    whole.append(text).append(" ");
  };
  if (row.kind == Row::Kind::start) {
    put(start_text(side), colours.muted);
  } else if (row.kind == Row::Kind::origin) {
    put(stale_text(side.trace(), *stale_), colours.accent);
  } else if (row.kind == Row::Kind::barriers) {
    const std::size_t last = side.index().barriers_before(row.position);
    put(last == row.first_barrier ? fmt::format("barrier {}", last)
                                  : fmt::format("barriers {}\u2013{}", row.first_barrier, last),
        colours.muted);
    canvas.line(at, {right, at.y}, colours.border, canvas.px(2));
  } else {
    const replay::Touch touch = replay::touch_of(*side.block(), row.position - 1, cell_.range);
    const model::Event& event = side.block()->activity.events[row.position - 1];
    const model::Location location = side.program().locate(event.site, event.path);
    if (const auto kind = replay::gravest(touch.faults)) {
      canvas.icon(icon_of(model::severity(*kind)), {at.x - canvas.px(10), at.y}, canvas.px(12),
                  fault_colour(canvas, touch.faults));
    }
    put(lanes_text(side, event.warp, touch.lanes), colours.text);
    put(verb_text(event.kind, !std::has_single_bit(touch.lanes)),
        event.writes() ? colours.write : colours.read);
    put(value_text(side, cell_, event, touch), colours.text);
    if (row.times > 1) {
      const FontScope bold(canvas, Font::bold);
      const auto events = std::span(events_).subspan(row.first_event, row.times);
      const auto done = static_cast<std::uint32_t>(
          std::ranges::lower_bound(events, side.point().position) - events.begin());
      put((done == 0 || done == row.times ? "" : fmt::format("{} of ", done)) +
              counted(row.times, "time"),
          colours.text);
    }
    put(line_text(location), colours.muted);
    put(faults_text(touch.faults), fault_colour(canvas, touch.faults));
    const FontScope font(canvas, Font::code);
    const std::string_view code = source_->at(location);
    if (at.x + canvas.text_width(code) <= right) {
      put(code, colours.muted);
    } else {
      whole += code;
    }
  }
  return whole;
}

}  // namespace smemlab::scene
