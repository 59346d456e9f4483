#include "runner/local_runs.h"

#include <fmt/format.h>

#include <algorithm>

#include "model/script.h"
#include "runner/child.h"
#include "runner/runner.h"
#include "source/functions.h"
#include "support/files.h"
#include "support/text.h"

namespace smemlab::runner {
namespace {

/// `run`, also where an edited host program fits only the edited kernel.
model::Trace run_edited(model::Request request, const Job& job) {
  try {
    return run(request, job);
  } catch (const model::CompileError&) {
    if (!request.may_rebuild_host || !request.device_code || request.sources.edits.empty() ||
        request.device_code->edits.empty()) {
      throw;
    }
  }
  request.sources.pre_includes = request.device_code->files;
  request.sources.defines = request.device_code->defines;
  request.sources.edits.merge(request.device_code->edits);
  request.device_code.reset();
  return run(request, job);
}

void shorten_paths(model::Script& script, const std::string& pack) {
  for (model::SourceFile& file : script.files) file.path = replace_all(file.path, pack, "");
  if (!script.code) return;
  for (auto& [alias, path] : script.code->aliases) path = replace_all(path, pack, "");
  for (auto& [path, text] : std::exchange(script.code->texts, {}))
    script.code->texts[replace_all(path, pack, "")] = std::move(text);
}

/// Makes every path in the trace or the error relative to the pack, and so the same on any machine.
model::Trace run_in_pack(const model::Request& request, const Job& job) {
  const std::string pack = request.lesson->pack / "";
  const auto shorten = [&](std::string& text) { text = replace_all(text, pack, ""); };
  try {
    model::Trace trace = run_edited(request, job);
    for (model::SourceFile& file : trace.program.files) shorten(file.path);
    for (model::Finding& finding : trace.findings) shorten(finding.message);
    for (model::Problem& problem : trace.problems) shorten(problem.message);
    shorten(trace.outcome.standard_output);
    shorten(trace.outcome.standard_error);
    if (trace.script) shorten_paths(*trace.script, pack);
    return trace;
  } catch (const model::CompileError& error) {
    std::vector<model::Diagnostic> errors = error.errors();
    for (model::Diagnostic& each : errors) each.file = replace_all(each.file.string(), pack, "");
    throw model::CompileError(replace_all(error.what(), pack, ""), std::move(errors));
  }
}

/// A lesson names its outputs as the kernel does that its host is built with. Any other may give
/// its parameters names of its own.
void follow_renamed_outputs(model::Request& request) {
  if (request.expectations.list.empty() || !request.device_code) return;
  const std::filesystem::path& file = request.device_code->files.front();
  const auto edit = request.device_code->edits.find(file);
  const std::string own_text =
      edit != request.device_code->edits.end() ? edit->second : read_file(file);
  const std::string built_text = read_file(request.sources.pre_includes.back());
  const source::Tokens own_tokens(own_text);
  const source::Tokens built_tokens(built_text);
  const std::vector<source::Function> own = source::void_functions(own_tokens);
  for (model::Expectation& expectation : request.expectations.list) {
    const std::string output = expectation.output;
    // The last kernel that has it is the likeliest to have written it.
    for (const source::Function& kernel : source::void_functions(built_tokens)) {
      const auto place = static_cast<std::size_t>(
          std::ranges::find(kernel.parameters, output, &source::Parameter::name) -
          kernel.parameters.begin());
      const auto same = std::ranges::find(own, kernel.name, &source::Function::name);
      if (kernel.is_kernel && same != own.end() &&
          place < std::min(kernel.parameters.size(), same->parameters.size()))
        expectation.output = same->parameters[place].name;
    }
    const std::string nameless =
        fmt::format("the parameter for the output `{}` needs a name", output);
    if (expectation.output.empty()) throw model::CompileError(nameless, {{.message = nameless}});
  }
}

void add_plain_outcome(model::Request request, model::Trace& trace, const Job& job) {
  const bool may_hang = trace.has(model::FindingKind::divergent_barrier);
  if (may_hang) {
    constexpr std::chrono::duration<double> patience{5};
    request.settings.timeout = std::min(request.settings.timeout, patience);
  }
  request.mode = model::Mode::plain;
  const runs::Result plain(run_in_pack(request, job));
  trace.plain_outcome = (may_hang && plain.past_limit() ? plain.so_far() : plain.trace()).outcome;
}

}  // namespace

model::Trace LocalRuns::make_trace(const model::Request& request, const Job& job) const {
  if (!request.lesson) return quick_edits_.run(request, job);
  model::Request resolved = request;
  resolved.settings.engine = resolve(request.settings);
  follow_renamed_outputs(resolved);
  const bool wants_profiles =
      is_traced(request.mode) &&
      std::exchange(resolved.second_looks.profiles, {}) == model::SecondLooks::Profiles::all;
  if (request.mode == model::Mode::profiled)
    std::ranges::copy(request.lesson->profile_arguments, std::back_inserter(resolved.arguments));
  model::Trace trace = run_in_pack(resolved, job);
  trace.label = request.lesson->stage;
  trace.lesson = request.lesson->lesson;
  trace.fingerprint = request.mode == model::Mode::traced ? request.lesson->fingerprint : "";
  if (resolved.settings.engine == model::Engine::gpu && is_traced(request.mode) &&
      !trace.has(model::Problem::Kind::not_done)) {
    add_plain_outcome(resolved, trace, job);
  }
  if (wants_profiles && !trace.has(model::Problem::Kind::not_done))
    add_profiles(resolved, trace, job);
  return trace;
}

void LocalRuns::prepare(const model::Request& request, const Job& job) const {
  if (keep_ == Keep::in_cache) {
    build(request, job);
  } else {
    build(request, job, toolchain::keep_prebuilt);
  }
}

runs::Machine LocalRuns::machine(int device) const { return examine_machine(device); }

}  // namespace smemlab::runner
