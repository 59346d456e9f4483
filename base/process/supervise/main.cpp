// smemlab-supervise FOLDER PROGRAM NAME [ARGUMENT...]
//
// Runs a program in a process group of its own, and ends the whole group when the program exits,
// when smemlab asks with SIGTERM, or when smemlab dies. SIGXCPU is passed on to the program.
// An empty FOLDER stands for the current one.
// Exits with the program's status, or with 128 plus the number of the signal that ended it.
// It uses the C library alone, since loading the C++ one takes longer than all else here.

#include <dirent.h>
#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <initializer_list>

#include "process/confinement.h"
#include "process/supervise/confine.h"

namespace {

constexpr int cannot_start = 127;

/// Whatever else smemlab has open, such as a lock or the display, is not for the program.
void close_private_descriptors() {
  DIR* open = opendir("/proc/self/fd");
  if (open == nullptr) return;
  while (const dirent* entry = readdir(open)) {
    const auto descriptor = static_cast<int>(std::strtol(entry->d_name, nullptr, 10));
    if (descriptor > STDERR_FILENO && descriptor != dirfd(open)) close(descriptor);
  }
  closedir(open);
}

[[noreturn]] void become(char** arguments, const sigset_t& blocked) {
  setpgid(0, 0);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  const rlimit no_core{0, 0};
  setrlimit(RLIMIT_CORE, &no_core);
  sigprocmask(SIG_UNBLOCK, &blocked, nullptr);
  using smemlab::process::confinement_variable;
  if (char* paths = std::getenv(confinement_variable)) {
    unsetenv(confinement_variable);
    // Its path may lead through smemlab's own descriptors, which confinement puts out of reach.
    const int program = open(arguments[0], O_RDONLY | O_CLOEXEC);
    if (program >= 0 && !smemlab::process::confine(paths)) {
      std::perror("cannot confine the program");
      _exit(cannot_start);
    }
    if (program >= 0) fexecve(program, arguments + 1, environ);
  } else {
    execv(arguments[0], arguments + 1);
  }
  std::perror(arguments[0]);
  _exit(cannot_start);
}

int supervise(pid_t program, const sigset_t& awaited) {
  int status = 0;
  while (waitpid(program, &status, WNOHANG) != program) {
    const int received = sigwaitinfo(&awaited, nullptr);
    if (received == SIGXCPU) kill(program, SIGXCPU);
    if (received == SIGTERM) kill(program, SIGKILL);
  }
  kill(-program, SIGKILL);
  while (waitpid(-program, nullptr, 0) > 0) continue;
  return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}

}  // namespace

int main(int argc, char** argv) {
  if (argc < 4) return cannot_start;
  if (*argv[1] != '\0' && chdir(argv[1]) != 0) {
    std::perror(argv[1]);
    return cannot_start;
  }
  close_private_descriptors();
  sigset_t awaited;
  sigemptyset(&awaited);
  for (const int signal : {SIGCHLD, SIGTERM, SIGXCPU}) sigaddset(&awaited, signal);
  sigprocmask(SIG_BLOCK, &awaited, nullptr);
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  prctl(PR_SET_CHILD_SUBREAPER, 1);

  const pid_t program = fork();
  if (program == 0) become(argv + 2, awaited);
  if (program < 0) {
    std::perror(argv[2]);
    return cannot_start;
  }
  return supervise(program, awaited);
}
