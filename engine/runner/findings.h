#pragma once

#include <functional>

#include "model/trace.h"
#include "runtime/protocol.h"

namespace smemlab::runner {

/// Gives the line of a call of the host's, in the trace's files.
using HostLines = std::function<model::Location(const runtime::Frames&)>;

runtime::Frames frames_of(const model::HostStack& stack);

/// Finishes the findings of a run that has ended: they get the host's lines, and its blocks lose
/// the marks that came to nothing.
void settle_findings(model::Trace& trace, const HostLines& locate);

}  // namespace smemlab::runner
