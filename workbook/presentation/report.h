#pragma once

#include <vector>

#include "course/lesson.h"
#include "replay/side.h"

/// What is said of a run's findings.
namespace smemlab::presentation {

/// Without the advice on a lesson's own code that the lesson is not about. `lesson` is null for a
/// program, and for code that the user has edited.
std::vector<const model::Finding*> findings_shown(const model::Trace& trace,
                                                  const course::Lesson* lesson);

/// What a run without findings shows and doesn't show, as sentences that follow "Nothing found".
/// Empty unless some block was checked.
std::string extent_of_silence(const model::Trace& trace);

/// The view that shows a finding best where the side stands. `finding` may be null.
std::string_view view_for(const replay::Side& side, const model::Finding* finding);

}  // namespace smemlab::presentation
