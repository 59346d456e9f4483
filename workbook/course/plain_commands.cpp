#include "course/plain_commands.h"

#include <fmt/format.h>

#include <algorithm>

#include "support/text.h"

namespace smemlab::course {
namespace {

/// The options of the compute-sanitizer tool that looks for a kind of finding, if there is one.
std::string_view sanitizer_tool(model::FindingKind kind) {
  switch (kind) {
    case model::FindingKind::race:
    case model::FindingKind::aliased_arrays:
      return "racecheck";
    case model::FindingKind::uninitialized_read:
      return "initcheck --initcheck-address-space shared";
    case model::FindingKind::divergent_barrier:
      return "synccheck";
    default:
      return "memcheck";
  }
}

}  // namespace

std::vector<std::string> plain_commands(const Lesson& lesson, const StageRun& run) {
  const Stage& stage = lesson.stage(run.stage);
  const model::Request request = stage_request(lesson, run);
  // The fixed side is run under the tools that complain about the buggy one.
  std::vector<model::FindingKind> kinds = stage.findings.empty() ? stage.without : stage.findings;
  if (kinds.empty()) kinds = lesson.teaches;

  std::vector<std::string> build = {"nvcc", "-lineinfo"};
  if (std::ranges::count(kinds, model::FindingKind::shadowed_variable) > 0) {
    build.emplace_back("--diag-warn=1348");
  }
  std::ranges::copy(request.device_code->options(), std::back_inserter(build));
  build.insert(build.end(), {"--pre-include", stage.kernel.generic_string(),
                             stage.host.generic_string(), "-o", stage.id});
  if (!stage.compile_error.empty()) return {shell_line(build)};

  std::vector<std::string> words = request.arguments;
  words.insert(words.begin(), "./" + stage.id);
  const std::string program = shell_line(words);
  std::vector<std::string> commands = {shell_line(build), program};
  if (kinds.empty()) kinds = {model::FindingKind::out_of_bounds};
  for (const model::FindingKind kind : kinds) {
    auto command = fmt::format("compute-sanitizer --tool {} {}", sanitizer_tool(kind), program);
    if (std::ranges::count(commands, command) == 0) commands.push_back(std::move(command));
  }
  return commands;
}

}  // namespace smemlab::course
