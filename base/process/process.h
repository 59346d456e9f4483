#pragma once

#include <chrono>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "support/folders.h"

namespace smemlab::process {

/// A program to start. No shell sees any of it.
struct Command {
  std::vector<std::string> arguments;  ///< the first is the program's absolute path
  std::filesystem::path folder;        ///< empty for the caller's
  std::map<std::string, std::optional<std::string>> environment;  ///< changes; nothing unsets
  std::optional<std::filesystem::path> input = "/dev/null";       ///< nothing for the caller's
  std::filesystem::path helpers = library_folder();
  std::string name;  ///< that the program sees as its own; if empty, its path
  /// If not empty, the program is confined as far as the system allows: it has 2 GB of memory and
  /// no network, reads only these files and folders and the libraries, and writes only in the
  /// first.
  std::vector<std::filesystem::path> readable;
};

using Receiver = std::function<void(std::string_view)>;

struct Receivers {
  Receiver output;
  Receiver errors;
  std::map<std::filesystem::path, Receiver> named_pipes;  ///< created for the program to open
};

/// A running program. It ends, with all that it started, when this object or its thread does.
class Process {
 public:
  Process(const Command& command, const Receivers& receivers);
  ~Process();

  /// Hands what the program wrote to the receivers, and waits at most `patience` for more. Gives
  /// the exit status once the program has ended and everything has been handed over.
  std::optional<int> poll(std::chrono::milliseconds patience);

  /// Sends SIGXCPU, the sign that time is up.
  void warn();
  void kill();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

struct Finished {
  int status = 0;
  std::string output;  ///< the first megabyte of both streams
};

/// Runs a tool to its end. Throws `Cancelled`, or an `Error` when it takes longer than `limit`.
Finished run_tool(const Command& command, std::chrono::seconds limit,
                  const std::stop_token& stop = {});

/// The same for several tools, as many at a time as there are cores.
std::vector<Finished> run_tools(std::span<const Command> commands, std::chrono::seconds limit,
                                const std::stop_token& stop);

}  // namespace smemlab::process
