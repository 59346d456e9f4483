#pragma once

#include <string>

#include "cli/options.h"
#include "runs/runs.h"

/// The only place that chooses an implementation of `runs::Runs`.
namespace smemlab::cli {

/// Runs code on this machine. In a build without engines it only plays recordings.
const runs::Runs& live_runs();

/// For a lesson: its recordings with `--recording`, or where no engine was chosen and there is no
/// toolkit; else `live_runs`.
const runs::Runs& lesson_runs(const Options& options);

/// Like `live_runs`, but what it prepares goes into the installation.
const runs::Runs& installing_runs();

// For `doctor`. Each describes what it found, or throws an `Error` with the remedy.
std::string describe_toolkit();
std::string describe_nvrtc();
std::string describe_confinement();
std::string describe_driver();
std::string describe_gpus();

}  // namespace smemlab::cli
