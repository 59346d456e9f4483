#pragma once

#include <string>

#include "presentation/code.h"

/// Source code as markup, in colour, with numbered lines.
namespace smemlab::web {

/// The whole file.
std::string listing(const source::Version& file);

/// Whether a line would be broken on a card of the usual width.
bool needs_wide_card(const presentation::Code& code);

/// The lines that matter, and up to `rows` with those around them. Empty if there is no code.
std::string excerpt(const presentation::Code& code, bool on_wide_card, std::size_t rows);

/// The same for one file's lit lines.
std::string excerpt(const source::Version& file, std::size_t rows);

}  // namespace smemlab::web
