#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "course/format/markdown.h"
#include "course/format/table.h"
#include "course/lesson.h"

/// Reads `lesson.md` (docs/writing-lessons.md).
namespace smemlab::course {

enum class Reading : std::uint8_t {
  whole,
  heading,  ///< the title, the order and what it teaches, without its steps or exercise
};

/// The lesson, or nothing if it added to `mistakes`.
std::optional<Lesson> read_lesson(const std::filesystem::path& root, const std::string& id,
                                  std::vector<Mistake>& mistakes, Reading reading = Reading::whole);

// The parts of that. Each may rely on the ones before it, but not on their being free of mistakes.

std::vector<Parameter> read_parameters(const Table& front_matter);

struct LessonParts {
  std::string_view front_matter;
  std::string_view body;  ///< from the end of the closing `+++`
  std::uint32_t body_line = 0;
};

// These throw an `Error`.
std::string read_lesson_text(const Lesson& lesson);
LessonParts split_lesson(std::string_view text);

/// Fills in all but the steps and the exercise's prose.
void read_front_matter(const Toml& toml, Lesson& lesson, Mistakes& mistakes, Reading reading);

/// All but its prose.
Exercise read_exercise(const Toml& toml, const Lesson& lesson, Mistakes& mistakes);

/// Its budget and what an answer may not change, in Markdown; may be empty.
std::string terms_of(const Exercise& exercise);

std::optional<model::FindingKind> read_kind(const Toml& name, Mistakes& mistakes);

/// A file in the lesson's own folder below `top`.
std::filesystem::path read_path(const Table& table, std::string_view key,
                                std::string_view otherwise, const Lesson& lesson,
                                std::string_view top);

SceneSpec read_scene(const SceneFence& fence, const Lesson& lesson, Mistakes& mistakes);

void read_steps(const std::vector<Section>& sections, Lesson& lesson, Mistakes& mistakes);

// What front matter and scenes share.

/// Sets the scene's schedule and seed from the table's, where it has them.
void read_schedule(const Table& table, SceneSpec& scene);

/// The table's `set`, whose names must be parameters.
Values read_set(const Table& table, const Lesson& lesson);

/// Reports a mistake at `key`, and gives null, unless the lesson has such a stage or parameter.
const Stage* known_stage(const Table& table, std::string_view key, const std::string& id,
                         const Lesson& lesson);
const Parameter* known_parameter(const Table& table, std::string_view key, const std::string& name,
                                 const Lesson& lesson);

/// Reports a mistake at `key` unless the parameter allows the value.
void check_allowed(const Table& table, std::string_view key, const Parameter& parameter,
                   std::int64_t value);

/// Whether `text` can be a lesson's or a stage's id.
bool is_id(std::string_view text);

/// Whether `text` is an identifier of C.
bool is_identifier(std::string_view text);

}  // namespace smemlab::course
