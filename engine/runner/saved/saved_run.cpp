#include "runner/saved/saved_run.h"

#include <algorithm>

#include "check/checker.h"
#include "runner/saved/buffer_states.h"
#include "runner/saved/formula_search.h"
#include "runtime/saved_checks.h"
#include "support/text.h"

namespace smemlab::runner {
namespace {

/// Reads the regions of `like`, and shares its pages where they are the same.
device::SavedMemory read_memory(device::Device& device, device::SavedMemory like) {
  for (device::SavedRegion& region : like) {
    region.for_each_page([&](auto index, auto first, auto end, auto offset) {
      const device::SavedPage& usual = *region.pages[index];
      device::SavedPage page{.written = usual.written};
      device.read(region.start + offset, std::span(page.bytes).subspan(first, end - first));
      if (page != usual) region.pages[index] = std::make_shared<const device::SavedPage>(page);
    });
  }
  return like;
}

}  // namespace

SavedRun::SavedRun(std::shared_ptr<const void> files, runtime::Setup setup,
                   std::vector<runtime::LaunchReport> reports, std::uint64_t bytes)
    : files_(std::move(files)),
      setup_(std::move(setup)),
      reports_(std::move(reports)),
      bytes_(bytes) {
  for (const runtime::LaunchReport& report : reports_) {
    if (setup_.second_looks.buffers && report.not_saved.empty() && !report.after.empty())
      with_buffers_[report.turn] = &report;
  }
}

std::shared_ptr<const ptx::Image> SavedRun::image() const {
  const std::scoped_lock lock(mutex_);
  if (!image_) image_ = std::make_shared<const ptx::Image>(runtime::link_units(setup_));
  return image_;
}

SavedRun::Clock::time_point SavedRun::deadline() const {
  return Clock::now() +
         std::chrono::round<Clock::duration>(std::chrono::duration<double>(setup_.seconds));
}

Effect SavedRun::run(const runtime::LaunchReport& report, model::Schedule schedule,
                     std::uint64_t seed, Clock::time_point deadline, const Job& job) const {
  const sim::Options options{.schedule = schedule,
                             .seed = seed,
                             .detail = {.detailed = false},
                             .architecture = setup_.simulator.architecture};
  std::string printed;
  const auto simulator = sim::make_simulator(options, image(), report.saved, {&printed, job.stop});
  device::LaunchRequest request = report.saved.request();
  request.deadline = deadline;
  model::Unobserved nobody;
  const auto failure = simulator->launch(request, nobody);
  if (job.stop.stop_requested()) throw Cancelled();
  if (failure) return {failure->problem};
  Effect effect{.memory =
                    read_memory(*simulator, report.failed ? report.saved.memory : report.after)};
  for (const std::string_view line : split_lines(printed)) effect.printed.emplace_back(line);
  std::ranges::sort(effect.printed);
  return effect;
}

const device::SavedLaunch* SavedRun::find(std::uint32_t launch) const {
  const auto found = std::ranges::find_if(reports_, [&](const runtime::LaunchReport& each) {
    return each.not_saved.empty() && each.saved.launch.index == launch;
  });
  return found == reports_.end() ? nullptr : &found->saved;
}

bool SavedRun::has(std::uint32_t launch) const {
  return setup_.second_looks.blocks && find(launch) != nullptr;
}

std::vector<std::uint32_t> SavedRun::launches_with_buffers() const {
  std::vector<std::uint32_t> launches;
  launches.reserve(with_buffers_.size());
  for (const auto& [turn, report] : with_buffers_) launches.push_back(report->saved.launch.index);
  return launches;
}

const runtime::LaunchReport& SavedRun::report_with_buffers(std::uint32_t launch) const {
  for (const auto& [turn, report] : with_buffers_) {
    if (report->saved.launch.index == launch) return *report;
  }
  throw Error("That launch was not saved.");
}

const runtime::LaunchReport* SavedRun::report_of_turn(std::uint32_t turn) const {
  const auto found = with_buffers_.find(turn);
  return found == with_buffers_.end() ? nullptr : found->second;
}

model::Launch SavedRun::launch(std::uint32_t index) const {
  return report_with_buffers(index).saved.launch;
}

std::vector<model::BufferState> SavedRun::buffers(std::uint32_t launch) const {
  return buffer_states(report_with_buffers(launch), *image());
}

model::Formula SavedRun::formula(std::uint32_t launch, const model::Element& element,
                                 model::Terms terms, const Job& job) const {
  return search_formula(*this, launch, element, terms, job);
}

// The whole launch runs, since a block finds what earlier ones left, and races with them.
model::Block SavedRun::block(std::uint32_t launch, std::uint64_t index, const Job& job) const {
  if (!has(launch)) throw Error("That launch was not saved.");
  const device::SavedLaunch& saved = *find(launch);
  sim::Options options = setup_.simulator;
  options.detail = {.watched_blocks = options.detail.watched_blocks,
                    .wanted_launch = launch,
                    .wanted_block = static_cast<std::int64_t>(index)};
  std::optional<model::Block> wanted;
  device::LaunchRequest request = saved.request();
  request.deadline = deadline();
  model::Launch placed;
  const auto checker = check::make_checker(
      program(), {.block =
                      [&](const model::Block& block, const model::Launch& its, bool /*is_wanted*/) {
                        if (block.index != index) return;
                        wanted = block;
                        placed = its;
                      },
                  .detail = options.detail});
  runtime::restore_regions(checker->host().regions(), saved.memory);
  std::string printed;
  const auto simulator =
      sim::make_simulator(options, image(), saved, {.printed = &printed, .stop = job.stop});
  const auto failure = simulator->launch(request, *checker);
  if (job.stop.stop_requested()) throw Cancelled();
  if (!wanted || (failure && failure->problem.kind == model::Problem::Kind::not_done))
    throw Error(failure ? "That block can't be shown: " + failure->problem.message + "."
                        : "That block is too long to keep.");
  request.launch = placed;
  if (!wanted->truncated && wanted->activity.addresses.size() <= model::Replay::most_accesses)
    sim::make_replayer(image())->explain(request, *wanted, *simulator);
  return std::move(*wanted);
}

}  // namespace smemlab::runner
