#pragma once

#include <optional>
#include <string>

#include "model/request.h"
#include "toolchain/source_map.h"

namespace smemlab::runner {

/// Why the host program, which was built from the texts of `host`, can't stay as it is: it uses
/// something that an edit of the request's device code defines anew.
std::optional<std::string> stale_definition(const model::Request& request,
                                            const toolchain::SourceMap& host);

}  // namespace smemlab::runner
