#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "gui/theme/widgets.h"
#include "gui/views/panes.h"
#include "gui/views/registry.h"
#include "gui/views/wording.h"
#include "replay/block_index.h"
#include "replay/variables.h"

namespace smemlab::gui {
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
  if (watched.empty()) return "Values are recorded only in the first blocks of each launch.";
  return fmt::format("This run recorded values from {} to {} only.",
                     thread_text(side, watched.front()), thread_text(side, watched.back()));
}

/// A shared array is listed only where it has a part in shadowing.
bool belongs_to_memory_view(const trace::Program& program, const Local& local) {
  return local.hides == trace::no_id && local.hidden_by == trace::no_id &&
         replay::shared_array_of(program, local.variable) != trace::no_id;
}

/// A variable and its value in a box, whose edge is dashed if it is hidden.
void draw_chip(const Theme& theme, const Side& side, const Local& local) {
  const Palette& colours = theme.colours();
  const trace::Variable& variable = side.program().variables[local.variable];
  const bool hidden = local.hidden_by != trace::no_id;
  const bool hides = local.hides != trace::no_id;
  const FontScope font(hides ? theme.fonts().code_bold : theme.fonts().code);
  // No engine records the values of `__device__` and `__constant__` variables.
  const bool in_device_memory =
      !local.value && variable.scope == trace::no_id &&
      replay::shared_array_of(side.program(), local.variable) == trace::no_id;
  const std::string whole =
      variable.name + (in_device_memory ? " in device memory" : " = " + local.value.value_or("?"));
  const ImVec2 padding{theme.px(6), theme.px(1)};
  const std::string text = elide(whole, ImGui::GetContentRegionAvail().x - (2 * padding.x));
  same_line_if_fits(text_width(text) + (2 * padding.x));
  ImGui::Dummy({text_width(text) + (2 * padding.x), ImGui::GetFontSize() + (2 * padding.y)});

  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImVec2 min = ImGui::GetItemRectMin();
  const ImVec2 max = ImGui::GetItemRectMax();
  list.AddRectFilled(min, max, hides ? mix(colours.panel, colours.highlight, 0.3F) : colours.cell,
                     theme.px(4));
  if (hides) list.AddRect(min, max, colours.warning, theme.px(4), 0, theme.px(1.5F));
  if (hidden) draw_dashed_rect(list, min, max, colours.warning, theme.px(3));
  draw_text({min.x + padding.x, min.y + padding.y}, {0, 0}, text,
            local.value ? colours.text : colours.muted);
  tooltip(fmt::format("{} {}\nDeclared on {}{}{}",
                      variable.type == trace::no_id ? "" : side.program().types[variable.type].name,
                      whole, line_text(variable.declared),
                      hidden ? "\nHidden here by an inner declaration" : "",
                      local.value ? "" : "\nNo value was recorded"));
}

void draw_word(const Theme& theme, std::string_view text, ImU32 colour) {
  same_line_if_fits(text_width(text));
  ImGui::Dummy({text_width(text), ImGui::GetFontSize() + theme.px(2)});
  draw_text({ImGui::GetItemRectMin().x, ImGui::GetItemRectMin().y + theme.px(1)}, {0, 0}, text,
            colour);
}

void draw_scopes(const Theme& theme, const Side& side, const replay::ThreadLocals& locals) {
  const Palette& colours = theme.colours();
  const auto find = [&](trace::Id variable) {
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
    const float indent = theme.px(10) * static_cast<float>(scope.depth + 1);
    const std::string title = scope.function.empty() ? "file scope"
                              : scope.depth == 0 || scope.function != function
                                  ? scope.function + "()"
                                  : "from " + line_of(scope.locals.front());
    function = scope.function;
    ImGui::Indent(indent);
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    ImGui::Dummy(
        {std::min(text_width(title), ImGui::GetContentRegionAvail().x), ImGui::GetFontSize()});
    draw_text({corner.x, corner.y + theme.px(1)}, {0, 0}, elide(title, ImGui::GetItemRectSize().x),
              colours.muted);
    for (const Local& local : scope.locals) {
      draw_chip(theme, side, local);
      if (local.hides == trace::no_id) continue;
      draw_word(theme, "hides", colours.warning);
      draw_chip(theme, side, find(local.hides));
      draw_word(theme, "of " + line_of(find(local.hides)), colours.muted);
    }
    ImGui::GetWindowDrawList()->AddRectFilled({corner.x - theme.px(7), corner.y},
                                              {corner.x - theme.px(5), ImGui::GetItemRectMax().y},
                                              colours.border);
    ImGui::Unindent(indent);
  }
}

class VariablesView : public View {
 public:
  void draw(const Theme& theme, replay::Player& player) override {
    const bool roomy = ImGui::GetContentRegionAvail().y > theme.px(300);
    const FontScope font(theme.fonts().text, roomy ? heading_size : text_size);
    blocks_side_by_side(theme, player, [&](std::size_t side) { draw_side(theme, player, side); });
  }

 private:
  void draw_side(const Theme& theme, replay::Player& player, std::size_t index) {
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
    ImGui::AlignTextToFramePadding();
    side_heading(theme, player, index);
    const auto neighbour = [&](Icon icon, const char* tip, std::uint32_t other) {
      ImGui::BeginDisabled(other >= side.launch()->block.count());
      if (icon_button(icon, tip)) player.follow = {replay::Follow::Kind::thread, other};
      ImGui::EndDisabled();
      ImGui::SameLine(0, theme.px(3));
    };
    neighbour(Icon::step_back, "Follow the previous thread", thread - 1);
    neighbour(Icon::step_forward, "Follow the next thread", thread + 1);
    ImGui::SameLine();
    std::string where = thread_text(side, thread);
    if (locals.location.known()) {
      where += fmt::format(", {} {}", locals.started ? "at" : "on its way to",
                           line_text(locals.location));
    }
    elided_label(where, ImGui::GetContentRegionAvail().x);
    pane("scopes", {}, [&] {
      if (locals.scopes.empty() && !side.trace().provenance.optimised)
        return placeholder(theme, "No variables here.");
      const std::string why = why_no_values(side, thread);
      if (!why.empty()) wrapped_label(why, theme.colours().muted);
      draw_scopes(theme, side, locals);
    });
  }

  std::array<std::tuple<BlockKey, replay::Point, std::uint32_t>, 2> keys_;
  std::array<replay::ThreadLocals, 2> locals_;
};

}  // namespace

std::unique_ptr<View> make_variables_view() { return std::make_unique<VariablesView>(); }

}  // namespace smemlab::gui
