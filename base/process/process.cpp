#include "process/process.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <list>

#include "process/spawn.h"
#include "support/error.h"
#include "support/parallel.h"

namespace smemlab::process {
namespace fs = std::filesystem;
using namespace std::chrono_literals;
namespace {

int opened(int number, std::string_view purpose) {
  if (number >= 0) return number;
  throw Error(fmt::format("cannot open {}: {}", purpose, std::generic_category().message(errno)));
}

struct Channel {
  Descriptor from;
  Receiver receive;

  Channel(int number, std::string_view purpose, Receiver receiver)
      : from(opened(number, purpose)), receive(std::move(receiver)) {
    fcntl(number, F_SETFL, O_NONBLOCK);
  }

  /// Takes what a pipe can hold, and no more: a writer may never stop.
  void drain() const {
    std::array<char, std::size_t{1} << 16> bytes;
    const int capacity = fcntl(from.number(), F_GETPIPE_SZ);
    for (ssize_t taken = 0; taken < capacity;) {
      const ssize_t size = read(from.number(), bytes.data(), bytes.size());
      if (size <= 0) return;
      receive({bytes.data(), static_cast<std::size_t>(size)});
      taken += size;
    }
  }
};

}  // namespace

struct Process::State {
  std::list<Channel> channels;
  pid_t supervisor = 0;
  std::optional<int> status;  ///< once the supervisor has been reaped

  /// Gives the end that the program writes to.
  Descriptor open_pipe(const Receiver& receiver) {
    std::array<int, 2> ends{-1, -1};
    channels.emplace_back(pipe2(ends.data(), O_CLOEXEC) == 0 ? ends[0] : -1, "a pipe", receiver);
    return Descriptor(ends[1]);
  }

  /// Opened for writing too, so that it never looks closed before the program has opened it.
  void open_named_pipe(const fs::path& path, const Receiver& receiver) {
    const bool made = mkfifo(path.c_str(), S_IRUSR | S_IWUSR) == 0;
    channels.emplace_back(made ? open(path.c_str(), O_RDWR | O_CLOEXEC) : -1, path.string(),
                          receiver);
  }
};

Process::Process(const Command& command, const Receivers& receivers)
    : state_(std::make_unique<State>()) {
  const Descriptor output = state_->open_pipe(receivers.output);
  const Descriptor errors = state_->open_pipe(receivers.errors);
  for (const auto& [path, receiver] : receivers.named_pipes)
    state_->open_named_pipe(path, receiver);
  state_->supervisor = spawn_supervised(command, output, errors);
}

Process::~Process() {
  if (state_->status) return;
  kill();
  // A program that is stuck in the driver may never end, and its supervisor waits for it.
  constexpr int patience_ms = 5000;
  pollfd closed{.fd = state_->channels.front().from.number()};
  ::poll(&closed, 1, patience_ms);
  ::kill(state_->supervisor, SIGKILL);
  waitpid(state_->supervisor, nullptr, 0);
}

std::optional<int> Process::poll(std::chrono::milliseconds patience) {
  if (state_->status) return state_->status;
  std::vector<pollfd> watched;
  watched.reserve(state_->channels.size());
  for (const Channel& channel : state_->channels) {
    watched.push_back({.fd = channel.from.number(), .events = POLLIN});
  }
  ::poll(watched.data(), watched.size(), static_cast<int>(patience.count()));
  // The supervisor holds the program's output open until it exits itself.
  const bool closing = (watched.front().revents & POLLHUP) != 0;
  if (int status = 0; waitpid(state_->supervisor, &status, closing ? 0 : WNOHANG) > 0) {
    state_->status = WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
  }
  for (const Channel& channel : state_->channels) channel.drain();
  return state_->status;
}

void Process::warn() {
  if (!state_->status) ::kill(state_->supervisor, SIGXCPU);
}

void Process::kill() {
  if (!state_->status) ::kill(state_->supervisor, SIGTERM);
}

Finished run_tool(const Command& command, std::chrono::seconds limit, const std::stop_token& stop) {
  constexpr std::size_t most_output = std::size_t{1} << 20;
  std::string output;
  const Receiver collect = [&](std::string_view bytes) {
    output += bytes.substr(0, most_output - output.size());
  };
  const auto deadline = std::chrono::steady_clock::now() + limit;
  Process process(command, {collect, collect});
  while (!stop.stop_requested()) {
    if (const auto status = process.poll(20ms)) return {*status, std::move(output)};
    if (std::chrono::steady_clock::now() > deadline) {
      throw Error(fmt::format("{} did not finish in {} seconds",
                              fs::path(command.arguments[0]).filename().string(), limit.count()));
    }
  }
  throw Cancelled();
}

std::vector<Finished> run_tools(std::span<const Command> commands, std::chrono::seconds limit,
                                const std::stop_token& stop) {
  std::vector<Finished> results(commands.size());
  in_parallel(commands.size(), 0, "", {stop}, [&](std::size_t at, const Job&) {
    results[at] = run_tool(commands[at], limit, stop);
  });
  return results;
}

}  // namespace smemlab::process
