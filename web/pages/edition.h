#pragma once

#include <span>
#include <string>

#include "course/catalogue.h"
#include "course/stage_run.h"
#include "presentation/slide.h"
#include "runs/runs.h"
#include "support/output_file.h"

/// The web edition. Each function gives one HTML page that needs no network and no other file.
namespace smemlab::web {

extern const FileKind page_file;

/// Where a lesson's page will stand.
struct Edition {
  bool in_course = false;  ///< beside `course_page`, which is "index.html"
  bool served = false;     ///< by `smemlab serve`, which can run what the reader changes
  bool solutions = false;
};

/// The name by which `course_page` links to the lesson.
std::string file_name(const course::Lesson& lesson);

std::string course_page(const course::Catalogue& catalogue);

/// Throws `NotDone` unless every run was done.
std::string lesson_page(const runs::Runs& runs, const course::Lesson& lesson,
                        const model::Settings& settings, const Edition& edition = {},
                        const Job& job = {});

/// What a page about a student's answer starts with.
struct Feedback {
  std::vector<std::string> lines;            ///< with `code` in backticks
  std::optional<presentation::Slide> slide;  ///< of the run that they speak of
};

/// Steps through the findings and the end of one run, or of the first two side by side.
std::string trace_page(const std::string& title, std::span<const model::Trace> runs,
                       const Feedback& feedback = {});

}  // namespace smemlab::web
