#pragma once

#include <filesystem>
#include <span>
#include <string>

#include "cli/json_report.h"
#include "grading/judge.h"
#include "support/output_file.h"

/// What `grade` writes. Each grade has a verdict.
namespace smemlab::cli {

extern const FileKind marks_table;
extern const FileKind gradebook_table;
extern const FileKind gradescope_results;

/// Without control characters or line ends.
std::string one_line(std::string_view text);

std::string marks_csv(std::span<const grading::Grade> grades);

Json result_json(const grading::Grade& grade);

std::string gradescope_json(const grading::Verdict& verdict);

}  // namespace smemlab::cli
