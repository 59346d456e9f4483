#include "runner/program.h"

#include <algorithm>

#include "model/npy.h"
#include "runner/stale_definition.h"
#include "support/files.h"
#include "toolchain/device_build.h"

namespace smemlab::runner {
namespace {

template <typename List>
void append(List& list, const List& more) {
  list.insert(list.end(), more.begin(), more.end());
}

/// The host program with `device` pre-included in place of its own kernels.
model::Sources combine(model::Sources host, const model::Sources& device) {
  for (const auto& replaced : host.pre_includes) host.edits.erase(replaced);
  host.pre_includes = device.pre_includes;
  append(host.pre_includes, device.files);
  append(host.include_folders, device.include_folders);
  append(host.defines, device.defines);  // of two values for a name, the later one counts
  host.edits.insert(device.edits.begin(), device.edits.end());
  return host;
}

}  // namespace

toolchain::SourceMap Program::sources() const {
  toolchain::SourceMap all = device ? device->map : toolchain::SourceMap{};
  all.aliases.insert(host.map.aliases.begin(), host.map.aliases.end());
  all.texts.insert(host.map.texts.begin(), host.map.texts.end());
  return all;
}

toolchain::Build build_host(const model::Sources& sources, const model::Request& request,
                            const Job& job) {
  const bool reads_variables =
      !std::ranges::all_of(request.expectations.list, &model::Expectation::is_file);
  return toolchain::build_program(
      reads_variables ? toolchain::with_readable_variables(sources) : sources, job);
}

Program build(const model::Request& request, const Job& job,
              void (*kept)(const toolchain::Entry&)) {
  // A file that can't be read is told before the work.
  for (const model::Expectation& each : request.expectations.list) {
    if (each.is_file())
      model::read_npy(read_file(each.reference, model::most_npy_bytes), each.reference);
  }
  Program program{build_host(request.sources, request, job)};
  kept(program.host.entry);
  if (!request.device_code) return program;

  try {
    auto [replacement, obstacle] =
        toolchain::build_device_code(*request.device_code, program.host, job);
    kept(replacement.entry);
    if (!obstacle) obstacle = stale_definition(request, program.host.map);
    if (!obstacle) return {program.host, replacement};
    if (!request.may_rebuild_host) throw model::CompileError(*obstacle, {{.message = *obstacle}});
  } catch (const toolchain::MissingTool&) {  // `nvcc` can do without NVRTC
    if (!request.may_rebuild_host) throw;
  }
  program.host = build_host(combine(request.sources, *request.device_code), request, job);
  kept(program.host.entry);
  return program;
}

}  // namespace smemlab::runner
