#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>

namespace smemlab::source {

/// The macros, constants and types at file scope that both sources define, but differently, and
/// those whose definitions name one of them.
std::set<std::string> changed_definitions(std::string_view before, std::string_view after);

/// The macros, constants and types at the file scope of `source` that `user` names, and those that
/// they rest on. Each comes with its value, if that is a whole number.
std::map<std::string, std::string> definitions_used(std::string_view source, std::string_view user);

}  // namespace smemlab::source
