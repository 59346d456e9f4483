#pragma once

#include "model/script.h"
#include "player/compiler.h"
#include "runs/runs.h"

namespace smemlab::player {

/// Runs on the simulator, with neither a toolkit nor a process: a lesson's requests that `scripts`
/// has, and any one file with `Sources::launches`. Edited code is compiled with Clang. For one
/// thread.
class ScriptedRuns final : public runs::Runs {
 public:
  ScriptedRuns(model::Scripts scripts, clang::FrontEnd front_end)
      : scripts_(std::move(scripts)), compiler_(std::move(front_end)) {}

  void prepare(const model::Request& /*request*/, const Job& /*job*/) const override {}
  [[nodiscard]] runs::Machine machine(int /*device*/) const override {
    return {.no_gpu = "a browser has only the simulator"};
  }

 private:
  [[nodiscard]] model::Trace make_trace(const model::Request& request,
                                        const Job& job) const override;
  /// Null if the request's kernel is edited, or was not compiled beforehand.
  [[nodiscard]] const model::CompiledCode* shipped_code(const model::Request& request) const;
  [[nodiscard]] model::CompiledCode compile(const model::Request& request,
                                            const model::Script& script) const;

  model::Scripts scripts_;
  mutable Compiler compiler_;
};

}  // namespace smemlab::player
