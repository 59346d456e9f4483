#pragma once

#include <span>
#include <string>

#include "source/diff/excerpt.h"

/// Source code as markup, in colour.
namespace smemlab::web {

/// The whole file, with numbered lines.
std::string listing(source::Version file);

/// The lines that differ or are lit, and a few around them. Empty if there are none.
std::string excerpt(source::Version before, source::Version after);

}  // namespace smemlab::web
