#include "workbook/stage_run.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "support/text.h"

namespace smemlab::workbook {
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

/// The stage whose kernel the host program is built with.
const Stage& builder_of(const Lesson& lesson, const fs::path& host) {
  for (const Stage& stage : lesson.stages) {
    if (stage.host == host && stage.compile_error.empty()) return stage;
  }
  return lesson.exercise->faulty;
}

/// Adds a file of the pack, and the headers of the pack that it includes, to a fingerprint's parts.
void add_source(const Lesson& lesson, const Edits& edits, const fs::path& file,
                std::set<fs::path>& seen, std::vector<std::string>& parts) {
  if (!seen.insert(file).second) return;
  const auto edit = edits.find(file);
  const std::string text = edit == edits.end() ? lesson.source(file) : normalise_text(edit->second);
  parts.insert(parts.end(), {file.generic_string(), text});
  constexpr std::string_view include = "#include \"";
  std::error_code ignored;
  for (std::string_view line : split_lines(text)) {
    if (!line.starts_with(include)) continue;
    line.remove_prefix(include.size());
    const auto header = (file.parent_path() / line.substr(0, line.find('"'))).lexically_normal();
    if (fs::is_regular_file(lesson.root / header, ignored)) {
      add_source(lesson, edits, header, seen, parts);
    }
  }
}

fs::path root_of(const Lesson& lesson) { return fs::absolute(lesson.root) / ""; }

/// Makes the paths in `text` relative to the pack, so that it is the same on every machine.
void drop_root(std::string& text, const Lesson& lesson) {
  text = replace_all(text, root_of(lesson).string(), "");
}

/// `runner::run`, also where an edited host program fits only the edited kernel.
trace::Trace run_edited(runner::Request request, const Job& job) {
  try {
    return runner::run(request, job);
  } catch (const toolchain::CompileError&) {
    if (request.sources.edits.empty() || request.device_code->edits.empty()) throw;
  }
  request.sources.pre_includes = request.device_code->files;
  request.sources.defines = request.device_code->defines;
  request.sources.edits.merge(request.device_code->edits);
  request.device_code.reset();
  return runner::run(request, job);
}

}  // namespace

runner::Settings scene_settings(const Scene& scene, runner::Settings settings) {
  settings.schedule = scene.schedule;
  settings.seed = scene.seed;
  if (scene.needs_simulator) settings.engine = runner::Engine::sim;
  return settings;
}

runner::Request stage_request(const Lesson& lesson, const StageRun& run) {
  const Stage& stage = lesson.stage(run.stage);
  const Values values = values_of(lesson, run);
  const fs::path root = root_of(lesson);
  runner::Request request{
      .sources = {.files = {root / stage.host},
                  .pre_includes = {root / builder_of(lesson, stage.host).kernel},
                  .defines = defines_of(lesson, lesson.opening.values)},
      .device_code =
          toolchain::Sources{.files = {root / stage.kernel}, .defines = defines_of(lesson, values)},
      .may_rebuild_host = stage.compile_error.empty() || run.edits.contains(stage.kernel),
      .arguments = arguments_of(stage, values),
      .settings = run.settings,
      .mode = run.optimised ? runner::Mode::traced_optimised : runner::Mode::traced,
      .recording = {.watched_thread = run.watched_thread}};
  for (const auto& [file, text] : run.edits) {
    if (file == stage.host) request.sources.edits[root / file] = text;
    if (file == stage.kernel) request.device_code->edits[root / file] = text;
  }
  return request;
}

std::string stage_fingerprint(const Lesson& lesson, const StageRun& run) {
  const Stage& stage = lesson.stage(run.stage);
  const Values values = values_of(lesson, run);
  std::vector<std::string> parts = arguments_of(stage, values);
  parts.push_back(fmt::format("{}", fmt::join(defines_of(lesson, values), " ")));
  parts.emplace_back(run.optimised ? "optimised" : "debug");
  std::set<fs::path> seen;
  add_source(lesson, run.edits, stage.kernel, seen, parts);
  add_source(lesson, run.edits, stage.host, seen, parts);
  return fingerprint(parts);
}

trace::Trace run_request(const Lesson& lesson, const runner::Request& request, const Job& job) {
  try {
    trace::Trace trace = run_edited(request, job);
    for (trace::SourceFile& file : trace.program.files) drop_root(file.path, lesson);
    for (trace::Finding& finding : trace.findings) drop_root(finding.message, lesson);
    for (trace::Problem& problem : trace.problems) drop_root(problem.message, lesson);
    drop_root(trace.outcome.standard_output, lesson);
    drop_root(trace.outcome.standard_error, lesson);
    return trace;
  } catch (const toolchain::CompileError& error) {
    std::string output = error.what();
    drop_root(output, lesson);
    std::vector<toolchain::Diagnostic> errors = error.errors();
    for (toolchain::Diagnostic& diagnostic : errors) {
      std::string file = diagnostic.file.string();
      drop_root(file, lesson);
      diagnostic.file = file;
    }
    throw toolchain::CompileError(output, std::move(errors));
  }
}

trace::Trace run_stage(const Lesson& lesson, const StageRun& run, const Job& job) {
  runner::Request request = stage_request(lesson, run);
  request.settings.engine = runner::resolve(request.settings);
  trace::Trace trace = run_request(lesson, request, job);
  trace.label = run.stage;
  trace.lesson = lesson.id;
  trace.fingerprint = stage_fingerprint(lesson, run);
  if (request.settings.engine == runner::Engine::gpu &&
      !trace.has(trace::Problem::Kind::not_done)) {
    if (trace.has(trace::FindingKind::divergent_barrier)) {  // the hardware may hang on it
      constexpr std::chrono::duration<double> patience{5};
      request.settings.timeout = std::min(request.settings.timeout, patience);
    }
    request.mode = runner::Mode::plain;
    trace.plain_outcome = run_request(lesson, request, job).outcome;
  }
  return trace;
}

std::optional<std::uint64_t> wrong_count(const trace::Outcome& outcome) {
  constexpr std::string_view suffix = " wrong";
  std::optional<std::uint64_t> last;
  for (std::string_view line : split_lines(outcome.standard_output)) {
    if (!line.ends_with(suffix)) continue;
    line.remove_suffix(suffix.size());
    if (const auto count = parse_integer<std::uint64_t>(line)) last = count;
  }
  return last;
}

}  // namespace smemlab::workbook
