#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "replay/block_index.h"
#include "replay/variables.h"
#include "scene/canvas.h"
#include "scene/controls.h"
#include "scene/scrolling.h"
#include "scene/sides.h"
#include "scene/wording.h"

namespace smemlab::scene {
namespace {

using replay::Local;
using replay::Side;

/// The player's thread, unless nobody chose it and the engine didn't watch it.
std::uint32_t thread_to_show(const replay::Player& player, std::size_t index) {
  const Side& side = player.side(index);
  const auto last = static_cast<std::uint32_t>(side.launch()->block.count() - 1);
  const std::uint32_t thread = std::min(player.thread(index), last);
  const auto watched = side.index().samples().threads();
  const bool followed = player.follow.kind == replay::Follow::Kind::thread;
  return followed || watched.empty() || std::ranges::binary_search(watched, thread)
             ? thread
             : watched.front();
}

std::string why_no_values(const Side& side, std::uint32_t thread) {
  const auto watched = side.index().samples().threads();
  if (std::ranges::binary_search(watched, thread)) return {};
  if (side.trace().provenance.optimised) return "Optimised code keeps no record of its variables.";
  if (watched.empty()) return "This run recorded no variable of this block.";
  return fmt::format("This run recorded values from {} to {} only.",
                     thread_text(side, watched.front()), thread_text(side, watched.back()));
}

/// A shared array is listed only where it has a part in shadowing.
bool belongs_to_memory_view(const model::Program& program, const Local& local) {
  return local.hides == model::no_id && local.hidden_by == model::no_id &&
         replay::shared_array_of(program, local.variable) != model::no_id;
}

/// Places things from left to right, and on a new line where the width runs out.
struct WordFlow {
  float left;
  float right;
  float line;  ///< the height of each
  float gap;
  Point next;

  Box place(float width) {
    if (next.x > left && next.x + width > right) next = {left, next.y + line + (gap / 2)};
    const Box box{next, {next.x + width, next.y + line}};
    next.x += width + gap;
    return box;
  }
};

/// A variable and its value in a box, whose edge is dashed if it is hidden.
void add_chip(Canvas& canvas, WordFlow& flow, const Side& side, const Local& local) {
  const Palette& colours = canvas.colours();
  const model::Variable& variable = side.program().variables[local.variable];
  const bool hidden = local.hidden_by != model::no_id;
  const bool hides = local.hides != model::no_id;
  const FontScope font(canvas, hides ? Font::code_bold : Font::code);
  // No engine samples `__device__` and `__constant__` variables.
  const bool in_device_memory =
      !local.value && variable.scope == model::no_id &&
      replay::shared_array_of(side.program(), local.variable) == model::no_id;
  const std::string whole =
      variable.name + (in_device_memory ? " in device memory" : " = " + local.value.value_or("?"));
  const Point padding{canvas.px(6), canvas.px(1)};
  const std::string text = canvas.elide(whole, flow.right - flow.left - (2 * padding.x));
  const auto [min, max] = flow.place(canvas.text_width(text) + (2 * padding.x));
  canvas.fill(min, max, hides ? mix(colours.panel, colours.highlight, 0.3F) : colours.cell,
              canvas.px(4));
  if (hides) canvas.outline(min, max, colours.warning, canvas.px(4), canvas.px(1.5F));
  if (hidden) canvas.dashed_rect(min, max, colours.warning, canvas.px(3));
  canvas.text({min.x + padding.x, min.y + padding.y}, {0, 0}, text,
              local.value ? colours.text : colours.muted);
  canvas.tip(
      {min, max},
      fmt::format("{} {}\nDeclared on {}{}{}",
                  variable.type == model::no_id ? "" : side.program().types[variable.type].name,
                  whole, line_text(variable.declared),
                  hidden ? "\nHidden here by an inner declaration" : "",
                  local.value ? "" : "\nNo value was recorded"));
}

void add_word(Canvas& canvas, WordFlow& flow, std::string_view text, Colour colour) {
  Box box = flow.place(std::min(canvas.text_width(text), flow.right - flow.left));
  canvas.label(box, text, colour);
}

/// From the top of `box` on, however far that goes. Gives the height.
float add_scopes(Canvas& canvas, const Side& side, const replay::ThreadLocals& locals, Box box,
                 float more_gap) {
  float top = box.min.y;
  const Palette& colours = canvas.colours();
  const auto find = [&](model::Id variable) {
    for (const replay::ScopeLocals& scope : locals.scopes) {
      const auto found = std::ranges::find(scope.locals, variable, &Local::variable);
      if (found != scope.locals.end()) return *found;
    }
    return Local{variable};
  };
  const auto line_of = [&](const Local& local) {
    return line_text(side.program().variables[local.variable].declared);
  };
  std::string_view function;
  for (const replay::ScopeLocals& scope : locals.scopes) {
    const float indent = canvas.px(10) * static_cast<float>(scope.depth + 1);
    const std::string title = scope.function.empty() ? "file scope"
                              : scope.depth == 0 || scope.function != function
                                  ? scope.function + "()"
                                  : "from " + line_of(scope.locals.front());
    function = scope.function;
    const float left = std::min(box.min.x + indent, box.max.x);
    WordFlow flow{left,
                  box.max.x,
                  canvas.font_size() + std::round(canvas.px(2)),
                  std::round(canvas.px(6)),
                  {left, top}};
    add_word(canvas, flow, title, colours.muted);
    for (const Local& local : scope.locals) {
      add_chip(canvas, flow, side, local);
      if (local.hides == model::no_id) continue;
      add_word(canvas, flow, "hides", colours.warning);
      add_chip(canvas, flow, side, find(local.hides));
      add_word(canvas, flow, "of " + line_of(find(local.hides)), colours.muted);
    }
    const float bottom = flow.next.y + flow.line;
    canvas.fill({left - canvas.px(7), top}, {left - canvas.px(5), bottom}, colours.border);
    top = bottom + std::round(canvas.px(4)) + more_gap;
  }
  return top - box.min.y;
}

class VariablesView : public View {
 public:
  void lay_out(Canvas& canvas, replay::Player& player, Box box) override {
    const FontScope font(canvas, Font::text,
                         box.height() > canvas.px(300) ? heading_size : text_size);
    blocks_side_by_side(canvas, player, box, [&](std::size_t side, Box column) {
      add_side(canvas, player, side, column);
    });
  }

