#include "runtime/core/session.h"

#include <unistd.h>

#include <cstdio>
#include <cstdlib>

#include "runtime/core/frames.h"
#include "runtime/core/require.h"
#include "runtime/core/signals.h"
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

/// What only the program's end shows.
void check_end(Session& state, int status) {
  const std::unique_lock lock(state.mutex, std::try_to_lock);
  check::HostChecks* checks = state.reporter.host_checks();
  if (lock) state.saver.finish();
  if (!lock || checks == nullptr || state.sticky_error != cudaSuccess) return;
  for (const auto& [stream, launch] : state.printers) {
    if (!checks->order().is_done(launch->turn))
      state.reporter.add(check::finding_at(launch->call, model::Cause::print_not_awaited,
                                           {{"kernel", launch->name}}));
  }
  checks->end_program();
  state.watch.lift();
  state.judge.judge();
  // A program that gives up has no need to tidy.
  if (status == 0) state.memory.check_leaks();
}

/// Runs after the program's own exit handlers and destructors, since it was registered before
/// them. Leaving at once skips the GPU driver's slow shutdown.
void finish_at_exit(Session& state) {
  static const pid_t first_process = getpid();
  on_exit(
      [](int status, void* ending) {
        if (getpid() != first_process) return;
        check_end(*static_cast<Session*>(ending), status);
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
  Reporter& reporter = *new Reporter(folder);
  try {
    const Setup& setup = *new Setup(decode_setup(read_file(folder / setup_file)));
    restore_environment(setup);
    std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);  // as on a terminal: a kill loses no line
    reporter.send(make_notice(Notice::Kind::starting, ""));
    Session& started = *new Session(setup, reporter);
    reporter.send(make_notice(Notice::Kind::started, ""));
    model::Provenance provenance = started.engine.device->provenance();
    provenance.optimised = setup.optimised;
    reporter.begin(provenance, started.engine.image->program, setup);
    if (check::HostChecks* checks = reporter.host_checks()) {
      checks->regions().history = [&started](Address address) {
        return started.memory.history_of(address);
      };
      started.memory.on_arrival = [&started, checks](std::span<const ArrivedRow> rows) {
        started.nans.look_at(*checks, rows);
        started.judge.fetched(rows);
        listen_to_frees(tell_of_free);
      };
      started.memory.on_upload = [&started](Address from) {
        started.judge.uploaded(from);
        listen_to_frees(tell_of_free);
      };
      started.memory.on_release = [&started](const Allocation& allocation) {
        started.judge.freeing(allocation.start, allocation.size);
      };
    }
    finish_at_exit(started);
    return started;
  } catch (const std::exception& failure) {
    stop(reporter, make_notice(Notice::Kind::cannot_start, failure.what()));
  }
}

}  // namespace

Session::Session(const Setup& run, Reporter& reports)
    : setup(run),
      reporter(reports),
      engine(start_engine(run)),
      memory(*engine.device, reports, run),
      code(engine.image, *engine.device, memory, reports),
      watch(reports, mutex),
      time(device::Seconds(run.seconds)) {}

std::uint64_t Session::attribute(cudaDeviceAttr which) const {
  return engine.device->attribute(which).value_or(0);
}

Stream Session::stream(cudaStream_t handle) {
  if (handle == nullptr)
    handle = defaults_to_thread_streams ? cudaStreamPerThread : cudaStreamLegacy;
  if (handle == cudaStreamLegacy) return {};
  if (handle == cudaStreamPerThread) {
    const auto [own, is_new] =
        thread_streams.try_emplace(std::this_thread::get_id(), model::per_thread_stream);
    if (is_new && thread_streams.size() > 1) {
      own->second = next_stream++;
      reporter.add(model::HostEvent{model::HostEvent::Kind::create_stream, own->second});
    }
    return {.id = own->second};
  }
  const auto found = streams.find(handle);
  require(found != streams.end(), cudaErrorInvalidResourceHandle,
          "the stream was not created, or was destroyed");
  return found->second;
}

void Session::end_call(CheckingTime::Clock::time_point started) {
  if (!setup.probed) return watch.arm();
  if (time.is_used_up()) {
    reporter.observer().leave_unchecked(
        "the host's use of managed and pinned memory, once the time for checks was used up");
  } else {
    watch.arm();
  }
  time.spend(CheckingTime::Clock::now() - started);
  reporter.extend_time(time.extension(time.deadline()));
}

void Session::waited(const model::HostEvent& wait) {
  reporter.add(wait);
  memory.read_back_mapped();
}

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

}  // namespace smemlab::runtime
