#pragma once

#include <array>

#include "gui/theme/theme.h"
#include "source/syntax.h"

namespace smemlab::gui {

using source::classify;
using source::Syntax;

inline ImU32 syntax_colour(const Palette& colours, Syntax kind) {
  const std::array by_kind = {colours.text,         colours.keyword, colours.type,
                              colours.number,       colours.string,  colours.comment,
                              colours.preprocessor, colours.builtin};
  return by_kind[static_cast<std::size_t>(kind)];
}

}  // namespace smemlab::gui
