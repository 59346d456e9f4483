#include "runner/quick_edits.h"

#include "runner/program.h"
#include "source/device_part.h"
#include "source/diff/line_diff.h"
#include "support/files.h"
#include "support/text.h"
#include "toolchain/device_build.h"

namespace smemlab::runner {
namespace {

/// The host program of the text `built` with the device code of `text`, if NVRTC can give that.
std::optional<Program> build_quickly(const model::Request& request, const std::string& built,
                                     const std::string& text, const Job& job) {
  model::Sources sources = request.sources;
  const std::filesystem::path file = sources.files[0];
  try {
    sources.edits[file] = built;
    Program program{build_host(sources, request, job)};
    sources.edits[file] = source::device_part(text);
    auto [device, obstacle] = toolchain::build_device_code(sources, program.host, job);
    if (obstacle) return std::nullopt;
    device.map.texts[file] = program.host.map.texts[file] = text;
    program.host.map.moved_lines[file] = source::match_lines(built, text).left;
    program.device = std::move(device);
    return program;
  } catch (const model::CompileError&) {  // `nvcc` accepts more, so it has the last word.
    return std::nullopt;
  } catch (const toolchain::MissingTool&) {
    return std::nullopt;
  }
}

/// `__LINE__` and `assert` in the host program still give the lines of the text that was built.
bool may_print_old_lines(const model::Trace& trace, const std::filesystem::path& file,
                         const std::string& built, const std::string& text) {
  const auto has = [](std::string_view whole, std::string_view part) {
    return whole.find(part) != std::string_view::npos;
  };
  if (std::ranges::count(built, '\n') == std::ranges::count(text, '\n') ||
      !(has(text, "__LINE__") || has(text, "assert")))
    return false;
  const std::string printed = trace.outcome.standard_output + trace.outcome.standard_error;
  return has(printed, file.filename().string()) || has(lower_case(printed), "line");
}

}  // namespace

model::Trace QuickEdits::run(const model::Request& request, const Job& job) {
  const model::Sources& sources = request.sources;
  std::error_code ignored;
  if (sources.files.size() != 1 || !sources.pre_includes.empty() || !sources.flags.empty() ||
      !sources.launches.empty() || request.device_code || request.mode != model::Mode::traced ||
      !request.detail.detailed || !std::filesystem::is_regular_file(sources.files[0], ignored)) {
    return runner::run(request, job);
  }
  const std::filesystem::path& file = sources.files[0];
  const std::string built = [&] {
    const std::scoped_lock lock(mutex_);
    return built_[file];
  }();
  if (!built.empty()) {
    const auto edit = sources.edits.find(file);
    const std::string text =
        normalise_text(edit != sources.edits.end() ? edit->second : read_file(file));
    const bool suits = text != built && source::differ_only_on_device(built, text);
    if (const auto program = suits ? build_quickly(request, built, text, job) : std::nullopt) {
      model::Trace trace = runner::run(*program, request, job);
      if (may_print_old_lines(trace, file, built, text)) {
        trace.problems.push_back(
            {.message = "line numbers that the host code prints are those from before the edit, "
                        "until it is run again"});
        const std::scoped_lock lock(mutex_);
        built_.erase(file);
      }
      return trace;
    }
  }
  const Program program = build(request, job);
  {
    const std::scoped_lock lock(mutex_);
    built_[file] = program.host.map.text(file);
  }
  return runner::run(program, request, job);
}

}  // namespace smemlab::runner
