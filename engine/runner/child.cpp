#include "runner/child.h"

#include <cuda.h>
#include <fmt/format.h>

#include <algorithm>
#include <csignal>

#include "model/stream.h"
#include "process/process.h"
#include "runner/environment.h"
#include "runner/findings.h"
#include "runner/host_lines.h"
#include "runner/notices.h"
#include "runner/output.h"
#include "runner/runner.h"
#include "runner/saved/second_looks.h"
#include "runner/script.h"
#include "runner/setup.h"
#include "support/files.h"
#include "support/text.h"

namespace smemlab::runner {
using namespace std::chrono_literals;
namespace {

using Clock = std::chrono::steady_clock;
using Kind = model::Problem::Kind;

constexpr std::uint64_t most_output = std::uint64_t{32} << 20;
constexpr auto poll_interval = 20ms;
/// How long a program that must stop gets to say where it stands.
constexpr auto grace = 5s;

/// One run, from the runner's side.
class Child {
 public:
  Child(const Program& program, const model::Request& request, runtime::Setup setup)
      : program_(program), request_(request), setup_(std::move(setup)) {}

  void run(const Job& job) {
    const TemporaryFolder folder;
    process::Command command{.arguments = request_.arguments, .name = "./program"};
    if (!request_.input_file.empty()) command.input = request_.input_file;
    if (request_.inherit_input) command.input.reset();
    command.arguments.insert(command.arguments.begin(), program_.host.program());
    prepare_environment(folder.path(), command, setup_);
    if (!request_.may_rebuild_host && !setup_.on_gpu) confine(folder.path(), command, setup_);
    write_file(folder.path() / runtime::setup_file, runtime::encode(setup_));

    process::Process process(command,
                             {[this](std::string_view bytes) { output_.add(bytes); },
                              [this](std::string_view bytes) { errors_.add(bytes); },
                              {{folder.path() / runtime::trace_pipe,
                                [this](std::string_view bytes) { read(reader_, bytes); }},
                               {folder.path() / runtime::launch_pipe,
                                [this](std::string_view bytes) { read(launches_, bytes); }},
                               {folder.path() / runtime::notice_pipe,
                                [this](std::string_view bytes) { notices_.feed(bytes); }}}});
    status_ = watch(process, job);
    if (notices_.start_failure)
      throw StartFailure(setup_.sources.translate(*notices_.start_failure));
  }

  model::Trace result() {
    const bool complete = reader_.complete();
    std::vector<model::Trace> runs = reader_.take();
    model::Trace trace = runs.empty() ? without_runtime() : std::move(runs[0]);
    trace.outcome = {status_, setup_.sources.translate(output_.text()),
                     setup_.sources.translate(errors_.text())};
    trace.timings = notices_.timings;
    for (model::Profile& profile : trace.profiles)
      profile.failure = setup_.sources.translate(profile.failure);
    settle_findings(trace, [&](const runtime::Frames& frames) {
      return locate_on_host(frames, program_.host, trace.program.files);
    });
    if (request_.second_looks.script) complete_script(program_, request_, setup_, trace);
    for (model::Problem& problem : trace.problems) {
      problem.message = setup_.sources.translate(problem.message);
    }
    for (const HostProblem& problem : notices_.problems()) add(trace, problem);
    if (const auto problem = unexplained_end(trace, complete)) add(trace, *problem);
    if (output_.shortened() || errors_.shortened()) {
      add(trace, {Kind::note, "the program's output is long: only its start and its end are kept"});
    }
    if (setup_.checked && trace.coverage.launches == 0 && !trace.has(Kind::not_done)) {
      add(trace, {Kind::note, "the program ran no kernel, so there was nothing to check"});
    }
    if (may_want_newer_gpu(trace)) {
      add(trace, {Kind::note, fmt::format("the program looks at the GPU's compute capability, and "
                                          "was checked as sm_{}. If it needs a "
                                          "newer one, add -arch=sm_80 or -arch=sm_90",
                                          request_.sources.architecture)});
    }
    const std::string& not_kept = program_.device_code().entry.not_kept;
    if (!not_kept.empty()) {
      add(trace,
          {Kind::note,
           "the compiled code is not cached, so each run waits for the compiler: " + not_kept});
    }
    return trace;
  }

  runtime::LaunchReader& launches() { return launches_; }

 private:
  template <typename Reader>
  void read(Reader& reader, std::string_view bytes) {
    try {
      if (!unreadable_) reader.feed(bytes);
    } catch (const Error& failure) {
      unreadable_ = fmt::format("the program's report cannot be read: {}", failure.what());
    }
  }

  [[nodiscard]] bool may_want_newer_gpu(const model::Trace& trace) const {
    const bool gave_up =
        trace.coverage.launches == 0 || (status_ != 0 && !trace.has(model::Severity::error));
    if (!gave_up || request_.lesson || request_.sources.architecture >= 90 ||
        trace.has(Kind::not_done))
      return false;
    return std::ranges::any_of(setup_.sources.texts, [&](const auto& file) {
      const auto has = [&](const char* text) {
        return file.second.find(text) != std::string::npos;
      };
      return has("__CUDA_ARCH__") ||
             (!setup_.on_gpu && (has(".major") || has("ComputeCapabilityMajor")));
    });
  }

