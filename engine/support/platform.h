#pragma once

#include <cstdio>
#include <filesystem>
#include <string>

/// All that opening traces and playing recordings ask of the operating system beyond standard C++.
/// A port to another system supplies its own `platform.cpp`.
namespace smemlab::platform {

/// The running program's file, with links resolved.
std::filesystem::path own_program();

/// The file that standard input was redirected from; empty for a pipe or a terminal.
std::filesystem::path redirected_input();

bool is_terminal(std::FILE* stream);

/// The environment variable's value; empty if it is not set.
std::string variable(const char* name);

}  // namespace smemlab::platform
