#include "cli/terminal.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <condition_variable>
#include <csignal>

#include "support/platform.h"
#include "support/text.h"

namespace smemlab::cli {
namespace {

using namespace std::chrono_literals;

std::atomic<bool> interrupted{false};  // all that a signal handler may touch

bool takes_escapes(std::FILE* stream) {
  return platform::is_terminal(stream) && platform::variable("TERM") != "dumb";
}

void draw_bar(const Progress& progress, unsigned tick) {
  constexpr std::size_t width = 24;
  std::string bar(width, ' ');
  if (progress.fraction) {
    std::fill_n(bar.begin(),
                static_cast<std::size_t>(std::clamp(*progress.fraction, 0.0, 1.0) * width), '=');
  } else {
    bar.replace(tick % (width - 2), 3, "<=>");
  }
  fmt::print(stderr, "\r[{}] {:.50}\x1B[K", bar, printable(progress.activity));
}

}  // namespace

std::string styled(std::string_view text, Style style, std::FILE* stream) {
  if (!takes_escapes(stream) || !platform::variable("NO_COLOR").empty()) return std::string(text);
  constexpr std::array codes{"1", "2", "1;31", "1;33", "1;36", "1;32"};
  return fmt::format("\x1B[{}m{}\x1B[0m", codes.at(static_cast<std::size_t>(style)), text);
}

std::string pass_or_fail(bool passed) {
  return passed ? styled("PASS", Style::green) : styled("FAIL", Style::red);
}

std::string printable(std::string_view text) {
  std::string safe(text);
  std::ranges::replace_if(
      safe, [](unsigned char c) { return (c < ' ' && c != '\n' && c != '\t') || c == 0x7F; }, '?');
  return safe;
}

void print_error(std::string_view cause) {
  const std::string line =
      fmt::format("{} {}\n", styled("smemlab:", Style::red, stderr), printable(trim(cause)));
  std::fputs(line.c_str(), stderr);
}

void write_output(const OutputFile& file, std::string_view bytes) {
  if (const auto copy = file.write(bytes)) {
    fmt::print(stderr, "What {} held may be your own work, so it is now in {}.\n",
               printable(file.path().string()), printable(copy->string()));
  }
}

TerminalJob::TerminalJob()
    : job_{stop_.get_token(),
           [this](const Progress& progress) {
             const std::scoped_lock lock(mutex_);
             progress_ = progress;
           }},
      watcher_([this](const std::stop_token& finished) { watch(finished); }) {
  for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, [](int) { interrupted = true; });
}

TerminalJob::~TerminalJob() {
  for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, SIG_DFL);
}

void TerminalJob::watch(const std::stop_token& finished) {
  constexpr unsigned quiet_ticks = 5;
  const bool visible = takes_escapes(stderr);
  std::condition_variable_any wake;
  std::unique_lock lock(mutex_);
  unsigned tick = 0;
  while (!wake.wait_for(lock, finished, 100ms, [&] { return finished.stop_requested(); })) {
    if (interrupted) stop_.request_stop();
    if (++tick > quiet_ticks && visible) draw_bar(progress_, tick);
  }
  if (tick > quiet_ticks && visible) std::fputs("\r\x1B[K", stderr);
}

}  // namespace smemlab::cli
