#pragma once

#include <set>

#include "course/lesson.h"
#include "model/script.h"

/// What a script can tell of the outputs that its host program would accept.
namespace smemlab::web {

/// Gives `script` the outputs of `right`, if both have the same inputs and fetch as much.
bool take_outputs(model::Script& script, const model::Script& right);

/// From two right runs on the same inputs, adds the names of the outputs that differ by their
/// order. False if one has integers that differ in another way.
bool find_unordered(const model::Script& one, const model::Script& other,
                    std::set<std::string>& unordered);

/// Makes a run of the solution the standard for answers.
void judge_by(model::Script& solution, const course::Exercise& exercise,
              const std::set<std::string>& unordered);

}  // namespace smemlab::web
