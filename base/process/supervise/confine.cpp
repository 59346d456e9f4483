#include "process/supervise/confine.h"

#include <fcntl.h>
#include <seccomp.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>

#include <cerrno>
#include <cstdint>
#include <cstring>
#include <initializer_list>

#include "process/confinement.h"

namespace smemlab::process {
namespace {

// The rights of Landlock's first version, from <linux/landlock.h>.
constexpr std::uint64_t to_execute = 1U << 0;
constexpr std::uint64_t to_write = 1U << 1;
constexpr std::uint64_t to_read = 1U << 2;
constexpr std::uint64_t to_list = 1U << 3;
constexpr std::uint64_t to_do_anything = (1U << 13) - 1;

struct [[gnu::packed]] PathBeneath {
  std::uint64_t rights;
  std::int32_t descriptor;
};

/// A path that does not exist is passed over.
void allow(int rules, const char* path, std::uint64_t rights) {
  constexpr int path_beneath = 1;
  PathBeneath rule{rights, open(path, O_PATH | O_CLOEXEC)};
  if (rule.descriptor < 0) return;
  struct stat status{};
  if (fstat(rule.descriptor, &status) == 0 && !S_ISDIR(status.st_mode))
    rule.rights &= to_execute | to_write | to_read;
  syscall(landlock_add_rule, rules, path_beneath, &rule, 0);
  close(rule.descriptor);
}

bool limit_files(char* paths) {
  constexpr std::uint64_t to_use = to_execute | to_read | to_list;
  const auto rules =
      static_cast<int>(syscall(landlock_create_ruleset, &to_do_anything, sizeof to_do_anything, 0));
  if (rules < 0) return false;
  allow(rules, strsep(&paths, "\n"), to_do_anything);
  while (paths != nullptr) allow(rules, strsep(&paths, "\n"), to_use);
  for (const char* path :
       {"/lib", "/lib64", "/usr/lib", "/usr/lib64", "/etc/ld.so.cache", "/sys/devices/system/cpu"})
    allow(rules, path, to_use);
#ifdef __SANITIZE_ADDRESS__
  allow(rules, "/proc", to_use);
#endif
  allow(rules, "/dev/null", to_read | to_write);
  const bool done = syscall(landlock_restrict_self, rules, 0) == 0;
  close(rules);
  return done;
}

bool forbid_sockets() {
  scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
  const bool done =
      filter != nullptr &&
      seccomp_rule_add(filter, SCMP_ACT_ERRNO(EPERM), SCMP_SYS(socket), 0) == 0 &&
      seccomp_rule_add(filter, SCMP_ACT_ERRNO(EPERM), SCMP_SYS(io_uring_setup), 0) == 0 &&
      seccomp_load(filter) == 0;
  seccomp_release(filter);
  return done;
}

}  // namespace

bool confine(char* paths) {
#ifndef __SANITIZE_ADDRESS__
  constexpr rlim_t most_memory = rlim_t{2} << 30;
  const rlimit memory{most_memory, most_memory};
  setrlimit(RLIMIT_DATA, &memory);
#endif
  // What the system lacks is told by `doctor` and `grade`, and keeps `serve` on this machine.
  return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
         (!can_limit_files() || limit_files(paths)) && (!can_forbid_sockets() || forbid_sockets());
}

}  // namespace smemlab::process
