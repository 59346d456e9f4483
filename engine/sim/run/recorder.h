#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "device/device.h"
#include "sim/run/warp.h"
#include "trace/observer.h"

namespace smemlab::sim {

/// Collects a block's activity and hands it to the block's observer in batches.
class Recorder {
 public:
  Recorder(const device::Recording& recording, std::span<const std::uint8_t> shared)
      : recording_(recording), shared_(shared) {}

  void begin(std::uint64_t block, trace::BlockObserver& observer);
  void finish(trace::BlockEnd end);

  [[nodiscard]] bool detailed() const { return recording_.detailed; }

  /// Whether the block's variables are sampled.
  [[nodiscard]] bool watches(std::uint64_t block) const {
    return block < (detailed() ? recording_.watched_blocks : 1);
  }

  /// Adds an event that is no access.
  void event(trace::EventKind kind, const Warp& warp, const Strand& strand);

  /// Adds an access. Returns where its values go, which is null if they are not recorded.
  std::uint8_t* access(trace::EventKind kind, const Warp& warp, const Strand& strand,
                       unsigned width, const trace::SharedAddress* addresses);

  void stray(trace::StrayAccess access);
  void snapshot();

  /// Records the variables that the strand's op can see, where they have changed.
  void sample(Machine& machine, const Strand& strand) {
    if (strand.op->watch_count != 0 && watched_warps_ != 0) sample_watches(machine, strand);
  }

 private:
  /// What was last recorded of one piece of a variable, in one warp.
  struct Known {
    Row<std::uint64_t> bits{};
    LaneMask lanes = 0;
  };

  trace::Event& add(trace::EventKind kind, const Warp& warp, const Strand& strand);
  void sample_watches(Machine& machine, const Strand& strand);
  void flush();

  device::Recording recording_;
  std::span<const std::uint8_t> shared_;
  trace::BlockObserver* observer_ = nullptr;
  trace::Activity activity_;
  unsigned watched_warps_ = 0;
  std::array<std::vector<Known>, warp_size> known_;  ///< by warp and `Watch::key`
};

}  // namespace smemlab::sim
