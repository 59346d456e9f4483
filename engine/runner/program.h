#pragma once

#include <optional>

#include "runner/runner.h"
#include "toolchain/build.h"

namespace smemlab::runner {

/// What a request compiles to.
struct Program {
  toolchain::Build host;
  std::optional<toolchain::Build> device;  ///< in place of the host's own device code

  [[nodiscard]] const toolchain::Build& device_code() const { return device ? *device : host; }
  [[nodiscard]] toolchain::SourceMap sources() const;
};

/// `kept` is told of every cache entry that building the request again would look for.
Program build(
    const model::Request& request, const Job& job,
    void (*kept)(const toolchain::Entry&) = [](const toolchain::Entry&) {});

/// Runs what was built for the request.
model::Trace run(const Program& program, const model::Request& request, const Job& job);

/// The host program of these sources, as the request needs it.
toolchain::Build build_host(const model::Sources& sources, const model::Request& request,
                            const Job& job);

}  // namespace smemlab::runner
