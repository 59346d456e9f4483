#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "model/trace.h"
#include "replay/byte_range.h"
#include "replay/faults.h"
#include "replay/steps.h"

namespace smemlab::replay {

/// What the block has done to some bytes so far. Counts are of lanes.
struct Usage {
  std::uint32_t writes = 0;
  std::uint32_t reads = 0;
  std::uint32_t written_at = 0;  ///< the position just after the last write
  std::uint16_t writer = 0;
  FaultSet faults = 0;

  bool operator==(const Usage&) const = default;
};

/// A block's shared memory at any point. The block must outlive it.
class BlockState {
 public:
  /// Stands at the block's start.
  BlockState(const model::Block& block, std::uint32_t shared_bytes);

  /// Replays the whole block once. From then on a seek, also by a copy of this state, starts at the
  /// nearest checkpoint instead of the block's start. They take about the block's bytes at most.
  void save_checkpoints();

  /// `to` must lie in the block.
  void seek(Point to);

  [[nodiscard]] std::span<const std::uint8_t> bytes() const { return now_.bytes; }

  /// Empty unless the range lies wholly in the allocation.
  [[nodiscard]] std::span<const std::uint8_t> bytes(ByteRange range) const;

  /// The highest counts, the latest writer and all the faults among the bytes.
  [[nodiscard]] Usage usage(ByteRange range) const;

  /// Whether every byte has been written.
  [[nodiscard]] bool written(ByteRange range) const;

  /// One `Usage` for each `size` bytes of the range, if that is how they are kept; else empty.
  [[nodiscard]] std::span<const Usage> usage_by(std::uint32_t size, ByteRange range) const;

  /// How many events the last seek replayed.
  [[nodiscard]] std::uint64_t replayed() const { return replayed_; }

 private:
  struct Contents {
    std::vector<std::uint8_t> bytes;
    std::vector<Usage> usage;  ///< one for each run of bytes as wide as the narrowest access
  };

  void advance(Point to);
  void apply(model::Position index, model::LaneMask lanes);
  void mark(const model::Fault& fault, model::LaneMask lanes);

  /// The first and the end of the entries of `Contents::usage` that a range overlaps.
  [[nodiscard]] std::pair<std::size_t, std::size_t> granules(ByteRange range) const;

  const model::Block& block_;
  unsigned granule_shift_ = 0;
  Contents now_;
  Point point_;
  model::Position interval_ = 1;
  std::shared_ptr<const std::vector<Contents>> checkpoints_;  ///< at the multiples of `interval_`
  std::uint64_t replayed_ = 0;
};

}  // namespace smemlab::replay
