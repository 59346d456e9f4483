#include "model/values.h"
#include "scene/controls.h"
#include "scene/scrolling.h"
#include "scene/sides.h"
#include "scene/views/buffers/buffer_picture.h"
#include "scene/views/buffers/formula_card.h"
#include "scene/views/buffers/words.h"
#include "support/text.h"

namespace smemlab::scene {
namespace {

using model::BufferState;

// At scale 1.
constexpr float buffer_gap = 16;
constexpr float buffer_label_height = 22;
constexpr float least_card_height = 118;

/// A slot for each buffer, in as many columns as give the pictures most room.
std::vector<Box> slots_for(const Canvas& canvas, const model::Program& program,
                           std::span<const BufferState> buffers, Box box) {
  const std::size_t count = buffers.size();
  const float gap = std::round(canvas.px(buffer_gap));
  const auto size_with = [&](std::size_t columns) {
    const auto across = static_cast<float>(columns);
    const float down = std::ceil(static_cast<float>(count) / across);
    return Point{std::floor((box.width() + gap) / across) - gap,
                 std::floor((box.height() + (gap / 2)) / down) - (gap / 2)};
  };
  const auto extent = [&](std::size_t columns) {
    const Point room{size_with(columns).x,
                     std::max(size_with(columns).y - canvas.px(buffer_label_height), 1.0F)};
    float sum = 0;
    for (const BufferState& state : buffers) {
      const auto row = static_cast<float>(state.row_numbers(program));
      const float aspect =
          row == 0
              ? 1.5F
              : row * row / static_cast<float>(state.size() * state.values.layout.numbers.size());
      sum += std::min(room.x, aspect * room.y) / std::sqrt(aspect);
    }
    return sum;
  };
  std::size_t best = 1;
  for (std::size_t columns = 2; columns <= count; ++columns)
    best = extent(columns) > extent(best) ? columns : best;
  const Point size{std::max(size_with(best).x, 1.0F), std::max(size_with(best).y, 1.0F)};
  std::vector<Box> slots;
  for (std::size_t row = 0; slots.size() < count; ++row) {
    for (std::size_t column = 0; column < best && slots.size() < count; ++column) {
      slots.push_back(
          Box{{}, size}.moved({box.min.x + (static_cast<float>(column) * (size.x + gap)),
                               box.min.y + (static_cast<float>(row) * (size.y + (gap / 2)))}));
    }
  }
  return slots;
}

/// The shape, or once it is zoomed, the corners of what is in view.
std::string extent_text(const model::Program& program, const BufferState& state,
                        const Viewport& viewport) {
  const auto name_at = [&](Point corner) {
    return state.element(program, viewport.index_at(corner).value_or(state.size() - 1))
        .name.substr(state.buffer.name.size());
  };
  if (viewport.is_zoomed())
    return fmt::format("{} to {}", name_at(viewport.box().inset(1).min),
                       name_at(viewport.box().inset(1).max));
  if (state.row_numbers(program) != 0 || viewport.rows() == 1) return shape_text(program, state);
  return fmt::format("{}, {} to a line", shape_text(program, state),
                     with_commas(viewport.stride() / state.values.layout.numbers.size()));
}

void add_launch_choice(Canvas& canvas, replay::Player& player, std::size_t index, Box& box) {
  const replay::Side& side = player.side(index);
  if (side.trace().coverage.launches < 2) return;
  const model::Launch& launch = side.inspection->launch;
  const FontScope font(canvas, Font::text, text_size);
  Box line = box.take_top(std::round(canvas.px(buffer_label_height)));
  const std::vector<std::uint32_t> all = inspectable_launches(side.trace());
  const auto own = std::ranges::lower_bound(all, launch.index);
  const auto go_to = [&](bool is_there, std::ptrdiff_t step) {
    return !is_there ? std::function<void()>()
                     : [&player, index, other = own[step]] { player.inquire(index, {other}); };
  };
  if (all.size() > 1) {
    add_button(canvas, line, Edge::left, Icon::step_back, "The launch before",
               go_to(own != all.begin(), -1));
    add_button(canvas, line, Edge::left, Icon::step_forward, "The next launch",
               go_to(all.end() - own > 1, 1));
    line.take_left(canvas.medium().interactive ? canvas.px(4) : 0);
  }
  canvas.label(
      line,
      fmt::format("After launch {} of {}: {}", with_commas(launch.index + 1),
                  with_commas(side.trace().coverage.launches), launch_line(side.program(), launch)),
      canvas.colours().muted);
  box.take_top(std::round(canvas.px(4)));
}

/// Every buffer of one launch, whole and in its shape, below the formula of one of their numbers.
class BuffersView final : public View {
 public:
  void lay_out(Canvas& canvas, replay::Player& player, Box box) override {
    side_by_side(canvas, player, box,
                 [&](std::size_t side, Box column) { add_side(canvas, player, side, column); });
  }

