#pragma once

#include <string>

#include "course/stage_run.h"

/// The words of a verdict.
namespace smemlab::grading {

/// "n=64, tile=8"
std::string name_of_test(const course::Values& values);

/// The finding that fails a run, as the end of a sentence; empty if there is none.
std::string failing_finding(const course::Exercise& exercise, const model::Trace& trace);

/// What is wrong with how a run ended, as the end of a sentence; empty if nothing is.
std::string failing_outcome(const model::Trace& trace);

/// Each error on a line of its own.
std::string compile_errors(const model::CompileError& error);

}  // namespace smemlab::grading
