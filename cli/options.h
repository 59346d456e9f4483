#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "course/stage_run.h"
#include "model/request.h"

namespace smemlab::cli {

// Exit statuses.
inline constexpr int status_success = 0;
inline constexpr int status_failed = 1;
inline constexpr int status_not_done = 2;

/// The command line. Each command takes only the options that apply to it.
struct Options {
  using Action = int (*)(const Options&);

  std::vector<std::string> words;  ///< as they were typed
  Action command = nullptr;
  std::vector<std::string> targets;  ///< lessons, files and folders, in the order given
  std::vector<std::string> program_arguments;
  model::Sources sources;                  ///< but for its files and its architecture
  std::vector<std::string> architectures;  ///< of `-arch` and `-gencode`
  std::vector<std::filesystem::path> packs;
  std::vector<std::string> assignments;  ///< `--set`
  std::vector<std::string> lessons;      ///< `--lesson`
  model::Settings settings;
  model::Expectations expectations;
  bool schedule_given = false;
  bool seed_given = false;
  bool prints_report = false;  ///< on standard output, as text or as JSON
  bool json = false;
  bool optimised = false;
  bool no_search = false;
  bool strict = false;
  bool original = false;
  bool time = false;
  std::filesystem::path playlist;
  std::filesystem::path beside;  ///< another version of the first target
  std::filesystem::path output;
  std::filesystem::path trace;
  std::filesystem::path csv;
  std::filesystem::path gradescope;
  std::pair<std::string, std::string> gradebook;  ///< the service and the file
  std::filesystem::path roster;
  std::string column;
  std::filesystem::path feedback;
  std::filesystem::path folder;  ///< `exercise --folder`
  std::filesystem::path autograder;
  std::filesystem::path student_pack;
  std::filesystem::path task;    ///< `new --task`
  std::optional<unsigned> step;  ///< from 1
  std::string view;
  std::string size;
  std::string theme;
  bool reveal = false;
  bool recording = false;
  bool all = false;  ///< `export --all`, `why --all`
  bool solutions = false;

  std::string host = "127.0.0.1";
  std::string public_url;
  std::uint16_t port = 8750;
  std::uint16_t queue = 128;

  /// The program that the targets, nvcc's flags and the words after `--` make up.
  [[nodiscard]] model::Request program_request() const;

  /// Whether the first target is a lesson's id, rather than a file.
  [[nodiscard]] bool names_lesson() const;
  /// A lesson's buggy stage as it opens, with `--set`, `--schedule` and `--seed`.
  [[nodiscard]] course::StageRun opening_run(const course::Lesson& lesson) const;

  /// The oldest of `architectures`. Throws an `Error` if one names no GPU.
  [[nodiscard]] int compute_capability() const;

  /// `--size` as a width and a height. Throws an `Error` if it is malformed or out of range.
  [[nodiscard]] std::pair<int, int> picture_size() const;

  /// The files that the command may read, as far as its command line tells.
  [[nodiscard]] std::vector<std::filesystem::path> inputs() const;
};

/// Nothing if the help or the version was asked for, and printed. Throws an `Error` on bad usage.
std::optional<Options> parse_arguments(const std::vector<std::string>& words);

}  // namespace smemlab::cli
