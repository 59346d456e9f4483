#include "course/stage_run.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "source/includes.h"
#include "support/text.h"

namespace smemlab::course {
namespace fs = std::filesystem;
namespace {

Values values_of(const Lesson& lesson, const StageRun& run) {
  Values values = run.overrides;
  for (const Values* weaker :
       {&lesson.stage(run.stage).pinned, &run.values, &lesson.opening.values}) {
    values.insert(weaker->begin(), weaker->end());
  }
  return values;
}

std::vector<std::string> defines_of(const Lesson& lesson, const Values& values) {
  std::vector<std::string> defines;
  for (const Parameter& parameter : lesson.parameters) {
    if (parameter.define.empty()) continue;
    defines.push_back(fmt::format("{}={}", parameter.define, values.at(parameter.name)));
  }
  return defines;
}

std::vector<std::string> arguments_of(const Stage& stage, const Values& values) {
  std::vector<std::string> arguments;
  for (const auto& [name, value] : values) arguments.push_back(fmt::format("{}={}", name, value));
  arguments.insert(arguments.end(), stage.arguments.begin(), stage.arguments.end());
  return arguments;
}

void add_exercise(const Exercise& exercise, const Values& values, model::Request& request) {
  for (const std::string& name : exercise.macros) {
    request.sources.defines.push_back(fmt::format("TEST_{}={}", name, values.at(name)));
    std::erase(request.arguments, fmt::format("{}={}", name, values.at(name)));
  }
  request.expectations = {exercise.expected,
                          exercise.tolerance.value_or(request.expectations.tolerance)};
}

/// The stage whose kernel the host program is built with.
const Stage& builder_of(const Lesson& lesson, const fs::path& host) {
  for (const Stage& stage : lesson.stages) {
    if (stage.host == host && stage.compile_error.empty()) return stage;
  }
  return lesson.exercise->faulty;
}

/// Identifies a stage's arguments, macros and files, with the pack's headers that those include.
class StageFingerprint {
 public:
  StageFingerprint(const Lesson& lesson, const Stage& stage, const Values& values, bool of_format_1)
      : lesson_(lesson), of_format_1_(of_format_1), parts_(arguments_of(stage, values)) {
    parts_.push_back(fmt::format("{}", fmt::join(defines_of(lesson, values), " ")));
    parts_.emplace_back("debug");
    if (lesson.architecture != model::default_architecture)
      parts_.push_back(std::to_string(lesson.architecture));
    if (lesson.profile_arguments)
      std::ranges::copy(*lesson.profile_arguments, std::back_inserter(parts_));
    add(stage.kernel);
    add(stage.host);
  }

  [[nodiscard]] std::string text() const { return fingerprint(parts_); }

 private:
  void add(const fs::path& file) {
    if (!seen_.insert(file).second) return;
    const std::string text = lesson_.source(file);
    parts_.insert(parts_.end(), {file.generic_string(), text});
    const std::vector<std::string_view> lines = split_lines(text);
    for (const source::Include& include : source::find_includes(source::Tokens(text))) {
      if (of_format_1_ && !lines[include.line - 1].starts_with("#include \"")) continue;
      const fs::path header = (file.parent_path() / include.name).lexically_normal();
      std::error_code ignored;
      if (include.quoted && fs::is_regular_file(lesson_.root / header, ignored)) add(header);
    }
  }

  const Lesson& lesson_;
  bool of_format_1_;
  std::vector<std::string> parts_;
  std::set<fs::path> seen_;
};

}  // namespace

model::Settings scene_settings(const SceneSpec& scene, model::Settings settings) {
  settings.schedule = scene.schedule;
  settings.seed = scene.seed;
  if (scene.needs_simulator) settings.engine = model::Engine::sim;
  return settings;
}

model::Request stage_request(const Lesson& lesson, const StageRun& run) {
  const Stage& stage = lesson.stage(run.stage);
  const Values values = values_of(lesson, run);
  const fs::path root = fs::absolute(lesson.root);
  model::Request request{
      .sources = {.files = {root / stage.host},
                  .pre_includes = {root / builder_of(lesson, stage.host).kernel},
                  .defines = defines_of(lesson, lesson.opening.values)},
      .device_code =
          model::Sources{.files = {root / stage.kernel}, .defines = defines_of(lesson, values)},
      .may_rebuild_host = stage.compile_error.empty(),
      .arguments = arguments_of(stage, values),
      .settings = run.settings,
      .lesson = model::LessonStage{
          root, lesson.id, stage.id, StageFingerprint(lesson, stage, values, false).text(),
          StageFingerprint(lesson, stage, values, true).text(), stage.compile_error,
          lesson.profile_arguments.value_or(std::vector<std::string>()),
          lesson.exercise && lesson.exercise->is_timed()}};
  if (run.with_profiles) request.second_looks = {.profiles = model::SecondLooks::Profiles::all};
  request.sources.architecture = request.device_code->architecture = lesson.architecture;
  if (lesson.exercise &&
      (&stage == &lesson.exercise->faulty || &stage == &lesson.exercise->solution))
    add_exercise(*lesson.exercise, values, request);
  for (const auto& [file, text] : run.edits) request.edit(file, text);
  return request;
}

std::vector<model::Request> timing_requests(const Lesson& lesson, StageRun run) {
  if (!lesson.timing) return {stage_request(lesson, run)};
  const TimingSweep& sweep = *lesson.timing;
  std::vector<model::Request> requests;
  for (const std::int64_t value : sweep.values) {
    run.overrides[sweep.parameter] = value;
    model::Request& request = requests.emplace_back(stage_request(lesson, run));
    request.arguments.insert(request.arguments.end(), sweep.arguments.begin(),
                             sweep.arguments.end());
    request.swept = {{sweep.parameter, value}};
  }
  return requests;
}

std::optional<std::uint64_t> wrong_count(const model::Outcome& outcome) {
  constexpr std::string_view suffix = " wrong";
  std::optional<std::uint64_t> last;
  for (std::string_view line : split_lines(outcome.standard_output)) {
    if (!line.ends_with(suffix)) continue;
    line.remove_suffix(suffix.size());
    if (const auto count = parse_integer<std::uint64_t>(line)) last = count;
  }
  return last;
}

}  // namespace smemlab::course
