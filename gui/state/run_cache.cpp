#include "gui/state/run_cache.h"

#include <algorithm>

#include "replay/opened_block.h"

namespace smemlab::gui {
namespace {

constexpr std::size_t most_runs = 32;
constexpr std::size_t most_bytes = std::size_t{256} << 20;

std::size_t bytes_of(const Run& run) {
  if (!run.trace) return 0;
  std::size_t bytes = 0;
  for (const model::Block& block : run.trace->blocks) bytes += block.activity.bytes();
  for (const model::Readback& readback : run.trace->readbacks) bytes += readback.bytes.size();
  if (run.trace->saved_launches) bytes += run.trace->saved_launches->bytes();
  return bytes;
}

void finish(Run& run) {
  try {
    run.trace = run.task.take();
  } catch (const model::CompileError& error) {
    run.failure = {error.what(), error.errors()};
  } catch (const std::exception& error) {
    run.failure = {error.what()};
  }
}

}  // namespace

std::shared_ptr<Run> RunCache::obtain(const model::Request& request, bool only_done) {
  const std::string key = request.key();
  std::shared_ptr<Run> run;
  if (const auto found = std::ranges::find(runs_, key, &Run::key); found != runs_.end()) {
    run = *found;
    runs_.erase(found);
  } else {
    const auto work = [&source = source_, turn = gpu_turn_, request, only_done](const Job& job) {
      std::unique_lock lock(*turn, std::defer_lock);
      if (request.settings.engine == model::Engine::gpu) {
        job.report({"waiting for the other side"});
        lock.lock();
        job.report({});
      }
      runs::Result result = source.run(request, job);
      if (lock) lock.unlock();
      return replay::prepare(only_done ? std::move(result).trace() : std::move(result).so_far());
    };
    run = std::make_shared<Run>(key, workers_.start<SharedTrace>(work));
  }
  runs_.push_front(run);
  return run;
}

std::shared_ptr<Run> RunCache::derive(std::function<model::Trace(const Job&)> work) {
  auto task = workers_.start<SharedTrace>([work = std::move(work)](const Job& job) {
    job.report({"comparing the outputs"});
    return replay::prepare(work(job));
  });
  return runs_.emplace_back(
      std::make_shared<Run>(Run{.task = std::move(task), .is_derived = true}));
}

void RunCache::collect() {
  std::size_t count = 0;
  std::size_t bytes = 0;
  std::erase_if(runs_, [&](const std::shared_ptr<Run>& run) {
    if (run->task.ready()) finish(*run);
    bytes += run->is_derived ? 0 : bytes_of(*run);
    const bool worth_keeping = run->trace && !run->is_derived &&
                               !run->trace->has(model::Problem::Kind::not_done) &&
                               ++count <= most_runs && bytes <= most_bytes;
    return run.use_count() == 1 && !worth_keeping;
  });
}

}  // namespace smemlab::gui
