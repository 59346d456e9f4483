#pragma once

#include <map>

#include "grading/students.h"

namespace smemlab::grading {

/// By the name of a submission's folder.
using Submitters = std::multimap<std::string, Student>;

/// From an export's `submission_metadata.yml`. Throws an `Error` if it can't be read.
Submitters read_submitters(const std::filesystem::path& root, const Entry& metadata);

}  // namespace smemlab::grading