 private:
  void add_side(Canvas& canvas, replay::Player& player, std::size_t index, Box box) {
    const Side& side = player.side(index);
    const std::uint32_t thread = thread_to_show(player, index);
    replay::ThreadLocals& locals = locals_[index];
    if (changed(keys_[index], {BlockKey(side), side.point(), thread})) {
      locals = replay::locals_of(side, thread);
      for (replay::ScopeLocals& scope : locals.scopes) {
        std::erase_if(scope.locals, [&](const Local& local) {
          return belongs_to_memory_view(side.program(), local);
        });
      }
      std::erase_if(locals.scopes, [](const auto& scope) { return scope.locals.empty(); });
    }
    Box line = box.take_top(canvas.font_size() + std::round(canvas.px(6)));
    box.take_top(std::round(canvas.px(4)));
    add_side_name(canvas, player, index, line);
    const auto neighbour = [&](Icon icon, const char* tip, std::uint32_t other) {
      const std::function<void()> follow = [&player, other] {
        player.follow = {replay::Follow::Kind::thread, other};
      };
      add_button(canvas, line, Edge::left, icon, tip,
                 other < side.launch()->block.count() ? follow : nullptr);
    };
    neighbour(Icon::step_back, "Follow the previous thread", thread - 1);
    neighbour(Icon::step_forward, "Follow the next thread", thread + 1);
    std::string where = thread_text(side, thread);
    if (locals.location.known()) {
      where += fmt::format(", {} {}", locals.started ? "at" : "on its way to",
                           line_text(locals.location));
    }
    canvas.label(line, where, canvas.colours().text);
    if (locals.scopes.empty() && !side.trace().provenance.optimised)
      return canvas.remark(box, "No variables here.");
    if (const std::string why = why_no_values(side, thread); !why.empty()) {
      line = box.take_top(canvas.font_size() + std::round(canvas.px(4)));
      canvas.label(line, why, canvas.colours().muted);
    }
    // Their height is known only once they are laid out, so the first time is a trial.
    const auto within = [&, right = box.max.x - canvas.px(scroll_bar_size)](double top) {
      return Box{{box.min.x, static_cast<float>(top)}, {std::max(right, box.min.x), box.max.y}};
    };
    float height = 0;
    std::ignore = canvas.collect([&] {
      canvas.clipped({}, [&] { height = add_scopes(canvas, side, locals, within(0), 0); });
    });
    const auto scopes = static_cast<float>(std::max<std::size_t>(locals.scopes.size(), 1));
    const float more_gap =
        canvas.on_grid()
            ? 0
            : std::floor(std::clamp((box.height() - height) / scopes, 0.0F, canvas.px(36)));
    Scroll& scroll = scrolls_[index];
    add_scrolled(canvas, box, scroll, 0, height, [&](Box visible) {
      add_scopes(canvas, side, locals, within(visible.min.y - scroll.y), more_gap);
    });
  }

  std::array<std::tuple<BlockKey, replay::Point, std::uint32_t>, 2> keys_;
  std::array<replay::ThreadLocals, 2> locals_;
  std::array<Scroll, 2> scrolls_;
};

}  // namespace

std::unique_ptr<View> make_variables_view() { return std::make_unique<VariablesView>(); }

}  // namespace smemlab::scene
