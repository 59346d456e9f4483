#pragma once

namespace smemlab::process {

/// From now on this process and its children can read only libraries and `paths`, which has one on
/// each line, can write only below the first of them, and can make no socket. False on failure.
bool confine(char* paths);

}  // namespace smemlab::process