  /// Why the program must stop now.
  [[nodiscard]] std::optional<std::string> limit_reached() const {
    if (output_.size() + errors_.size() > most_output) {
      return fmt::format("the program was stopped after printing {} MB", most_output >> 20);
    }
    if (Clock::now() - notices_.clock_start > request_.settings.timeout + notices_.extension) {
      return fmt::format("the program was stopped at its time limit of {:g} s (`--timeout`)",
                         request_.settings.timeout.count());
    }
    return unreadable_;
  }

  int watch(process::Process& process, const Job& job) {
    job.report({"running"});
    Clock::time_point last_chance = Clock::time_point::max();
    while (!job.stop.stop_requested()) {
      const std::optional<int> status = process.poll(poll_interval);
      if (!stop_reason_) {
        stop_reason_ = limit_reached();
        if (stop_reason_) last_chance = Clock::now() + grace;
      }
      if (status) return *status;
      if (notices_.progress) job.report(*std::exchange(notices_.progress, std::nullopt));
      if (stop_reason_) process.warn();
      if (Clock::now() > last_chance) process.kill();
    }
    throw Cancelled();
  }

  /// For a program that never called the CUDA runtime.
  [[nodiscard]] model::Trace without_runtime() const {
    constexpr int loader_failed = 127;
    if (status_ == loader_failed) {
      throw StartFailure(fmt::format("cannot start the program: {}", trim(errors_.text())));
    }
    if (setup_.on_gpu) return {.provenance = {.engine = "gpu", .device = "no device"}};
    return {.provenance = sim::make_simulator(setup_.simulator)->provenance()};
  }

  [[nodiscard]] std::optional<HostProblem> unexplained_end(const model::Trace& trace,
                                                           bool complete) const {
    if (unreadable_) return HostProblem{Kind::not_done, *unreadable_};
    if (notices_.interruption) {
      return HostProblem{Kind::not_done,
                         stop_reason_.value_or("the program was stopped") + ", in host code",
                         *notices_.interruption, true};
    }
    const int signal = status_ - 128;
    if (signal <= 0 || signal >= NSIG) return std::nullopt;
    // These come from outside, and say nothing about the program.
    const bool killed = signal == SIGKILL || signal == SIGTERM || signal == SIGINT ||
                        signal == SIGHUP || signal == SIGQUIT;
    if (complete || notices_.ending || trace.has(Kind::not_done)) return std::nullopt;
    if (stop_reason_) return HostProblem{Kind::not_done, *stop_reason_, {}, true};
    return HostProblem{killed ? Kind::not_done : Kind::program_failed,
                       signal == SIGKILL
                           ? "the program was killed, perhaps for using too much memory"
                           : fmt::format("the program was ended by signal {}", signal)};
  }

  /// The C library aborts wherever it notices, and says why only in its last words.
  [[nodiscard]] bool has_damaged_heap() const {
    if (status_ != 128 + SIGABRT) return false;
    const std::string text = errors_.text();
    const std::vector<std::string_view> lines = split_lines(trim(text));
    return !lines.empty() &&
           std::ranges::any_of(std::array{"corrupt", "malloc", "free()", "munmap_chunk()"},
                               [&](const char* word) {
                                 return lines.back().find(word) != std::string_view::npos;
                               }) &&
           lines.back().find("Assertion") == std::string_view::npos;
  }

  void add(model::Trace& trace, const HostProblem& problem) const {
    std::string message = setup_.sources.translate(problem.message);
    if (problem.kind == Kind::program_failed && has_damaged_heap())
      message +=
          ", as the C library found its heap damaged. Look for an earlier write past the end of a "
          "block from `malloc` or `new`, whose size may lack its `sizeof`, or for a block that is "
          "freed twice";
    trace.problems.push_back({problem.kind, message,
                              locate_on_host(problem.frames, program_.host, trace.program.files),
                              problem.past_limit});
  }

  const Program& program_;
  const model::Request& request_;
  runtime::Setup setup_;
  Output output_;
  Output errors_;
  model::Reader reader_;
  runtime::LaunchReader launches_;
  Notices notices_;
  std::optional<std::string> unreadable_;
  std::optional<std::string> stop_reason_;
  int status_ = 0;
};

}  // namespace

runtime::Setup make_setup(const Program& program, const model::Request& request,
                          model::Engine engine) {
  runtime::Setup setup = setup_for(request, engine);
  setup.units = program.device_code().units();
  setup.sources = program.sources();
  setup.cuda_version = program.host.entry.toolkit_version.value_or(CUDA_VERSION);
  setup.host_variables = program.host.host_variables();
  setup.helpers = library_folder();
  if (setup.only_profiled || setup.second_looks.profiles != model::SecondLooks::Profiles::none)
    setup.gpu_table = gpu_table_for(request.settings);
  if (setup.timed && !setup.on_gpu) throw Error("timing needs a GPU: the simulator only counts");
  try {
    setup.toolkit = toolchain::find_toolkit();
  } catch (const toolchain::MissingTool&) {
    if (setup.on_gpu || setup.only_profiled) throw;
  }
  return setup;
}

model::Trace run_child(const Program& program, const model::Request& request, runtime::Setup setup,
                       const Job& job) {
  Child child(program, request, setup);
  child.run(job);
  model::Trace trace = child.result();
  if (runtime::LaunchReader& saved = child.launches(); !saved.reports.empty()) {
    take_second_looks(
        std::make_shared<const SavedRun>(std::make_shared<Program>(program), std::move(setup),
                                         std::move(saved.reports), saved.bytes_read),
        trace, job);
  }
  return trace;
}

}  // namespace smemlab::runner
