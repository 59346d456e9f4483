#pragma once

#include <string_view>

#include "source/diff/excerpt.h"

namespace smemlab::source {

std::size_t indent_of(std::string_view line);

/// Takes characters, and their syntax, off the start of a row.
void drop_front(ExcerptRow& row, std::size_t count);

/// A line, less `margin` characters of its indent, in rows of `columns` characters. It is broken
/// where its author would have: between statements before within one, and outside brackets before
/// inside.
std::vector<ExcerptRow> broken(ExcerptRow line, std::size_t margin, std::size_t columns);

}  // namespace smemlab::source
