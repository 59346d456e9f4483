// The session of a program that runs as a process: from before `main` to its exit.

#include "runtime/process/start.h"

#include <unistd.h>

#include <cstdio>
#include <cstdlib>

#include "runtime/core/frames.h"
#include "runtime/process/pipe.h"
#include "runtime/process/signals.h"
#include "support/files.h"

namespace smemlab::runtime {
namespace {

constexpr int not_done_status = 2;

void restore_environment(const Setup& setup) {
  for (const auto& [name, value] : setup.environment) {
    unsetenv(name.c_str());
    if (!value.empty()) setenv(name.c_str(), value.c_str(), 1);
  }
}

template <typename Work>
void consult_judge(Work work) {
  Session& state = session();
  // A kernel may be waiting for this very thread.
  if (state.launching.load() != std::thread::id{}) return;
  const std::scoped_lock lock(state.mutex);
  if (state.reporter.host_checks() == nullptr) return;
  work(state.judge);
}

void tell_of_free(Address start, std::uint64_t size) {
  consult_judge([&](OutputJudge& judge) { judge.freeing(start, size); });
}

/// Runs after the program's own exit handlers and destructors, since it was registered before
/// them. Leaving at once skips the GPU driver's slow shutdown.
void finish_at_exit(Session& state) {
  static const pid_t first_process = getpid();
  on_exit(
      [](int status, void* ending) {
        if (getpid() != first_process) return;
        static_cast<Session*>(ending)->check_end(status);
        static_cast<Session*>(ending)->reporter.finish();
        std::fflush(nullptr);
        _exit(status);
      },
      &state);
}

// Nothing made here is ever destroyed: the program's other threads may use it to the last moment.
Session& start() {
  const char* variable = std::getenv(folder_variable);
  if (variable == nullptr) {
    std::fputs("this program was built for checking: run it with `smemlab check`\n", stderr);
    _exit(not_done_status);
  }
  const std::filesystem::path folder = variable;
  const auto to = [&](const char* name) {
    return [pipe = Pipe(folder / name)](std::string_view bytes) { pipe.send(bytes); };
  };
  Reporter& reporter =
      *new Reporter({to(notice_pipe), to(trace_pipe), to(launch_pipe)}, model::compress);
  try {
    const Setup& setup = *new Setup(decode_setup(read_file(folder / setup_file)));
    restore_environment(setup);
    std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);  // as on a terminal: a kill loses no line
    reporter.send(make_notice(Notice::Kind::starting, ""));
    Session& started = *new Session(setup, reporter, start_engine(setup));
    reporter.send(make_notice(Notice::Kind::started, ""));
    started.begin();
    reporter.keep_reporting();
    finish_at_exit(started);
    return started;
  } catch (const std::exception& failure) {
    stop(reporter, make_notice(Notice::Kind::cannot_start, failure.what()));
  }
}

}  // namespace

Session& session() {
  static Session& only = start();
  [[maybe_unused]] static const bool handled = (handle_signals(), true);  // they need `only`
  return only;
}

// The compiler calls these two around each function of a program that is built for `--expect`.
// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" [[gnu::visibility("default")]] void __cyg_profile_func_enter(void* /*function*/,
                                                                        void* /*caller*/) {}

extern "C" [[gnu::visibility("default")]] void __cyg_profile_func_exit(void* function,
                                                                       void* /*caller*/) {
  thread_local void* last_without_reference = nullptr;
  if (function == last_without_reference) return;
  consult_judge([&](OutputJudge& judge) {
    if (!judge.leaving(address_of(function) - executable_base())) last_without_reference = function;
  });
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

model::StreamId default_stream() { return session().stream(nullptr).id; }

cudaError_t& last_error() {
  thread_local cudaError_t code = cudaSuccess;
  return code;
}

void stop(Reporter& reporter, const std::optional<Notice>& reason) {
  if (reason) reporter.send(*reason);
  reporter.finish();
  std::fflush(stdout);
  _exit(not_done_status);
}

void watch_frees() { listen_to_frees(tell_of_free); }

}  // namespace smemlab::runtime
