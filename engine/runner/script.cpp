#include "runner/script.h"

#include "model/script.h"
#include "ptx/debug/entries.h"
#include "runner/findings.h"
#include "runner/host_lines.h"
#include "support/files.h"
#include "support/text.h"
#include "toolchain/interface.h"

namespace smemlab::runner {
namespace {

/// The toolkit's headers lose their folders, which are the writer's own business.
std::string without_folders(const std::string& ptx, const toolchain::SourceMap& map) {
  std::string text = ptx;
  for (const auto& [number, path] : ptx::parse(ptx).files) {
    if (path.starts_with('/') && !map.user_path(path))
      text = replace_all(text, path, std::filesystem::path(path).filename().string());
  }
  return text;
}

model::CompiledCode code_of(const toolchain::Build& build) {
  const auto portable = [&](const std::filesystem::path& file) {
    return file.empty() ? "" : without_folders(ptx::with_entries_read(read_file(file)), build.map);
  };
  model::CompiledCode code{.aliases = build.map.aliases, .texts = build.map.texts};
  for (const toolchain::UnitFiles& unit : build.units()) {
    code.units.push_back(
        {portable(unit.debug_ptx), portable(unit.optimised_ptx), portable(unit.array_types_ptx)});
  }
  return code;
}

}  // namespace

void complete_script(const Program& program, const model::Request& request,
                     const runtime::Setup& setup, model::Trace& trace) {
  if (!trace.script) trace.script = std::make_shared<model::Script>();
  model::Script& script = *trace.script;
  script.cuda_version = setup.cuda_version;
  for (const auto& [path, text] : program.host.map.texts) script.files.push_back({path, text});
  for (model::ScriptCall& call : script.calls)
    call.place =
        locate_on_host(frames_of(std::exchange(call.stack, {})), program.host, script.files);
  if (const auto units = program.host.units(); units.size() == 1)
    script.symbols = toolchain::Interface(read_file(units[0].debug_ptx)).symbols();
  if (request.second_looks.code) script.code = code_of(program.device_code());
}

}  // namespace smemlab::runner
