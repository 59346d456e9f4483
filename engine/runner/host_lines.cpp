#include "runner/host_lines.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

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

}  // namespace

model::Location locate_on_host(const runtime::Frames& frames, const toolchain::Build& host,
                               std::vector<model::SourceFile>& files) {
  if (frames[0] == 0) return {};
  const std::filesystem::path tool = toolchain::find_binary_tool("addr2line");
  if (tool.empty()) return {};
  process::Command command{
      .arguments = {tool, "--inlines", "--functions", "--exe", host.program()}};
  for (const std::uint64_t frame : frames) {
    if (frame != 0) command.arguments.push_back(fmt::format("{:#x}", frame));
  }
  const std::string answers = process::run_tool(command, std::chrono::minutes{1}).output;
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

void locate_on_host(model::Finding& finding, const toolchain::Build& host,
                    std::vector<model::SourceFile>& files) {
  using Role = model::HostPlace::Role;
  const std::vector<model::HostPlace> places = std::exchange(finding.host_places, {});
  std::ptrdiff_t leading = 0;
  for (const auto& [fact, stack, role] : places) {
    runtime::Frames frames{};
    std::copy_n(stack.begin(), std::min(stack.size(), frames.size()), frames.begin());
    const model::Location place = locate_on_host(frames, host, files);
    if (!place.known()) continue;
    std::vector<model::Location>& locations = finding.locations;
    const bool alone = std::ranges::all_of(
        locations, [&](model::Location other) { return other.file == place.file; });
    finding.facts[fact] =
        alone ? fmt::format("line {}", place.line)
              : fmt::format("line {} of {}", place.line,
                            std::filesystem::path(files[place.file].path).filename().string());
    if (role == Role::only_named || std::ranges::count(locations, place) != 0) continue;
    locations.insert(role == Role::first_location ? locations.begin() + leading++ : locations.end(),
                     place);
  }
  if (!places.empty()) finding.put_into_words();
}

}  // namespace smemlab::runner