 private:
  struct Pane {
    std::shared_ptr<const std::vector<BufferState>> buffers;
    std::vector<BufferPicture> pictures;
    std::pair<std::optional<model::NumberPlace>, bool> subject;  ///< and whether it has sources
    std::uint64_t version = 0;
    float card_width = 0;
    float card_height = 0;  ///< it only grows, so that a click doesn't move what was clicked
    Scroll scroll;
  };

  void add_side(Canvas& canvas, replay::Player& player, std::size_t index, Box box) {
    const replay::Side& side = player.side(index);
    if (!side.inspection || side.inspection->buffers->empty()) {
      if (side.inspection) add_launch_choice(canvas, player, index, box);
      const FontScope font(canvas, Font::text, text_size);
      return canvas.remark(box, no_buffers_text(side));
    }
    const model::Inspection& inspection = *side.inspection;
    Pane& pane = panes_[index];
    if (pane.buffers != inspection.buffers) {
      pane = {inspection.buffers};
      for (const BufferState& state : *pane.buffers) pane.pictures.emplace_back(state);
    }
    if (changed(pane.subject,
                {inspection.chosen, inspection.formula && !inspection.formula->sources.empty()}))
      ++pane.version;
    if (player.shown() > 1 && !canvas.only_side) {
      const FontScope font(canvas, Font::text, text_size);
      Box line = box.take_top(std::round(canvas.px(buffer_label_height)));
      add_side_name(canvas, player, index, line);
    }
    add_launch_choice(canvas, player, index, box);
    add_card(canvas, player, index, box);
    Box footer = box.take_bottom(std::round(canvas.px(2 * text_size + 14)));
    const std::vector<Box> slots = slots_for(canvas, side.program(), *pane.buffers, box);
    for (std::uint32_t buffer = 0; buffer < slots.size(); ++buffer)
      add_buffer(canvas, player, index, buffer, slots[buffer]);
    add_footer(canvas, side, pane, footer);
  }

  void add_card(Canvas& canvas, replay::Player& player, std::size_t index, Box& box) {
    Pane& pane = panes_[index];
    const float bar = canvas.medium().interactive ? canvas.px(scroll_bar_size) : 0;
    const float needed = formula_card_height(canvas, player, index, box.width() - bar);
    if (changed(pane.card_width, box.width())) pane.card_height = 0;
    // While the numbers are looked at closely, they keep their room.
    const bool is_zoomed = std::ranges::any_of(
        pane.pictures, [](const auto& each) { return each.viewport.is_zoomed(); });
    if (!is_zoomed)
      pane.card_height = std::max({pane.card_height, needed, canvas.px(least_card_height)});
    const Box card = box.take_top(std::round(std::min(pane.card_height, box.height() * 0.55F)));
    box.take_top(std::round(canvas.px(8)));
    add_scrolled(canvas, card, pane.scroll, 0, std::floor(needed), [&](Box visible) {
      add_formula_card(canvas, player, index,
                       {{visible.min.x, visible.min.y - static_cast<float>(pane.scroll.y)},
                        {card.max.x - bar, card.max.y}});
    });
  }

