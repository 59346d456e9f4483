#include "gui/state/runs.h"

#include <algorithm>

#include "replay/opened_block.h"

namespace smemlab::gui {
namespace {

constexpr std::size_t most_runs = 32;
constexpr std::size_t most_bytes = std::size_t{256} << 20;

std::size_t bytes_of(const Run& run) {
  if (!run.trace) return 0;
  std::size_t bytes = 0;
  for (const trace::Block& block : run.trace->blocks) bytes += block.activity.bytes();
  for (const trace::Readback& readback : run.trace->readbacks) bytes += readback.bytes.size();
  return bytes;
}

void finish(Run& run) {
  try {
    run.trace = run.task.take();
  } catch (const toolchain::CompileError& error) {
    run.failure = {error.what(), error.errors()};
  } catch (const std::exception& error) {
    run.failure = {error.what()};
  }
}

}  // namespace

std::shared_ptr<Run> Runs::obtain(const Recipe& recipe) {
  std::shared_ptr<Run> run;
  if (const auto found = std::ranges::find(runs_, recipe.key, &Run::key); found != runs_.end()) {
    run = *found;
    runs_.erase(found);
  } else {
    const auto work = [make = recipe.trace](const Job& job) { return replay::prepare(make(job)); };
    run = std::make_shared<Run>(recipe.key, workers_.start<SharedTrace>(work));
  }
  runs_.push_front(run);
  return run;
}

void Runs::collect() {
  std::size_t count = 0;
  std::size_t bytes = 0;
  std::erase_if(runs_, [&](const std::shared_ptr<Run>& run) {
    if (run->task.ready()) finish(*run);
    bytes += bytes_of(*run);
    const bool worth_keeping = run->trace && ++count <= most_runs && bytes <= most_bytes;
    return run.use_count() == 1 && !worth_keeping;
  });
}

}  // namespace smemlab::gui
