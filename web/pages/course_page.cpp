#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "pages/edition.h"
#include "pages/markup.h"
#include "pages/page.h"
#include "presentation/slide.h"
#include "support/files.h"
#include "support/folders.h"

namespace smemlab::web {

namespace {

/// For web/browser/main.ts, which knows the reader's progress.
nlohmann::json standings_in(const course::Lesson& lesson) {
  const auto words = [&](const course::LessonProgress& progress) {
    const presentation::Standing standing = presentation::standing_in(lesson, progress);
    return nlohmann::json{{"done", standing.done}, {"text", standing.text}};
  };
  nlohmann::json at = nlohmann::json::array();
  for (std::size_t step = 0; step < lesson.steps.size(); ++step)
    at.push_back(words({.step = step}));
  return {{"at", at},
          {"finished", words({.finished = true})},
          {"solved", words({.finished = true, .exercise_passed = true})}};
}

}  // namespace

// The prefix keeps a lesson called "index" from replacing the list.
std::string file_name(const course::Lesson& lesson) { return "lesson-" + lesson.id + ".html"; }

std::string kit_name(const course::Lesson& lesson) { return "lesson-" + lesson.id + ".kit"; }

std::string course_page(const course::Catalogue& catalogue, bool with_playground) {
  std::string body;
  const std::string* part = nullptr;
  for (const course::Lesson& lesson : catalogue.lessons) {
    if (part == nullptr || *part != lesson.part) {
      body += fmt::format("{}<h2>{}</h2><ul>\n", part == nullptr ? "" : "</ul>",
                          escape_markup(lesson.part.empty() ? "More lessons" : lesson.part));
    }
    part = &lesson.part;
    body += fmt::format(
        "<li><a class=\"card\" href=\"{}\"{}><b>{}</b><span>{}</span></a></li>\n",
        escape_markup(file_name(lesson)),
        attribute("lesson", lesson.id) + attribute("standings", json_text(standings_in(lesson))),
        escape_markup(lesson.title), message(lesson.summary));
  }
  if (with_playground) {
    body +=
        "</ul><h2>Your own code</h2><ul><li><a class=\"card\" "
        "href=\"playground.html\"><b>Playground</b>"
        "<span>Write any kernel, launch it, and see what it does.</span></a></li>\n";
  }
  return whole_page(
      {.title = "smemlab: see what a CUDA kernel does to shared memory",
       .body = fmt::format("<nav class=\"course\" aria-label=\"Lessons\">{}</ul></nav>", body)});
}

std::string playground_page() {
  const std::string starter = read_file(share_folder() / "assets" / "playground.cu");
  const Showings none;
  return whole_page({"Playground",
                     fmt::format("<div class=\"playground\"{}{}></div>", attribute("code", starter),
                                 attribute("schedules", json_text(model::schedule_names))),
                     &none, attribute("playground", "") + compiler_attribute(), true});
}

}  // namespace smemlab::web
