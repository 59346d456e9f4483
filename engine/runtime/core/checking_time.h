#pragma once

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
  void spend(const model::Launch& launch, const device::Checking& checking);

  /// By when the program must have ended.
  [[nodiscard]] Clock::time_point deadline() const { return started_ + rounded(limit_ + spent_); }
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
  [[nodiscard]] device::Allowance allowance_for(const model::Launch& launch) const;

  const Clock::time_point started_ = Clock::now();
  const device::Seconds limit_;
  device::Seconds spent_{};
  std::set<model::Id> kernels_;
  std::map<Shape, device::Checking> shapes_;  ///< as each was last checked
};

}  // namespace smemlab::runtime
