#pragma once

#include "check/occurrences.h"

namespace smemlab::check {

/// Sets `log.handshake` if the event looks like a thread that waits for others. This only chooses
/// among remedies: no finding depends on it.
void note_handshake(const model::Activity& activity, const model::Event& event, LineId line,
                    BlockLog& log);

}  // namespace smemlab::check
