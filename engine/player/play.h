#pragma once

#include <functional>
#include <memory>

#include "model/script.h"
#include "support/files.h"
#include "toolchain/build.h"

/// Runs without a process: a script makes the calls that a host program would.
namespace smemlab::player {

/// Device code in files, as the runtime reads it.
struct CodeFiles {
  explicit CodeFiles(const model::CompiledCode& code);

  TemporaryFolder folder;
  std::vector<toolchain::UnitFiles> units;
  toolchain::SourceMap map;
};

/// What the host has at a script's end.
struct Received {
  model::Script script;    ///< whose fetches have the bytes of this run, unless a call has failed
  std::string cuda_error;  ///< the text of the last one; empty if there was none
  bool has_fault = false;  ///< of a kernel, after which no call was made
};

/// Stands for the end of the host program.
using Ending = std::function<model::Outcome(const Received&)>;

/// On the simulator. Of the request, its settings, detail and second looks count, but for profiles.
model::Trace play(const model::Script& script, const std::shared_ptr<const CodeFiles>& code,
                  const model::Request& request, const Ending& ending, const Job& job = {});

}  // namespace smemlab::player
