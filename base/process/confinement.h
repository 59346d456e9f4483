#pragma once

#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

/// What smemlab and `smemlab-supervise` both know of `Command::readable`.
namespace smemlab::process {

/// Holds the paths, a line each. The first may also be written.
inline constexpr const char* confinement_variable = "SMEMLAB_CONFINED_TO";

// Landlock's system calls have these numbers on every architecture. The C library that smemlab is
// built against is older than they are.
inline constexpr int landlock_create_ruleset = 444;
inline constexpr int landlock_add_rule = 445;
inline constexpr int landlock_restrict_self = 446;

inline bool can_forbid_sockets() { return prctl(PR_GET_SECCOMP) >= 0; }

inline bool can_limit_files() {
  constexpr unsigned ask_for_version = 1;
  return syscall(landlock_create_ruleset, nullptr, 0, ask_for_version) > 0;
}

}  // namespace smemlab::process
