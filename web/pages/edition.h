#pragma once

#include <span>
#include <string>

#include "course/catalogue.h"
#include "course/stage_run.h"
#include "pages/kit_writer.h"
#include "pages/showings.h"
#include "presentation/run_choice.h"
#include "presentation/slide.h"
#include "runs/runs.h"
#include "support/output_file.h"

/// The web edition. Each function gives one HTML page that needs no network and no other file.
namespace smemlab::web {

extern const FileKind page_file;

/// Throws an `Error` that says what to do if this build can't write pages.
void insist_on_pages();

/// Where a lesson's page will stand.
struct Edition {
  bool in_course = false;  ///< beside `course_page`, which is "index.html"
  bool served = false;     ///< by `smemlab serve`, which can run what the reader changes
  bool solutions = false;
  KitWriter* kit = nullptr;  ///< of a static site, whose pages run what is added to it
};

/// The name by which `course_page` links to the lesson.
std::string file_name(const course::Lesson& lesson);

std::string kit_name(const course::Lesson& lesson);

std::string course_page(const course::Catalogue& catalogue, bool with_playground = false);

/// A static site's editor for a kernel of one's own.
std::string playground_page();

/// Throws `NotDone` unless every run was done.
std::string lesson_page(const runs::Runs& runs, const course::Lesson& lesson,
                        const model::Settings& settings, const Edition& edition = {},
                        const Job& job = {});

/// Steps through the findings and the end of one run, or of the first two side by side.
std::string trace_page(const std::string& title, std::span<const model::Trace> runs);

/// Its sections alone.
std::string report_sections(const presentation::SharedTrace& run, Showings& showings);

/// What a student gets back.
struct Feedback {
  const course::Lesson& lesson;
  const grading::Verdict& verdict;
  std::string answer;
  std::string trace_file;  ///< the name of the file that has the failed run; may be empty
};

/// The verdict, the rubric and the answer, and then what `trace_page` has of the verdict's failed
/// run. `runs` holds that one, or none.
std::string feedback_page(const std::string& title, const Feedback& feedback,
                          std::span<const model::Trace> runs);

}  // namespace smemlab::web
