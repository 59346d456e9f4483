#include "runtime/core/checking_time.h"

#include <algorithm>
#include <utility>

namespace smemlab::runtime {
namespace {

using device::Seconds;

constexpr Seconds longest_sample{1};
/// Even when the time is used up, no kernel goes unchecked.
constexpr Seconds shortest_sample{0.1};

}  // namespace

CheckingTime::Shape CheckingTime::shape_of(const model::Launch& launch) {
  return {launch.kernel,  launch.grid.x,  launch.grid.y,  launch.grid.z,
          launch.block.x, launch.block.y, launch.block.z, launch.dynamic_bytes};
}

device::Allowance CheckingTime::allowance_for(const model::Launch& launch) const {
  const Seconds left = std::max(limit_ - spent_, Seconds{});
  if (!kernels_.contains(launch.kernel))
    return {left * 0.8, std::clamp(left / 8, shortest_sample, longest_sample)};
  const auto known = shapes_.find(shape_of(launch));
  if (known == shapes_.end())
    return {left / 2, left < shortest_sample
                          ? Seconds{}
                          : std::clamp(left / 100, shortest_sample, longest_sample)};
  if (!known->second.is_whole || known->second.for_whole > spare()) return {};
  return {spare(), longest_sample};
}

void CheckingTime::allow(device::LaunchRequest& request) const {
  request.allowance = allowance_for(request.launch);
  if (!request.is_unchecked())
    request.deadline =
        std::max(request.deadline, Clock::now() + rounded(request.allowance->whole + (limit_ / 2)));
}

void CheckingTime::note(const model::Launch& launch, const device::Checking& checking) {
  unchecked_ += checking.unchecked;
  if (checking.for_whole.count() == 0) return;
  kernels_.insert(launch.kernel);
  shapes_[shape_of(launch)] = checking;
}

void CheckingTime::spend(Seconds call) {
  spent_ += std::max(call - std::exchange(unchecked_, {}), Seconds{});
}

}  // namespace smemlab::runtime
