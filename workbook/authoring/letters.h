#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace smemlab::authoring {

/// Whether the window's fonts have the character.
bool can_draw(char32_t character);

/// The first character of the UTF-8 text that they lack.
std::optional<std::string> first_undrawable(std::string_view text);

}  // namespace smemlab::authoring
