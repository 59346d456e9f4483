// The rules for the built-in lessons' texts that a program can check.
#include <gmock/gmock.h>

#include <regex>

#include "course/catalogue.h"

namespace smemlab::course {
namespace {

/// All that a student is sure to read in a step.
std::string main_text_of(const Step& step) {
  std::string text = step.title + "\n" + plain_text(step.text);
  if (!step.question) return text;
  text += plain_text(step.question->prompt);
  for (const Answer& answer : step.question->answers)
    text += plain_text(answer.choice) + plain_text(answer.explanation);
  return text;
}

bool has_words(const std::string& text, const std::string& pattern) {
  return std::regex_search(text, std::regex("\\b(" + pattern + ")\\b"));
}

TEST(BuiltInLessonTexts, SendNobodyToWhatAPageLacks) {
  for (const Lesson& lesson : load_catalogue().lessons) {
    std::string controls = "Explore|Adjust|slider|editor|recording";
    for (const Parameter& parameter : lesson.parameters)
      controls += "|(Change|Move|Set|Raise) " + parameter.label;
    for (const Step& step : lesson.steps) {
      EXPECT_FALSE(has_words(main_text_of(step), controls)) << lesson.id << ": " << step.title;
      const std::string more = plain_text(step.more);
      EXPECT_TRUE(!has_words(more, controls) || has_words(more, "In the window")) << more;
    }
    if (!lesson.exercise) continue;
    for (const RichText& hint : lesson.exercise->hints)
      EXPECT_FALSE(has_words(plain_text(hint), controls)) << plain_text(hint);
  }
}

TEST(BuiltInLessonTexts, UseNoTermOfALaterLesson) {
  const Catalogue course = load_catalogue();
  for (const auto& [terms, home] : {std::pair("banks?|bank conflicts?", "bank-conflicts"),
                                    {"coalesced|sectors?|wavefronts?", "coalescing"},
                                    {"atomics?", "warp-lockstep"},
                                    {"shuffles?", "warp-lockstep"},
                                    {"[Oo]ccupancy", "occupancy"}}) {
    for (const Lesson& lesson : course.lessons) {
      if (lesson.order >= course.at(home).order) continue;
      for (const Step& step : lesson.steps)
        EXPECT_FALSE(has_words(main_text_of(step), terms)) << lesson.id << ": " << step.title;
    }
  }
}

}  // namespace
}  // namespace smemlab::course
