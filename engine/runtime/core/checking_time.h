#pragma once

#include <algorithm>
#include <map>
#include <set>

#include "device/device.h"

namespace smemlab::runtime {

/// Shares out the time for checks among a program's launches, where blocks can also run unchecked.
/// The checks get as much as the time limit, and the program gets that again for itself. A new
/// kernel comes before a new shape, and that before one more launch of a known shape.
class CheckingTime {
 public:
  using Clock = std::chrono::steady_clock;

  explicit CheckingTime(device::Seconds limit) : limit_(limit) {}

  /// Gives the launch its allowance, and a deadline that leaves time for its other blocks.
  void allow(device::LaunchRequest& request) const;
  void note(const model::Launch& launch, const device::Checking& checking);
  /// For a CUDA call that took so long. All of it counts, but for the blocks that ran unchecked.
  void spend(device::Seconds call);

  /// Whether there is time for what the checks have seen before.
  [[nodiscard]] bool has_spare() const { return spare().count() > 0; }
  [[nodiscard]] bool is_used_up() const { return spent_ > limit_; }

  /// By when the program must have ended.
  [[nodiscard]] Clock::time_point deadline() const {
    return started_ + rounded(limit_ + std::min(spent_, 2 * limit_));
  }
  /// For a launch that starts now. Whatever came before it, it has the time to learn that it is too
  /// large, and to have its telling blocks checked.
  [[nodiscard]] Clock::time_point launch_deadline() const {
    return std::max(deadline(), Clock::now() + rounded(std::min(limit_ / 2, device::Seconds{2})));
  }
  /// How far a deadline lies beyond the time limit.
  [[nodiscard]] device::Seconds extension(Clock::time_point deadline) const {
    return deadline - started_ - limit_;
  }

 private:
  using Shape = std::array<std::uint32_t, 8>;

  static Clock::duration rounded(device::Seconds time) {
    return std::chrono::round<Clock::duration>(time);
  }
  static Shape shape_of(const model::Launch& launch);
  /// A third is kept for what is still to come.
  [[nodiscard]] device::Seconds spare() const { return (limit_ * 2 / 3) - spent_; }
  [[nodiscard]] device::Allowance allowance_for(const model::Launch& launch) const;

  const Clock::time_point started_ = Clock::now();
  const device::Seconds limit_;
  device::Seconds spent_{};
  device::Seconds unchecked_{};  ///< in the call under way
  std::set<model::Id> kernels_;
  std::map<Shape, device::Checking> shapes_;  ///< as each was last checked
};

}  // namespace smemlab::runtime
