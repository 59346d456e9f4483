#include "runner/host_lines.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <mutex>

#include "process/process.h"
#include "support/text.h"

namespace smemlab::runner {
namespace {

/// Each "FILE:LINE" in the output of `addr2line`, where a function's name comes before it. The
/// stub through which `nvcc` launches a kernel, and its caller, claim the kernel's line: they are
/// left out.
std::vector<std::string_view> callers_places(std::string_view answers) {
  const std::vector<std::string_view> lines = split_lines(answers);
  std::vector<std::string_view> places;
  bool after_stub = false;
  for (std::size_t at = 0; at + 1 < lines.size(); at += 2) {
    const bool stub = lines[at].find("__device_stub_") != std::string_view::npos;
    if (!stub && !after_stub) places.push_back(lines[at + 1]);
    after_stub = stub;
  }
  return places;
}

/// What `addr2line` says. A built program never changes, and the runs of a lesson ask the same.
std::string look_up(const toolchain::Build& host, const runtime::Frames& frames) {
  // Not the program's path: that names a file descriptor, which another program may get next.
  using Question = std::tuple<std::string, std::optional<int>, runtime::Frames>;
  const Question question{host.entry.key, host.entry.toolkit_version, frames};
  static std::mutex mutex;
  static std::map<Question, std::string> known;
  if (const std::scoped_lock lock(mutex); known.contains(question)) return known[question];
  const std::filesystem::path tool = toolchain::find_binary_tool("addr2line");
  if (tool.empty()) return {};
  process::Command command{
      .arguments = {tool, "--inlines", "--functions", "--exe", host.program()}};
  for (const std::uint64_t frame : frames) {
    if (frame != 0) command.arguments.push_back(fmt::format("{:#x}", frame));
  }
  const std::string answers = process::run_tool(command, std::chrono::minutes{1}).output;
  const std::scoped_lock lock(mutex);
  return known[question] = answers;
}

}  // namespace

model::Location locate_on_host(const runtime::Frames& frames, const toolchain::Build& host,
                               std::vector<model::SourceFile>& files) {
  if (frames[0] == 0) return {};
  const std::string answers = look_up(host, frames);
  for (const std::string_view answer : callers_places(answers)) {
    const std::size_t colon = answer.rfind(':');
    const auto path = host.map.user_path(answer.substr(0, colon));
    if (!path || colon == std::string_view::npos) continue;
    std::uint32_t line = 0;
    std::from_chars(answer.data() + colon + 1, answer.data() + answer.size(), line);
    if (const auto moved = host.map.moved_lines.find(*path);
        moved != host.map.moved_lines.end() && line - 1 < moved->second.size()) {
      line = static_cast<std::uint32_t>(moved->second[line - 1] + 1);
    }
    if (line == 0) continue;
    const auto file = std::ranges::find(files, *path, &model::SourceFile::path) - files.begin();
    if (file == std::ssize(files)) files.push_back({*path, host.map.text(*path)});
    return {static_cast<model::Id>(file), line};
  }
  return {};
}

}  // namespace smemlab::runner
