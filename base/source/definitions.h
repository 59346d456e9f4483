#pragma once

#include <set>
#include <string>
#include <string_view>

namespace smemlab::source {

/// The macros, constants and types at file scope that both sources define, but differently, and
/// those whose definitions name one of them.
std::set<std::string> changed_definitions(std::string_view before, std::string_view after);

}  // namespace smemlab::source
