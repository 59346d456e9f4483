#include "scene/views/memory/shadowed.h"

#include <fmt/format.h>

#include <algorithm>

#include "replay/alignment.h"
#include "replay/variables.h"
#include "scene/canvas.h"
#include "scene/wording.h"

namespace smemlab::scene {
namespace {

using model::Id;

/// The variable of one side that stands where `model` does on the other.
Id matching_variable(const replay::Player& player, const replay::Alignment& alignment,
                     std::size_t side, Id model) {
  const model::Variable& theirs = player.side(1 - side).program().variables[model];
  const auto& variables = player.side(side).program().variables;
  Id match = model::no_id;
  for (Id id = 0; id < variables.size(); ++id) {
    const model::Location ours = variables[id].declared;
    if (!alignment.same_line(side == 0 ? ours : theirs.declared,
                             side == 0 ? theirs.declared : ours))
      continue;
    if (match == model::no_id || variables[id].name == theirs.name) match = id;
  }
  return match;
}

/// The first shadowed variable that has a value to show in the side's block.
const model::Finding* shadowing(const replay::Side& side) {
  const auto& findings = side.trace().findings;
  const auto found = std::ranges::find_if(findings, [&](const model::Finding& finding) {
    return finding.kind == model::FindingKind::shadowed_variable && finding.variables.size() >= 2 &&
           replay::holder_of(side, 0, finding.variables[0]);
  });
  return found == findings.end() ? nullptr : &*found;
}

/// The inner variable, then the outer one.
std::optional<std::pair<Id, Id>> shadowed_variables(replay::Player& player, std::size_t side) {
  if (const model::Finding* own = shadowing(player.side(side))) {
    return std::pair(own->variables[0], own->variables[1]);
  }
  const model::Finding* theirs = player.size() > 1 ? shadowing(player.side(1 - side)) : nullptr;
  if (theirs == nullptr) return std::nullopt;
  const Id inner = matching_variable(player, *player.alignment(), side, theirs->variables[0]);
  const Id outer = matching_variable(player, *player.alignment(), side, theirs->variables[1]);
  if (inner == model::no_id || outer == model::no_id || inner == outer) return std::nullopt;
  return std::pair(inner, outer);
}

void add_pair(Canvas& canvas, const replay::Side& side, const replay::ShadowPair& pair, bool hides,
              Box line) {
  const Palette& colours = canvas.colours();
  const auto put = [&](std::string_view text, Font font, float size, Colour colour) {
    const FontScope scope(canvas, font, size);
    canvas.label(line, text, colour);
  };
  const auto variable = [&](const replay::Local& local, Colour colour) {
    const model::Variable& declared = side.program().variables[local.variable];
    put(local.value ? declared.name + " = " + *local.value : declared.name, Font::code_bold,
        heading_size, colour);
    put(fmt::format("({})", line_text(declared.declared)), Font::text, small_size, colours.muted);
  };
  put(thread_text(side, pair.thread) + ":", Font::text, small_size, colours.muted);
  variable(pair.inner, !pair.in_scope ? colours.muted : hides ? colours.warning : colours.text);
  if (pair.in_scope) {
    put(hides ? "hides" : "beside", Font::bold, text_size, hides ? colours.warning : colours.muted);
  } else {
    put("out of scope;", Font::text, small_size, colours.muted);
  }
  variable(pair.outer, colours.text);
}

}  // namespace

void add_shadowed(Canvas& canvas, replay::Player& player, std::size_t side, Box& box) {
  const auto pair = shadowed_variables(player, side);
  if (!pair) return;
  const replay::Side& shown = player.side(side);
  add_pair(canvas, shown,
           replay::shadow_pair(shown, player.thread(side), pair->first, pair->second),
           shadowing(shown) != nullptr, box.take_bottom(std::round(canvas.px(heading_size + 2))));
}

}  // namespace smemlab::scene
