#pragma once

#include <semaphore.h>

#include <atomic>
#include <deque>
#include <memory>
#include <mutex>
#include <set>
#include <string>

#include "check/checker.h"
#include "model/script.h"
#include "model/stream.h"
#include "runtime/core/block_explainer.h"
#include "runtime/core/host_log.h"
#include "runtime/protocol.h"

namespace smemlab::runtime {

/// Where the three kinds of report go. `notices` must be safe in a signal handler.
struct Channels {
  std::function<void(std::string_view)> notices;
  std::function<void(std::string_view)> chunks;
  std::function<void(std::string_view)> launches;
};

/// Tells the runner what happens, soon enough that it survives a crash or a kill. Thread-safe.
class Reporter {
 public:
  Reporter(Channels channels, model::Codec pack);

  /// Comes before everything below but `send` and `note`. `program` must outlive the reporter.
  void begin(const model::Provenance& provenance, const model::Program& program,
             const Setup& setup);

  /// Starts a thread that reports during long launches. The reporter must then never be destroyed.
  void keep_reporting();

  [[nodiscard]] model::Observer& observer() { return *observer_; }

  [[nodiscard]] HostLog& host_log() { return host_log_; }

  /// Null in a run that is not checked. For the thread that holds the session's lock.
  [[nodiscard]] check::HostChecks* host_checks() {
    return checker_ == nullptr ? nullptr : &checker_->host();
  }

  /// Null in a run that is not checked.
  [[nodiscard]] check::Checker* checker() const { return checker_; }
  /// Null unless an element is wanted.
  [[nodiscard]] check::ElementWatch* element_watch() {
    return checker_ == nullptr ? nullptr : checker_->element_watch();
  }

  /// A stream or an event was created, recorded or waited for.
  void add(const model::HostEvent& event);

  [[nodiscard]] model::Coverage coverage() const {
    return checker_ == nullptr ? model::Coverage{} : checker_->coverage();
  }
  void count_repeat();
  /// The program may go on for so long beyond its time limit.
  void extend_time(device::Seconds extension);

  void begin_launch(const model::Launch& launch);
  /// Sends the launch's kept blocks, with their sources.
  void explain_blocks(device::BlockReplayer& replayer, const device::LaunchRequest& request,
                      device::Device& origin);
  /// Holds the block that wrote the wanted element, with its sources, while it is one of the last.
  void settle_element(device::BlockReplayer& replayer, const device::LaunchRequest& request,
                      device::Device& origin, const check::ElementWatch::Read& read);
  void end_launch();
  void add(const model::Problem& problem);
  void add(const model::Profile& profile);
  void add(const model::OutputChecks& outputs);
  void add(const model::FetchedOutput& output);
  void add(model::Readback readback);
  /// Of the host's own code. A run that is not checked has none.
  void add(model::Finding finding);

  [[nodiscard]] bool wants_script() const { return wants_script_; }
  /// Adds to the script, if one is wanted. A call without a stack gets the present one.
  void record(model::ScriptCall call);
  /// The program does something that no script can stand for.
  void spoil_script(const std::string& what) {
    record({.kind = model::ScriptCall::Kind::obstacle, .name = what});
  }

  /// Safe in a signal handler.
  void send(const Notice& notice) const {
    channels_.notices({reinterpret_cast<const char*>(&notice), sizeof notice});
  }

  /// For the thread that holds the session's lock.
  void send_launch(std::string_view bytes) const { channels_.launches(bytes); }

  /// Says something about the line that called into the runtime, once.
  void note(const std::string& text);

  /// Sends all that is still held, and ends the trace.
  void finish();

  /// Has the reporter's thread do that, and waits a while for it. Safe in a signal handler.
  void finish_from_signal();

 private:
  struct LastWriter {
    std::optional<model::Launch> launch;  ///< unless it has been sent
    model::Block block;
  };

  void report_regularly();
  void send_state();

  Channels channels_;
  std::atomic<bool> finished_ = false;  ///< before `writer_`, whose constructor sends the header
  const model::Program* program_ = nullptr;
  std::unique_ptr<model::Observer> observer_;
  check::Checker* checker_ = nullptr;

  HostLog host_log_;
  BlockExplainer explainer_;
  bool detailed_ = false;
  bool wants_script_ = false;

  std::mutex state_mutex_;  ///< keeps states in order; taken before the checker's own lock
  std::mutex mutex_;        ///< guards what follows; taken after the checker's own lock
  model::Writer writer_;
  model::Launch launch_;
  std::chrono::steady_clock::time_point launched_;
  std::deque<model::Readback> readbacks_;
  std::deque<LastWriter> last_writers_;
  std::set<std::string> notes_;

  sem_t alarm_{};
  std::atomic<bool> launching_ = false;
  std::atomic<bool> behind_ = false;
  double extension_ = 0;  ///< as the runner knows it; for the thread that holds the session's lock
};

}  // namespace smemlab::runtime
