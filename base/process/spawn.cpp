#include "process/spawn.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <link.h>
#include <spawn.h>

#include <cerrno>
#include <csignal>
#include <set>

#include "process/confinement.h"
#include "support/error.h"

namespace smemlab::process {
namespace {

/// A helper's libraries lie beside it, or beside one of this process's.
std::string confinement_of(const Command& command) {
  std::set<std::string> folders{command.helpers};
  dl_iterate_phdr(
      [](dl_phdr_info* library, std::size_t, void* found) {
        if (library->dlpi_name[0] == '/')
          static_cast<std::set<std::string>*>(found)->insert(
              std::filesystem::path(library->dlpi_name).parent_path());
        return 0;
      },
      &folders);
  std::string variable = std::string(confinement_variable) + '=';
  for (const std::filesystem::path& path : command.readable) variable += path.string() + '\n';
  for (const std::string& folder : folders) variable += folder + '\n';
  return variable;
}

std::vector<std::string> environment_of(const Command& command) {
  std::vector<std::string> entries;
  if (!command.readable.empty()) entries.push_back(confinement_of(command));
  for (char** inherited = environ; *inherited != nullptr; ++inherited) {
    const std::string entry = *inherited;
    if (!command.environment.contains(entry.substr(0, entry.find('=')))) entries.push_back(entry);
  }
  for (const auto& [name, value] : command.environment) {
    if (value) entries.push_back(name + '=' + *value);
  }
  return entries;
}

std::vector<char*> null_terminated(std::vector<std::string>& texts) {
  std::vector<char*> pointers(texts.size() + 1);
  for (std::size_t at = 0; at < texts.size(); ++at) pointers[at] = texts[at].data();
  return pointers;
}

}  // namespace

pid_t spawn_supervised(const Command& command, const Descriptor& output, const Descriptor& errors) {
  std::vector<std::string> arguments = command.arguments;
  arguments.insert(arguments.begin(),
                   {command.helpers / "smemlab-supervise", command.folder, command.arguments[0]});
  if (!command.name.empty()) arguments[3] = command.name;
  std::vector<std::string> variables = environment_of(command);

  // Opened here, since `posix_spawn` would close the descriptor that "/dev/stdin" stands for first.
  const Descriptor input(command.input ? open(command.input->c_str(), O_RDONLY | O_CLOEXEC) : -1);
  if (command.input && input.number() < 0) {
    const std::string cause = std::generic_category().message(errno);
    throw Error(fmt::format("cannot read {}: {}", command.input->string(), cause));
  }

  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, output.number(), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&files, errors.number(), STDERR_FILENO);
  if (command.input) posix_spawn_file_actions_adddup2(&files, input.number(), STDIN_FILENO);
  sigset_t none;
  sigset_t all;
  sigemptyset(&none);
  sigfillset(&all);
  posix_spawnattr_t signals;
  posix_spawnattr_init(&signals);
  posix_spawnattr_setsigmask(&signals, &none);
  posix_spawnattr_setsigdefault(&signals, &all);
  // In a session of its own from the start, the program never gets the terminal's Ctrl+C, which
  // would look like its own failure, and can read from the terminal without being in its
  // foreground.
  posix_spawnattr_setflags(&signals,
                           POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSID);

  std::signal(SIGCHLD, SIG_DFL);  // ignored, as smemlab may inherit it, it loses the exit status
  pid_t supervisor = 0;
  const int cause =
      posix_spawn(&supervisor, arguments[0].c_str(), &files, &signals,
                  null_terminated(arguments).data(), null_terminated(variables).data());
  posix_spawnattr_destroy(&signals);
  posix_spawn_file_actions_destroy(&files);
  if (cause == 0) return supervisor;
  throw Error(fmt::format("cannot start {}{}: {}", arguments[0],
                          command.input ? " on the input " + command.input->string() : "",
                          std::generic_category().message(cause)));
}

}  // namespace smemlab::process
