#pragma once

#include <string>

#include "course/stage_run.h"

/// The words of a verdict.
namespace smemlab::grading {

/// "n=64, tile=8"
std::string name_of_test(const course::Values& values);

/// " (`out[3]` is 7, expected 9)", from what the host program prints.
std::string first_wrong_value(const model::Outcome& outcome);

/// By the host program's exit status, and by the exercise's `expect`.
bool has_right_output(const model::Trace& trace);

/// Other than a wrong output; null if there is none.
const model::Finding* first_error(const model::Trace& trace);

/// The finding that fails a run; null if there is none.
const model::Finding* failing_finding(const course::Exercise& exercise, const model::Trace& trace);

/// The same, as the end of a sentence; empty if there is none.
std::string words_for_finding(const course::Exercise& exercise, const model::Trace& trace);

/// The answer's lines that this finding names, or else where the run ended or went wrong.
std::vector<std::uint32_t> failing_lines(const course::Exercise& exercise,
                                         const model::Trace& trace);

/// What is wrong with how a run ended, as the end of a sentence; empty if nothing is.
std::string failing_outcome(const model::Trace& trace);

/// Each error on a line of its own.
std::string compile_errors(const model::CompileError& error, const std::string& text);

}  // namespace smemlab::grading
