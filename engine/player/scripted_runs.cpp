#include "player/scripted_runs.h"

#include "player/launch_form.h"
#include "player/outputs.h"
#include "runner/stale_definition.h"
#include "toolchain/interface.h"

namespace smemlab::player {
namespace {

std::string kernel_file(const model::Request& request) {
  return request.device_code->files.at(0).lexically_relative(request.lesson->pack);
}

}  // namespace

const model::CompiledCode* ScriptedRuns::shipped_code(const model::Request& request) const {
  const auto found = scripts_.codes.find(code_key(request));
  if (found == scripts_.codes.end()) throw NotDone("this page was not prepared for those values");
  const model::CompiledCode& code = found->second;
  const auto& edits = request.device_code->edits;
  return edits.empty() || edits.begin()->second == code.texts.at(kernel_file(request)) ? &code
                                                                                       : nullptr;
}

model::CompiledCode ScriptedRuns::compile(const model::Request& request,
                                          const model::Script& script) const {
  const model::Sources& device = *request.device_code;
  const toolchain::Interface needed(script.symbols);
  clang::DeviceCode source{kernel_file(request), scripts_.codes.at(code_key(request)).texts,
                           device.defines, needed.template_instances(), device.architecture};
  source.texts[source.file] = device.edits.begin()->second;
  model::CompiledCode code = compiler_.compile(source);

  toolchain::SourceMap host;
  for (const model::SourceFile& file : script.files)
    host.texts[request.lesson->pack / file.path] = file.text;
  std::optional<std::string> obstacle = needed.fit({&code.units[0].debug, 1});
  if (!obstacle) obstacle = runner::stale_definition(request, host);
  if (obstacle) throw model::CompileError(*obstacle, {{.message = *obstacle}});
  return code;
}

model::Trace ScriptedRuns::make_trace(const model::Request& request, const Job& job) const {
  if (request.mode != model::Mode::traced)
    throw NotDone("times and profiles need NVIDIA's compiler, which a browser lacks");
  if (!request.lesson) return play_launches(request, compiler_, job);

  const model::CompiledCode* shipped = shipped_code(request);
  if (shipped != nullptr && !shipped->error.empty())
    throw model::CompileError(shipped->error, shipped->errors);
  const auto found = scripts_.hosts.find(host_key(request));
  if (found == scripts_.hosts.end()) throw NotDone("this page was not prepared for those values");
  const model::Script& script = found->second;
  const auto code =
      std::make_shared<const CodeFiles>(shipped != nullptr ? *shipped : compile(request, script));

  const double tolerance = request.expectations.tolerance;
  Received last;
  const auto ending = [&](const Received& received) {
    last = received;
    const auto own = scripts_.endings.find(
        ending_key(request, received.has_fault ? model::after_a_fault : received.script.outputs()));
    return shipped != nullptr && own != scripts_.endings.end()
               ? own->second
               : judge_outputs(script, received, tolerance);
  };
  model::Trace trace = play(script, code, request, ending, job);
  if (!script.reference.empty() && !trace.passed() && !trace.fetched.empty())
    show_expected(script, last, tolerance, trace);
  trace.label = request.lesson->stage;
  trace.lesson = request.lesson->lesson;
  trace.fingerprint = request.lesson->fingerprint;
  return trace;
}

}  // namespace smemlab::player
