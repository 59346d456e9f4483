#include "profile/profile.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "profile/reason.h"
#include "profile/sampling.h"
#include "profile/steps.h"
#include "support/text.h"

namespace smemlab::profile {
namespace {

using model::EventKind;
using model::Space;

/// `ptxas` tells how many instructions spill, and not where. They are taken to run as often as the
/// kernel's others do on average.
void add_spills(const toolchain::Resources& resources, double runs, Work& work) {
  if (work.lines.empty()) return;
  LineWork& busiest = *std::ranges::max_element(
      work.lines, {}, [](const LineWork& line) { return line.issued.all; });
  for (const auto& [kind, bytes] : {std::pair(EventKind::store, resources.spill_bytes),
                                    {EventKind::load, resources.refill_bytes}}) {
    if (bytes == 0) continue;
    const double words = runs * static_cast<double>(bytes) / 4;
    const double sent = kind == EventKind::store ? words : 0;
    work.accesses.push_back({{.requests = words,
                              .wavefronts = words,
                              .least_wavefronts = words,
                              .sectors = 4 * words,
                              .l2_sectors = 4 * sent,
                              .l2_requests = sent}});
    AccessWork& spill = work.accesses.back();
    spill.location = busiest.location;
    spill.kind = kind;
    spill.space = Space::local;
    spill.is_spill = true;
    busiest.issued.all += words;
    busiest.if_full.all += words;
  }
}

model::Traffic traffic_of(const Work& work) {
  const auto global = [&](EventKind kind) {
    return work.sum_of(
        [=](const AccessWork& each) { return each.space == Space::global && each.kind == kind; });
  };
  Instructions if_full;
  for (const LineWork& line : work.lines) if_full.add(line.if_full, 1);
  const double instructions = work.instructions().all;
  const AccessCounts shared = work.sum_in(Space::shared);
  const double blocks = work.blocks;
  return {.instructions = blocks * instructions,
          .active_lanes = instructions == 0 ? 0 : model::warp_size * if_full.all / instructions,
          .flop = blocks * model::warp_size * if_full.flop,
          .loaded_bytes = blocks * global(EventKind::load).bytes,
          .load_sectors = blocks * global(EventKind::load).sectors,
          .store_sectors = blocks * global(EventKind::store).sectors,
          .local_sectors = blocks * work.sum_in(Space::local).sectors,
          .shared_wavefronts = blocks * shared.wavefronts,
          .bank_conflicts = blocks * (shared.wavefronts - shared.least_wavefronts),
          .l2_bytes = blocks * sector_bytes *
                      work.sum_of([](const AccessWork&) { return true; }).l2_sectors,
          .device_bytes = work.device_bytes};
}

}  // namespace

Profiled make_profile(const Subject& subject, const model::GpuTable& gpu) {
  const model::Launch& launch = subject.saved.launch;
  const toolchain::Resources& resources = subject.resources;
  Profiled result{{.launch = launch.index,
                   .kernel = subject.image->program.kernels[launch.kernel].name,
                   .grid = launch.grid,
                   .block = launch.block,
                   .gpu = gpu.id,
                   .gpu_name = gpu.name,
                   .gpu_is_measured = gpu.measured,
                   .registers = static_cast<std::uint32_t>(resources.registers),
                   .spill_bytes = resources.spill_bytes,
                   .local_bytes = resources.local_bytes,
                   .shared_bytes = subject.shared_bytes}};
  model::Profile& profile = result.profile;
  const Residence residence =
      residence_of(gpu, launch.block.count(), resources.registers, subject.shared_bytes);
  profile.occupancy_bound = residence.bound;
  if (residence.blocks == 0) {
    profile.failure = fmt::format(
        "this GPU can't run the launch: a block needs more {} than a multiprocessor has",
        residence.bound);
    return result;
  }
  const double on_each = static_cast<double>(launch.grid.count()) / gpu.multiprocessors;
  const double held = std::min<double>(residence.blocks, on_each);
  profile.occupancy = held *
                      std::ceil(static_cast<double>(launch.block.count()) / model::warp_size) *
                      model::warp_size / gpu.threads;
  if (on_each < 0.9 * residence.blocks) profile.occupancy_bound = "grid";

  try {
    Sampled sampled =
        sample_launch(subject.image, subject.saved,
                      {*subject.image, gpu, l1_share(gpu, std::ceil(held), subject.shared_bytes),
                       profile.registers, subject.read, subject.names},
                      residence.blocks, subject.deadline, subject.is_rough);
    add_spills(resources, sampled.work.runs_of_an_instruction, sampled.work);
    Estimate times = estimate(sampled.work, gpu);
    profile.blocks_sampled = sampled.blocks;
    profile.traffic = traffic_of(sampled.work);
    profile.parts = std::move(times.parts);
    profile.limit = times.limit;
    profile.estimate_us = times.us;
    profile.reason = reason_for(sampled.work, gpu, profile);
    add_advice(sampled.work, gpu, profile);
    result.ops = sampled.ops;
  } catch (const Error& error) {
    profile.failure = error.what();
  }
  return result;
}

}  // namespace smemlab::profile
