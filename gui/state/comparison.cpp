#include "gui/state/comparison.h"

#include <algorithm>
#include <mutex>
#include <utility>

#include "presentation/versions.h"

namespace smemlab::gui {
namespace {

std::shared_ptr<Run> ended_with(Failure failure) {
  return std::make_shared<Run>(Run{.failure = std::move(failure)});
}

bool recording_covers(const Plan& plan, const RunOptions& options) {
  return plan.recorded && !plan.edited() && !options.optimised && !options.wanted;
}

Failure failure_without_toolkit(const Plan& plan, const Machine& machine) {
  if (plan.recorded && plan.edited()) {
    return {machine.needs_toolkit("Running your edits") + " Reset brings back the recording."};
  }
  if (plan.expected_error().empty()) return {machine.needs_toolkit("Running this code")};
  const std::string excerpt = "\u2026 " + plan.expected_error() + " \u2026";
  return {excerpt + "\n\n" + machine.needs_toolkit("The whole message"), {{.message = excerpt}}};
}

}  // namespace

Comparison::Comparison(Workers& workers, Notices& notices, Engines choice)
    : engines(std::move(choice)), notices_(notices), runs_(engines.runs, workers) {}

void Comparison::clear() {
  keep_edits();
  runs_.forget();
  anticipated_.clear();
  ahead_.clear();
  engines.source = engines.preferred;
  engines.options.optimised = false;
  engines.options.wanted.reset();
  block_to_show_.reset();
  playback.direct({});
  playback.keep({});
  show({});
}

void Comparison::show(std::vector<Plan> plans, double pause) {
  keep_edits();
  bool picture_gone = plans.size() != columns_.size();
  columns_.resize(plans.size());
  for (std::size_t i = 0; i < plans.size(); ++i) {
    if (plans[i].name != columns_[i].plan.name) {
      columns_[i] = {};
      picture_gone = true;
    }
    columns_[i].plan = std::move(plans[i]);
  }
  run(pause);
  if (picture_gone && working()) feed_player();
}

void Comparison::run(double pause) {
  if (pause > 0 || for_one_picture) {
    start_at_ = now_ + pause;
  } else {
    start_runs();
  }
}

void Comparison::run_by_key() {
  for (const SharedDocument& document : documents()) document->approve();
  engines.source = engines.preferred;
  runs_.forget();
  playback.hold_place();
  if (const auto block = std::exchange(block_to_show_, std::nullopt)) {
    engines.options.wanted = block->second;
    go_to_when_fed(block->first, block->second);
  }
  run();
}

void Comparison::run_for_block(std::size_t column, const model::Moment& moment) {
  if (!columns_.at(column).plan.request || !engines.machine.compiles()) {
    return notices_.tell(
        "That block was checked, but not kept, and this run can't be made again here.");
  }
  if (!columns_[column].plan.request->lesson) {
    block_to_show_ = {column, moment};
    return notices_.tell(
        "That block was checked, but not kept. Run the program again (Ctrl+Enter) to see it.");
  }
  engines.options.wanted = moment;
  go_to_when_fed(column, moment);
  notices_.tell("That block was not kept, so this is another run, which keeps it.");
  run();
}

void Comparison::go_to_when_fed(std::size_t column, const model::Moment& moment) {
  playback.direct([this, column, moment](replay::Player& player) {
    const auto side = playback.side_of(column);
    return side && player.seek(*side, moment);
  });
}

void Comparison::cancel() {
  start_at_.reset();
  for (Column& column : columns_) {
    if (column.working()) column.run = ended_with({"The run was cancelled.", {}, true});
    column.expected.reset();
  }
  anticipated_.clear();
  ahead_.clear();
  runs_.collect();
  adopt_runs();
}

void Comparison::anticipate(std::vector<model::Request> requests) {
  if (!for_one_picture) anticipated_ = std::move(requests);
}

std::string Comparison::obstacle(TraceSource source) const {
  if (source == TraceSource::recording) {
    if (std::ranges::any_of(columns_, &Plan::edited, &Column::plan)) {
      return "The recording is of the code as shipped. Reset your edits to see it.";
    }
    const bool covered = std::ranges::all_of(columns_, [&](const Column& column) {
      return recording_covers(column.plan, engines.options) ||
             !column.plan.expected_error().empty();
    });
    return covered ? "" : "There is no recording of this code with these settings.";
  }
  if (!engines.machine.compiles()) return engines.machine.needs_toolkit("Running code");
  return source == TraceSource::gpu ? engines.machine.no_gpu : "";
}

void Comparison::prefer(TraceSource source) {
  for (const SharedDocument& document : documents()) document->approve();
  engines.preferred = engines.source = source;
  run();
}

void Comparison::note_edit(double pause) {
  playback.hold_place();
  run(pause);
}

void Comparison::keep_edits() {
  for (const SharedDocument& document : documents()) notices_.attempt([&] { document->keep(); });
}

bool Comparison::reload_documents() {
  bool changed = false;
  bool rerun = false;
  for (const SharedDocument& document : documents()) {
    const std::uint64_t before = document->revision();
    changed = document->reload() || changed;
    rerun = rerun || document->revision() != before;
  }
  if (rerun) {
    runs_.forget();  // A request's key doesn't cover the files on disk.
    note_edit(0);
  }
  return changed;
}

void Comparison::add_document(std::size_t column, SharedDocument document) {
  columns_.at(column).plan.documents.push_back(std::move(document));
}

void Comparison::replace_trace(const SharedTrace& old, const SharedTrace& copy) {
  for (Column& column : columns_) {
    if (column.trace == old && !column.old()) column.trace = column.run->trace = copy;
  }
  feed_player();
}

bool Comparison::update(double now) {
  now_ = now;
  runs_.collect();
  bool changed = false;
  if (start_at_ && now >= *start_at_) {
    start_runs();
    changed = true;
  }
  if (adoption_due_ && std::ranges::none_of(columns_, &Column::working) && !start_comparing()) {
    adopt_runs();
    changed = true;
  }
  if (stand_in_at_ && now >= *stand_in_at_) {
    show_stand_ins();
    changed = true;
  }
  if (!working() && !anticipated_.empty()) {
    ahead_.clear();
    for (const model::Request& request : std::exchange(anticipated_, {})) {
      ahead_.push_back(runs_.obtain(request, for_one_picture));
    }
  }
  return changed;
}

std::optional<double> Comparison::deadline() const {
  if (start_at_ && stand_in_at_) return std::min(start_at_, stand_in_at_);
  return start_at_ ? start_at_ : stand_in_at_;
}

std::size_t Comparison::columns_shown() const {
  return playback.right_hidden() ? 1 : columns_.size();
}

void Comparison::start_runs() {
  start_at_.reset();
  keep_edits();
  settle_source();
  for (Column& column : columns_) {
    column.run = start_run(column.plan);
    const bool is_expected = column.plan.expected && engines.machine.compiles();
    column.expected = is_expected ? runs_.obtain(*column.plan.expected, true) : nullptr;
  }
  adoption_due_ = true;
  stand_in_at_ = now_ + stand_in_delay;
  if (std::ranges::none_of(columns_, &Column::working) && !start_comparing()) adopt_runs();
}

void Comparison::settle_source() {
  const bool runnable = !columns_.empty() && columns_[0].plan.request;
  if (!runnable || !engines.machine.compiles()) return;
  if (engines.source == TraceSource::recording && !obstacle(TraceSource::recording).empty()) {
    engines.source = engines.live();
    if (columns_[0].trace && columns_[0].trace->provenance.recorded) {
      notices_.tell("That was not recorded, so this is a live run.");
    }
  }
  if (engines.source == TraceSource::gpu &&
      !std::ranges::all_of(documents(), &Document::approved)) {
    engines.source = TraceSource::simulator;
  }
}

std::shared_ptr<Run> Comparison::start_run(const Plan& plan) {
  const bool from_recording = engines.source == TraceSource::recording;
  if (!plan.request || (from_recording && recording_covers(plan, engines.options))) {
    return std::make_shared<Run>(Run{.trace = plan.recorded});
  }
  if (!engines.machine.compiles())
    return ended_with(failure_without_toolkit(plan, engines.machine));
  try {
    return runs_.obtain(plan.completed(*plan.request, engines.in_force()), for_one_picture);
  } catch (const std::exception& error) {
    return ended_with({error.what()});
  }
}

/// Puts runs that have ended against what they should be. False if there is nothing more to do.
bool Comparison::start_comparing() {
  if (columns_.empty() || !columns_[0].run->trace || columns_[0].run->is_derived) return false;
  Column& first = columns_[0];
  if (first.expected && first.expected->trace) {
    first.run =
        runs_.derive([answer = first.run->trace, solution = first.expected->trace](const Job& job) {
          model::Trace trace = *answer;
          presentation::compare_with_solution(trace, *solution, job);
          return trace;
        });
    return true;
  }
  if (!first.plan.is_version || !columns_[1].run->trace) return false;
  struct Both {
    std::once_flag once;
    std::array<model::Trace, 2> traces;
  };
  const auto work =
      [both = std::make_shared<Both>(), raw = std::array{first.run->trace, columns_[1].run->trace},
       names = std::array{first.plan.name, columns_[1].plan.name},
       expectations = first.plan.request->expectations](std::size_t side, const Job& job) {
        std::call_once(both->once, [&] {
          both->traces = {*raw[0], *raw[1]};
          presentation::compare_versions(both->traces, names, expectations, job);
        });
        return std::move(both->traces.at(side));
      };
  for (const std::size_t side : {0, 1})
    columns_[side].run = runs_.derive(std::bind_front(work, side));
  return true;
}

void Comparison::adopt_runs() {
  adoption_due_ = false;
  has_adopted_ = true;
  stand_in_at_.reset();
  for (Column& column : columns_) {
    column.failure = column.run->failure;
    if (column.run->trace) column.trace = column.run->trace;
  }
  feed_player();
}

void Comparison::show_stand_ins() {
  stand_in_at_.reset();
  for (Column& column : columns_) {
    if (column.trace || !column.run) continue;
    column.trace = column.run->trace;
    if (column.working() && recording_covers(column.plan, engines.options)) {
      column.trace = column.plan.recorded;
    }
  }
  feed_player();
}

std::vector<SharedTrace> Comparison::traces() const {
  std::vector<SharedTrace> all(columns_.size());
  std::ranges::transform(columns_, all.begin(), &Column::trace);
  return all;
}

void Comparison::feed_player() {
  notices_.attempt([&] { playback.feed(traces()); });
}

std::vector<SharedDocument> Comparison::documents() const {
  std::vector<SharedDocument> all;
  for (const Column& column : columns_) {
    for (const SharedDocument& document : column.plan.documents) {
      if (std::ranges::count(all, document) == 0) all.push_back(document);
    }
  }
  return all;
}

}  // namespace smemlab::gui
