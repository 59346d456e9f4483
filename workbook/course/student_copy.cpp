#include "course/student_copy.h"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <sstream>

#include "course/format/lesson_file.h"
#include "support/text.h"

namespace smemlab::course {
namespace {

std::string front_matter_for_students(std::string_view text, const Exercise& exercise,
                                      const std::optional<SolutionWork>& work) {
  toml::table all = toml::parse(text);
  toml::table& table = *all["exercise"].as_table();
  const auto visible =
      static_cast<std::size_t>(std::ranges::count(exercise.tests, false, &ExerciseTest::hidden));
  table.erase("hidden_tests");
  if (toml::array* points = table["points"].as_array()) points->truncate(visible);
  if (work) {
    toml::array tests;
    for (const Values& counts : std::span(work->tests).first(visible)) {
      toml::table each;
      for (const auto& [name, count] : counts) each.insert(name, count);
      tests.push_back(std::move(each));
    }
    table.insert_or_assign("solution_work", std::move(tests));
    table.insert_or_assign("solution_shares",
                           SolutionWork::share_names.at(static_cast<std::size_t>(work->shares)));
  }
  return (std::ostringstream() << all).str();
}

std::string body_for_students(std::string_view body, const Lesson& lesson) {
  Mistakes none(lesson);
  const std::vector<Section> sections = parse_markdown(body, 1, none, lesson.file().parent_path());
  auto next = sections.begin() + 1;
  std::string text;
  std::uint32_t number = 0;
  bool is_secret = false;
  for (const std::string_view line : split_lines(body)) {
    if (++number; next != sections.end() && next->line == number) {
      is_secret = next->level == 3 && (next->title == "Solution" || next->title == "Notes");
      ++next;
    }
    if (!is_secret) text += fmt::format("{}\n", line);
  }
  for (std::size_t start = 0; (start = text.find("<!--", start)) != std::string::npos;) {
    const std::size_t end = text.find("-->", start);
    text.erase(start, end == std::string::npos ? end : end + 3 - start);
  }
  return text;
}

}  // namespace

std::string text_for_students(const Lesson& lesson, const std::optional<SolutionWork>& work) {
  const std::string text = read_lesson_text(lesson);
  const LessonParts parts = split_lesson(text);
  return fmt::format("+++\n{}\n+++{}",
                     front_matter_for_students(parts.front_matter, exercise_of(lesson), work),
                     body_for_students(parts.body, lesson));
}

}  // namespace smemlab::course