  void add_buffer(Canvas& canvas, replay::Player& player, std::size_t index, std::uint32_t buffer,
                  Box slot) {
    const replay::Side& side = player.side(index);
    const model::Inspection& inspection = *side.inspection;
    Pane& pane = panes_[index];
    const BufferState& state = (*pane.buffers)[buffer];
    BufferPicture& picture = pane.pictures[buffer];
    Box line = slot.take_top(std::round(canvas.px(buffer_label_height)));
    slot = slot.inset(std::round(canvas.px(3)));  // for the ring around a number at the edge
    Viewport& viewport = picture.viewport;
    viewport.fit(side.program(), state, slot, canvas.scale());
    {
      const FontScope font(canvas, Font::bold, text_size + 2);
      canvas.label(line, state.buffer.name, canvas.colours().text);
    }
    const FontScope font(canvas, Font::text, text_size);
    canvas.label(line, extent_text(side.program(), state, viewport), canvas.colours().muted);
    picture.survey();
    BufferPicture::Look look{unused_text(side.trace(), state),
                             is_suspect(side.trace(), state, picture)};
    if (inspection.formula) look.sources = inspection.formula->sources;
    if (inspection.chosen && inspection.chosen->buffer == buffer)
      look.chosen = inspection.chosen->index;
    look.version = pane.version;
    picture.add(canvas, look);
    const auto zoom = [&viewport](Point at, float turned) { viewport.zoom(at, turned); };
    canvas.target(
        {.box = viewport.box(),
         .name = fmt::format("{}/{}", name_on_side("buffers", index), state.buffer.name),
         .tip =
             [&picture, &state, &side](Point at) {
               const auto number = picture.index_at(at);
               return number ? state.element(side.program(), *number).name + " " +
                                   state_text(side.trace(), state, *number)
                             : "";
             },
         .click =
             [&picture, &player, index, buffer, launch = inspection.launch.index](Point at) {
               if (const auto number = picture.index_at(at))
                 player.inquire(index, {launch, {{buffer, *number}}});
             },
         .drag = [&viewport](Point, Point moved) { viewport.pan(moved); },
         .wheel = [zoom](Point at, Point turned) { zoom(at, turned.y); },
         .zoom = zoom});
  }

  /// What a launch leaves alone is often meant, until something is wrong.
  static bool is_suspect(const model::Trace& trace, const BufferState& state,
                         const BufferPicture& picture) {
    using enum model::FindingKind;
    if (!state.expected.empty()) return picture.has_unused_fault();
    return trace.has(unread_data) || trace.has(unwritten_output) ||
           (trace.has(wrong_output) && trace.coverage.launches == 1);
  }

  static void add_footer(Canvas& canvas, const replay::Side& side, const Pane& pane, Box box) {
    using Mark = LegendEntry::Mark;
    const Palette& colours = canvas.colours();
    std::vector<LegendEntry> entries;
    const auto add = [&](bool is_there, LegendEntry entry) {
      if (is_there && std::ranges::count(entries, entry.text, &LegendEntry::text) == 0)
        entries.push_back(std::move(entry));
    };
    const auto& formula = side.inspection->formula;
    add(formula && !formula->sources.empty(), {Mark::fill, colours.accent, "its sources"});
    for (std::size_t at = 0; at < pane.pictures.size(); ++at) {
      const BufferState& state = (*pane.buffers)[at];
      const auto has = [&](int mark) { return (state.any_marks & mark) != 0; };
      add(has(BufferState::wrong) && pane.pictures[at].has_used_fault(),
          {Mark::fill, mix(colours.panel, colours.error, 0.5F),
           side.trace().outputs.is_against_version ? "differs" : "wrong"});
      add(has(BufferState::unfetched),
          {Mark::fill, mix(colours.panel, colours.highlight, 0.6F), "never fetched"});
      add(has(BufferState::not_finite), {Mark::fill, colours.write, "NaN or infinite"});
      add(pane.pictures[at].has_unused(),
          {Mark::hatched,
           is_suspect(side.trace(), state, pane.pictures[at]) ? colours.error : colours.muted,
           "left alone by this launch"});
      add(has(BufferState::left_border | BufferState::top_border),
          {Mark::bar, colours.muted, "between blocks"});
    }
    if (canvas.medium().interactive) {
      const FontScope font(canvas, Font::text, text_size);
      Box line = box.take_bottom(canvas.font_size() + canvas.px(6));
      canvas.label(line,
                   "Click any element, or scroll to zoom in. Rows are as the kernel indexes them.",
                   colours.muted);
    }
    add_legend(canvas, entries, box);
  }

  std::array<Pane, replay::Player::max_sides> panes_;
};

}  // namespace

std::unique_ptr<View> make_buffers_view() { return std::make_unique<BuffersView>(); }

}  // namespace smemlab::scene
