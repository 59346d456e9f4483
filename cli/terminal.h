#pragma once

#include <chrono>
#include <cstdio>
#include <mutex>
#include <string>
#include <string_view>
#include <thread>

#include "support/job.h"
#include "support/output_file.h"

namespace smemlab::cli {

enum class Style : std::uint8_t { bold, faint, red, yellow, blue, green };

/// `text` in that style if `stream` is a terminal and NO_COLOR is not set; else as it is.
std::string styled(std::string_view text, Style style, std::FILE* stream = stdout);

/// "PASS" in green, or "FAIL" in red.
std::string pass_or_fail(bool passed);

/// `text` with no control character but line ends and tabs, so that it can't steer a terminal.
std::string printable(std::string_view text);

/// "smemlab: cause", on standard error.
void print_error(std::string_view cause);

/// Writes the file, and says on standard error if what it held was kept.
void write_output(const OutputFile& file, std::string_view bytes);

/// A job that Ctrl+C cancels, with a progress bar on standard error if that is a terminal and the
/// job takes a while. The destructor removes the bar. One may exist at a time.
class TerminalJob {
 public:
  TerminalJob();
  ~TerminalJob();
  TerminalJob(const TerminalJob&) = delete;
  TerminalJob& operator=(const TerminalJob&) = delete;

  [[nodiscard]] const Job& job() const { return job_; }

 private:
  void watch(const std::stop_token& finished);

  std::stop_source stop_;
  Job job_;
  std::mutex mutex_;
  Progress progress_;
  std::jthread watcher_;
};

}  // namespace smemlab::cli
