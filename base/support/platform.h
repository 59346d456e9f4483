#pragma once

#include <cstdio>
#include <filesystem>
#include <string>
#include <vector>

/// All that opening traces and playing recordings ask of the operating system beyond standard C++.
/// A port to another system supplies its own `platform.cpp`.
namespace smemlab::platform {

/// The running program's file, with links resolved.
std::filesystem::path own_program();

/// Replaces this process by a program. Throws a `std::system_error` if that can't be started.
[[noreturn]] void become(const std::filesystem::path& program, std::vector<std::string> arguments);

/// The file that standard input was redirected from; empty for a pipe or a terminal.
std::filesystem::path redirected_input();

bool is_terminal(std::FILE* stream);

/// False for a stream that is closed, or on a device that takes nothing.
bool takes_output(std::FILE* stream);

/// Why the user may not write to an existing file; no error if they may.
std::error_code write_access(const std::filesystem::path& file);

/// The environment variable's value; empty if it is not set.
std::string variable(const char* name);

}  // namespace smemlab::platform
