#include "runtime/core/reporter.h"

#include <fmt/format.h>

#include <algorithm>
#include <csignal>
#include <thread>

#include "runtime/core/estimates.h"
#include "runtime/core/frames.h"
#include "support/text.h"

namespace smemlab::runtime {
using namespace std::chrono_literals;
namespace {

constexpr auto report_interval = 100ms;
/// After so many launches, the regular reports are the only ones.
constexpr std::uint32_t launches_reported_singly = 32;
constexpr std::size_t most_notes = 20;
constexpr std::size_t most_readbacks = 32;
constexpr std::ptrdiff_t most_readbacks_of_a_name = 8;
constexpr std::size_t most_last_writers = 8;

timespec from_now(std::chrono::nanoseconds span) {
  const std::chrono::nanoseconds time = std::chrono::system_clock::now().time_since_epoch() + span;
  return {time / 1s, (time % 1s).count()};
}

}  // namespace

Reporter::Reporter(Channels channels, model::Codec pack)
    : channels_(std::move(channels)),
      writer_(
          [this](std::string_view chunk) {
            if (!finished_) channels_.chunks(chunk);
          },
          pack) {
  sem_init(&alarm_, 0, 0);
}

void Reporter::begin(const model::Provenance& provenance, const model::Program& program,
                     const Setup& setup) {
  program_ = &program;
  detailed_ = setup.checked && setup.simulator.detail.detailed;
  wants_script_ = setup.second_looks.script;
  writer_.begin_run();
  writer_.write(provenance);
  writer_.write(program);

  const auto write = [this](const auto& part) {
    const std::scoped_lock lock(mutex_);
    writer_.write(part);
  };
  if (setup.checked) {
    check::BlockSink sink{.launch = write};
    if (detailed_) {
      sink.block = [this, write](const model::Block& block, const model::Launch& launch,
                                 bool is_wanted) {
        if (!explainer_.hold(block, launch, is_wanted)) write(block);
      };
      sink.detail = setup.simulator.detail;
      sink.totals = write;
    }
    auto checker = check::make_checker(program, sink);
    checker_ = checker.get();
    if (setup.second_looks.buffers) checker_->host().keep_uses();
    observer_ = std::move(checker);
  } else {
    observer_ = std::make_unique<model::Unobserved>();
  }
  behind_ = true;
}

void Reporter::keep_reporting() { std::thread(&Reporter::report_regularly, this).detach(); }

void Reporter::record(model::ScriptCall call) {
  if (!wants_script_) return;
  if (call.stack.empty()) call.stack = current_stack();
  const std::scoped_lock lock(mutex_);
  writer_.write(call);
}

void Reporter::begin_launch(const model::Launch& launch) {
  const std::scoped_lock lock(mutex_);
  launch_ = launch;
  launched_ = std::chrono::steady_clock::now();
  launching_ = true;
}

void Reporter::extend_time(device::Seconds extension) {
  // The runner's clock has no need to hear of each call, as long as it is ahead.
  constexpr double step = 0.25;
  if (extension.count() <= extension_ && extension.count() > extension_ - 4 * step) return;
  Notice notice = make_notice(Notice::Kind::extension, "");
  notice.seconds = extension_ = extension.count() + step;
  send(notice);
}

void Reporter::count_repeat() {
  checker_->count_repeat();
  behind_ = true;
}

void Reporter::explain_blocks(device::BlockReplayer& replayer, const device::LaunchRequest& request,
                              device::Device& origin) {
  if (!detailed_) return;
  const std::vector<model::Block> blocks = explainer_.explain(replayer, request, origin);
  const std::scoped_lock lock(mutex_);
  for (const model::Block& block : blocks) writer_.write(block);
}

void Reporter::settle_element(device::BlockReplayer& replayer, const device::LaunchRequest& request,
                              device::Device& origin, const check::ElementWatch::Read& read) {
  check::ElementWatch* watch = element_watch();
  const auto kept = watch == nullptr ? nullptr : watch->settle(read);
  if (!kept || kept->is_handed_over() || kept->block().truncated) return;
  auto [launch, is_sent] = checker_->last_launch();
  BlockExplainer explainer;
  explainer.hold(kept->block(), launch, true);
  for (model::Block& block : explainer.explain(replayer, request, origin)) {
    const std::scoped_lock lock(mutex_);
    if (last_writers_.size() == most_last_writers) last_writers_.pop_front();
    last_writers_.push_back({is_sent ? std::nullopt : std::optional(launch), std::move(block)});
  }
}

void Reporter::end_launch() {
  launching_ = false;
  behind_ = true;
  if (launch_.index < launches_reported_singly) send_state();
}

void Reporter::add(const model::HostEvent& event) {
  host_log_.add(event);
  record({.kind = model::ScriptCall::Kind::event, .event = event});
  if (checker_ != nullptr) checker_->host().observe(event);
}

void Reporter::add(const model::Problem& problem) {
  const std::scoped_lock lock(mutex_);
  writer_.write(problem);
}

void Reporter::add(const model::Profile& profile) {
  const std::scoped_lock lock(mutex_);
  writer_.write(profile);
}

void Reporter::add(const model::OutputChecks& outputs) {
  const std::scoped_lock lock(mutex_);
  writer_.write(outputs);
}

void Reporter::add(const model::FetchedOutput& output) {
  const std::scoped_lock lock(mutex_);
  writer_.write(output);
}

void Reporter::add(model::Finding finding) {
  if (checker_ != nullptr) checker_->host().findings().add(std::move(finding));
  behind_ = true;
}

void Reporter::add(model::Readback readback) {
  const std::scoped_lock lock(mutex_);
  if (std::ranges::count(readbacks_, readback.name, &model::Readback::name) ==
      most_readbacks_of_a_name) {
    readbacks_.erase(std::ranges::find(readbacks_, readback.name, &model::Readback::name));
  }
  if (readbacks_.size() == most_readbacks) readbacks_.pop_front();
  readbacks_.push_back(std::move(readback));
}

void Reporter::note(const std::string& text) {
  const std::scoped_lock lock(mutex_);
  if (notes_.size() < most_notes && notes_.insert(text).second) {
    send(make_notice(Notice::Kind::note, text, current_frames()));
  }
}

void Reporter::send_state() {
  const std::scoped_lock in_order(state_mutex_);
  behind_ = false;
  if (checker_ == nullptr) return;
  const auto findings = checker_->findings();
  const auto lines = checker_->lines();
  const model::Coverage coverage = checker_->coverage();

  const std::scoped_lock lock(mutex_);
  writer_.write(findings);
  writer_.write(lines);
  writer_.write(coverage);
  if (launch_.kernel == model::no_id) return;
  const std::uint64_t blocks = launch_.grid.count();
  const std::uint64_t left = std::min(coverage.blocks - coverage.blocks_checked, blocks);
  const double done = 1 - (static_cast<double>(left) / static_cast<double>(blocks));
  const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - launched_;
  const std::string estimate = spent < 1s || done == 0 || left == 0
                                   ? ""
                                   : rough_time(spent.count() * (1 - done) / done) + " left in ";
  Notice progress =
      make_notice(Notice::Kind::progress,
                  fmt::format("{}launch {}: {}", estimate, with_commas(launch_.index + 1),
                              program_->kernels[launch_.kernel].name));
  progress.fraction = done;

  send(progress);
}

void Reporter::report_regularly() {
  // Signals that the program sends itself, and the runner's, are for the program's own threads.
  sigset_t all;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, nullptr);
  for (timespec next = from_now(report_interval); sem_timedwait(&alarm_, &next) != 0;) {
    const auto start = std::chrono::steady_clock::now();
    if (launching_ || behind_) send_state();
    // The checks wait while their findings are worded.
    next = from_now(report_interval + (4 * (std::chrono::steady_clock::now() - start)));
  }
  finish();
}

void Reporter::finish() {
  if (program_ == nullptr) return;
  send_state();
  const check::ElementWatch* watch = element_watch();
  const auto fate = watch == nullptr ? std::nullopt : watch->fate();
  const std::scoped_lock lock(state_mutex_, mutex_);
  if (fate) writer_.write(*fate);
  for (const auto& [launch, block] : std::exchange(last_writers_, {})) {
    if (launch) writer_.write(*launch);
    writer_.write(block);
  }
  for (const model::Block& block : explainer_.take()) writer_.write(block);
  for (const model::Readback& readback : readbacks_) writer_.write(readback);
  if (detailed_) writer_.write(host_log_.activity());
  writer_.end();
  finished_ = true;
}

void Reporter::finish_from_signal() {
  if (program_ == nullptr) return;
  sem_post(&alarm_);
  // The interrupted thread may hold a lock that the reporter needs.
  for (auto waited = 0ms; waited < 2s && !finished_; waited += 2ms)
    std::this_thread::sleep_for(2ms);
}

}  // namespace smemlab::runtime
