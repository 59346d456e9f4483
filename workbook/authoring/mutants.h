#pragma once

#include <string>
#include <vector>

#include "course/lesson.h"
#include "course/mistake.h"
#include "runs/runs.h"

namespace smemlab::authoring {

/// A kernel with one small change.
struct Mutant {
  std::string source;
  std::uint32_t line = 0;
  std::string change;  ///< "`<=` for `<`"
};

/// One for each comparison, each subscript and each barrier.
std::vector<Mutant> mutants_of(std::string_view source);

/// The mutants of the lessons' solutions that the judge passes, by the solution's line. Each is as
/// right as the solution, or else shows a gap in the tests.
std::vector<course::Mistake> passing_mutants(const runs::Runs& runs,
                                             const std::vector<course::Lesson>& lessons,
                                             const model::Settings& settings, const Job& job = {});

}  // namespace smemlab::authoring
