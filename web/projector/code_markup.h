#pragma once

#include <span>

#include "source/diff/excerpt.h"

namespace smemlab::web {

/// The rows of a broken line are pieces, which the browser puts side by side where it has room.
std::string code_markup(std::span<const source::ExcerptRow> rows, std::string_view classes);

}  // namespace smemlab::web
