#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "course/rich_text.h"
#include "model/expectation.h"
#include "model/finding.h"
#include "model/schedule.h"
#include "model/sources.h"
#include "replay/names.h"

/// A lesson as its author wrote it (docs/writing-lessons.md).
namespace smemlab::course {

/// Parameters' values, by name.
using Values = std::map<std::string, std::int64_t>;

struct Choice {
  std::string label;
  std::int64_t value = 0;
};

struct Parameter {
  std::string name;
  std::string label;
  std::string define;  ///< the kernels' macro; may be empty
  std::int64_t initial = 0;
  std::int64_t min = 0;
  std::int64_t max = 0;
  std::int64_t step = 1;
  std::vector<Choice> choices;  ///< if any, they stand in for the range

  [[nodiscard]] bool allows(std::int64_t value) const;

  /// Up to `most` allowed values, evenly spread, with both ends. `most` is at least 2.
  [[nodiscard]] std::vector<std::int64_t> spread(std::size_t most) const;

  /// "1 to 4", "32 to 256 in steps of 32", "8, 16, 32"
  [[nodiscard]] std::string allowed() const;
};

/// One version of the kernel. Its paths are relative to `Lesson::root`.
struct Stage {
  std::string id;
  std::string title;
  std::filesystem::path kernel;  ///< "kernels/scan-races/buggy.cu"
  std::filesystem::path host;    ///< "lessons/scan-races/main.cu"
  Values pinned;                 ///< these override the controls
  std::vector<std::string> arguments;
  std::vector<model::FindingKind> findings;
  std::vector<model::FindingKind> without;
  std::optional<bool> right_output;  ///< on the simulator, as the lesson opens
  bool clean = false;
  std::string compile_error;  ///< not empty if the stage is there to show one
  std::uint32_t line = 0;     ///< in `lesson.md`
};

/// What a step shows. Whatever the author left out has been filled in.
struct SceneSpec {
  std::string left;     ///< a stage's id
  std::string right;    ///< empty if there is one side only
  std::string step_id;  ///< if its author gave one
  bool has_picture = true;
  bool hide_right = false;  ///< until the step's question, if it has one, is answered
  Values values;            ///< of every parameter
  model::Schedule schedule = model::Schedule::lockstep;
  std::uint64_t seed = 1;
  bool needs_simulator = false;  ///< the step names its schedule
  std::string view = "flow";
  std::optional<replay::Colouring> colouring;
  // Phrases of replay/find.h. At most one moment is empty: that side follows the other.
  std::string moment = "end";
  std::string right_moment;
  std::vector<std::string> cells;
  std::string why;  ///< the element whose sources are shown
  /// Parameters' names, "schedule" and "engine": what the student may change on this step.
  std::vector<std::string> controls;
  bool names_controls = false;  ///< otherwise they are those that the step's text mentions
  bool summary = false;         ///< the lesson's last page takes these moments, cells and colouring
  std::vector<std::string> lines;  ///< pieces of source text

  /// The numbers, from 1, of the lines of `source` to highlight.
  [[nodiscard]] std::vector<std::uint32_t> lines_in(std::string_view source) const;
};

struct Answer {
  RichText choice;
  RichText explanation;
  bool correct = false;
};

struct Question {
  RichText prompt;
  std::vector<Answer> answers;
};

/// "Who can clear it?" gives "who-can-clear-it".
std::string id_of_title(std::string_view title);

struct Step {
  std::string id;  ///< by which its answer is remembered
  std::string title;
  RichText text;
  RichText more;
  RichText notes;
  SceneSpec scene;
  std::optional<Question> question;
  std::uint32_t line = 0;  ///< in `lesson.md`
};

struct TimingSweep {
  std::string parameter;
  std::vector<std::int64_t> values;
  std::vector<std::string> stages;
  std::vector<std::string> arguments;
};

struct ExerciseTest {
  Values values;
  std::int64_t points = 1;
  bool hidden = false;  ///< a student learns only whether it passed
};

/// A kind of work that an exercise may limit (docs/writing-lessons.md).
struct WorkKind {
  std::string_view name;
  std::string_view words;
};

inline constexpr std::array<WorkKind, 10> work_kinds{
    {{"global_loads", "loads from global memory"},
     {"global_stores", "stores and atomics in global memory"},
     {"sectors", "sectors of global memory"},
     {"shared_accesses", "accesses to shared memory"},
     {"wavefronts", "wavefronts in shared memory"},
     {"thread_accesses", "memory accesses in its busiest thread"},
     {"shared_bytes", "bytes of shared memory in a block"},
     {"block_loads", "loads from global memory in its busiest block"},
     {"arithmetic", "operations that combine values from memory"},
     {"time", "microseconds on an H100, by estimate"}}};

/// The one of those that comes from a profile at the size of `[profile]`, and not from each test.
inline constexpr const char* time_work = "time";

/// Empty if there is no such kind.
std::string_view words_for_work(std::string_view name);

/// What an answer is measured against.
struct SolutionWork {
  /// What its threads read from shared memory that others put there, in the first test.
  enum class Shares : std::uint8_t { nothing, other, inputs };
  static constexpr std::array<std::string_view, 3> share_names{"nothing", "other", "inputs"};
  static constexpr const char* all_accesses = "accesses";

