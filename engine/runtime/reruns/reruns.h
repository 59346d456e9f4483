#pragma once

#include <functional>

#include "runtime/protocol.h"

namespace smemlab::runtime {

/// Runs saved launches again on the simulator, within the checked program. Work is bounded in the
/// simulator's ops, so that a verdict doesn't depend on the clock.
class Reruns {
 public:
  /// Is told of each value that reaches a use, with its block. Returns whether that is enough.
  using Listener = std::function<bool(std::uint64_t block, const model::BadValue& value)>;

  struct Outcome {
    bool is_whole = false;  ///< every block ran to its end, or the listener had enough
    std::uint64_t ended_blocks = 0;
    std::uint64_t ops = 0;
  };

  Reruns(const Setup& setup, std::shared_ptr<const ptx::Image> image)
      : setup_(setup), image_(std::move(image)) {}

  [[nodiscard]] const ptx::Image& image() const { return *image_; }

  [[nodiscard]] Outcome follow(const device::SavedLaunch& saved, sim::Rerun how,
                               const Listener& listener) const;
  /// Returns whether the launch ended within `most_ops`.
  bool observe(const device::SavedLaunch& saved, model::Schedule schedule, std::uint64_t seed,
               std::uint64_t most_ops, model::Observer& observer) const;

  /// `first`, then the grid's telling blocks and the others. Empty, which means all in their turn,
  /// if blocks may wait for each other.
  [[nodiscard]] std::vector<std::uint64_t> blocks_by_interest(
      const model::Launch& launch, std::vector<std::uint64_t> first) const;

 private:
  const Setup& setup_;
  std::shared_ptr<const ptx::Image> image_;
};

}  // namespace smemlab::runtime
