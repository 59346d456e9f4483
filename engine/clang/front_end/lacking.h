#pragma once

#include <string_view>

/// What nvcc has and our headers lack. Anything else that Clang can't find is the user's slip.
namespace smemlab::clang {

bool is_lacking_name(std::string_view name);
/// Names such as `y0` and `norm`, which are likelier a variable's unless they are called.
bool is_lacking_function(std::string_view name);
bool is_lacking_header(std::string_view name);

}  // namespace smemlab::clang