  Shares shares = Shares::nothing;
  std::vector<Values> tests;  ///< the counts that the budget names, and `all_accesses`
};

/// The id of the stage that is a student's answer to the exercise.
inline constexpr std::string_view answer_stage = "exercise";

/// Shares of a test's points, or points that were earned
/// (docs/homework.md#how-an-answer-is-judged).
struct Rubric {
  double output = 0;
  double safety = 0;
  double budget = 0;

  [[nodiscard]] double sum() const { return output + safety + budget; }
};

struct Exercise {
  RichText task;  ///< with a last paragraph on its budget, and on what must not change

  std::vector<RichText> hints;  ///< from gentle to plain
  RichText explanation;         ///< of the solution; may be empty
  /// Their ids are "exercise" and "solution", and they pin the first test's values.
  Stage faulty;
  Stage solution;
  std::optional<model::FindingKind> finding;  ///< that must go
  std::vector<ExerciseTest> tests;
  bool seeded = false;  ///< each run gets a `seed` argument of its own
  Values budget;        ///< by `work_kinds`: the percentage of the solution's work
  Values limits;        ///< by `work_kinds`: the most in any test
  Rubric weights;       ///< they add up to 1
  bool needs_shared = true;
  bool has_solution = true;                   ///< a copy for students has an empty file
  std::optional<SolutionWork> solution_work;  ///< such a copy's stand-in for it
  std::vector<model::Expectation> expected;   ///< outputs, by the faulty kernel's names
  std::optional<double> tolerance;            ///< of floats in those, and in a browser
  bool needs_nvcc = false;                    ///< so a browser does not judge it
  /// Of the tests' values, those that reach the host program as the macros `TEST_name`.
  std::vector<std::string> macros;
  /// What the kernel file defines and the host program depends on, with its value if that is a
  /// number.
  std::map<std::string, std::string> fixed_definitions;

  [[nodiscard]] bool is_timed() const {
    return budget.contains(time_work) || limits.contains(time_work);
  }
};

struct Lesson {
  std::string id;
  std::filesystem::path root;  ///< the pack: the folder that holds `lessons` and `kernels`
  std::string title;
  std::string summary;
  RichText rule;
  std::string part;  ///< of the course; may be empty
  std::int64_t order = 0;
  int architecture = model::default_architecture;  ///< that its code is compiled for
  bool tour = false;
  std::vector<model::FindingKind> teaches;
  std::optional<std::vector<model::Cause>> causes;  ///< that it is about, among those kinds
  std::vector<Parameter> parameters;
  std::vector<Stage> stages;
  SceneSpec opening;        ///< buggy beside fixed, with the defaults and the lesson's schedule
  std::vector<Step> steps;  ///< none if it is only an exercise
  std::optional<TimingSweep> timing;
  std::optional<std::vector<std::string>> profile_arguments;  ///< if it has a `[profile]`
  std::optional<Exercise> exercise;

  /// Its `lesson.md`.
  [[nodiscard]] std::filesystem::path file() const;

  /// Its slides are its steps, its rule and its exercise; without steps there is no rule.
  [[nodiscard]] std::size_t exercise_slide() const { return steps.empty() ? 0 : steps.size() + 1; }

  /// Every piece of Markdown that it has.
  [[nodiscard]] std::vector<RichText*> all_texts();

  /// `stages`, and then the exercise's two.
  [[nodiscard]] std::vector<const Stage*> all_stages() const;

  // These throw an `Error` that lists the names there are.
  [[nodiscard]] const Stage& stage(std::string_view name) const;
  [[nodiscard]] const Parameter& parameter(std::string_view name) const;

  /// Counted from 1. Throws an `Error` if there is none.
  [[nodiscard]] const Step& step(std::size_t number) const;

  /// The text of a stage's `kernel` or `host` as shipped, normalised.
  [[nodiscard]] std::string source(const std::filesystem::path& relative) const;

  /// The same, with the headers that it includes by a relative path.
  [[nodiscard]] std::map<std::filesystem::path, std::string> sources(
      const std::filesystem::path& relative) const;
};

/// The lesson's exercise; throws an `Error` if it has none.
const Exercise& exercise_of(const Lesson& lesson);

/// The values of `--set` options: "radius=2", or a choice's label after the "=".
/// Throws an `Error` that says what is allowed.
Values parse_assignments(const Lesson& lesson, const std::vector<std::string>& assignments);

}  // namespace smemlab::course
