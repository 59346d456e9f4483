#pragma once

namespace smemlab::runtime {

/// From now on a crash of the host program, and the runner's sign that time is up, report where the
/// program stood and what was found, before they end it.
void handle_signals();

}  // namespace smemlab::runtime
