#pragma once

#include "cli/options.h"
#include "support/job.h"

namespace smemlab::cli {

/// Starts the command over in the program that has the window, unless this is it or there is none.
void use_window_program(const Options& options);

/// What draws PNGs. Throws an `Error` that says what is missing.
std::string describe_opengl();

/// Draws the window, or a slide, as a PNG file's bytes. Throws an `Error` in a build with no GUI.
std::string window_png(const Options& options, const Job& job);

}  // namespace smemlab::cli
