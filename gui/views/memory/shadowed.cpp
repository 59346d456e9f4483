#include "gui/views/memory/shadowed.h"

#include <fmt/format.h>

#include <algorithm>

#include "gui/theme/widgets.h"
#include "gui/views/wording.h"
#include "replay/alignment.h"
#include "replay/variables.h"

namespace smemlab::gui {
namespace {

using trace::Id;

/// The variable of one side that stands where `model` does on the other.
Id twin_variable(const replay::Player& player, const replay::Alignment& alignment, std::size_t side,
                 Id model) {
  const trace::Variable& theirs = player.side(1 - side).program().variables[model];
  const auto& variables = player.side(side).program().variables;
  Id twin = trace::no_id;
  for (Id id = 0; id < variables.size(); ++id) {
    const trace::Location ours = variables[id].declared;
    if (!alignment.same_line(side == 0 ? ours : theirs.declared,
                             side == 0 ? theirs.declared : ours))
      continue;
    if (twin == trace::no_id || variables[id].name == theirs.name) twin = id;
  }
  return twin;
}

/// The first shadowed variable that has a value to show in the side's block.
const trace::Finding* shadowing(const replay::Side& side) {
  const auto& findings = side.trace().findings;
  const auto found = std::ranges::find_if(findings, [&](const trace::Finding& finding) {
    return finding.kind == trace::FindingKind::shadowed_variable && finding.variables.size() >= 2 &&
           replay::holder_of(side, 0, finding.variables[0]);
  });
  return found == findings.end() ? nullptr : &*found;
}

/// The inner variable, then the outer one.
std::optional<std::pair<Id, Id>> shadowed_variables(replay::Player& player, std::size_t side) {
  if (const trace::Finding* own = shadowing(player.side(side))) {
    return std::pair(own->variables[0], own->variables[1]);
  }
  const trace::Finding* theirs = player.size() > 1 ? shadowing(player.side(1 - side)) : nullptr;
  if (theirs == nullptr) return std::nullopt;
  const Id inner = twin_variable(player, *player.alignment(), side, theirs->variables[0]);
  const Id outer = twin_variable(player, *player.alignment(), side, theirs->variables[1]);
  if (inner == trace::no_id || outer == trace::no_id || inner == outer) return std::nullopt;
  return std::pair(inner, outer);
}

void draw_pair(const Theme& theme, const replay::Side& side, const replay::ShadowPair& pair,
               bool hides) {
  const Palette& colours = theme.colours();
  const auto put = [&](std::string_view text, ImFont* font, float size, ImU32 colour) {
    const FontScope scope(font, size);
    const ImVec2 at = ImGui::GetCursorScreenPos();
    const std::string shown = elide(text, ImGui::GetContentRegionAvail().x);
    draw_text({at.x, at.y + theme.px(heading_size / 2)}, {0, 0.5F}, shown, colour);
    ImGui::Dummy({text_width(shown), theme.px(heading_size)});
    ImGui::SameLine();
  };
  const auto variable = [&](const replay::Local& local, ImU32 colour) {
    const trace::Variable& declared = side.program().variables[local.variable];
    put(local.value ? declared.name + " = " + *local.value : declared.name, theme.fonts().code_bold,
        heading_size, colour);
    put(fmt::format("({})", line_text(declared.declared)), theme.fonts().text, small_size,
        colours.muted);
  };
  put(thread_text(side, pair.thread) + ":", theme.fonts().text, small_size, colours.muted);
  variable(pair.inner, !pair.in_scope ? colours.muted : hides ? colours.warning : colours.text);
  if (pair.in_scope) {
    put(hides ? "hides" : "beside", theme.fonts().bold, text_size,
        hides ? colours.warning : colours.muted);
  } else {
    put("out of scope;", theme.fonts().text, small_size, colours.muted);
  }
  variable(pair.outer, colours.text);
  ImGui::NewLine();
}

}  // namespace

bool has_shadowed(replay::Player& player, std::size_t side) {
  return shadowed_variables(player, side).has_value();
}

void draw_shadowed(const Theme& theme, replay::Player& player, std::size_t side) {
  const auto pair = shadowed_variables(player, side);
  if (!pair) return;
  const replay::Side& shown = player.side(side);
  draw_pair(theme, shown,
            replay::shadow_pair(shown, player.thread(side), pair->first, pair->second),
            shadowing(shown) != nullptr);
}

}  // namespace smemlab::gui
