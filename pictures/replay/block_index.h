#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "model/trace.h"
#include "replay/access_index.h"
#include "replay/faults.h"
#include "replay/sample_index.h"
#include "replay/strays.h"

namespace smemlab::replay {

/// Tables that make questions about one block cheap, however long it is. The block must outlive
/// them.
class BlockIndex {
 public:
  BlockIndex(const model::Block& block, const model::Launch& launch);

  /// The position just after each barrier's release.
  [[nodiscard]] std::span<const model::Position> barriers() const { return barriers_; }

  /// How many barriers the block has passed at a position.
  [[nodiscard]] std::size_t barriers_before(model::Position position) const;

  /// The position just after each event that has a fault of this kind.
  [[nodiscard]] std::span<const model::Position> faults(model::FindingKind kind) const {
    return faults_[static_cast<std::size_t>(kind)];
  }
  [[nodiscard]] FaultSet fault_kinds() const;

  /// The index of the last event of a thread before a position, or else of its first one. An exit
  /// counts only if it has no other.
  [[nodiscard]] std::optional<model::Position> event_of(std::uint32_t thread,
                                                        model::Position position) const;

  [[nodiscard]] std::span<const Stray> strays() const { return strays_; }
  [[nodiscard]] const AccessIndex& accesses() const { return accesses_; }
  [[nodiscard]] const SampleIndex& samples() const { return samples_; }

 private:
  const model::Activity& activity_;
  std::vector<model::Position> barriers_;
  std::array<std::vector<model::Position>, finding_kinds> faults_;
  std::array<std::vector<std::uint32_t>, 32> warps_;  ///< the indices of each one's events
  std::vector<Stray> strays_;
  AccessIndex accesses_;
  SampleIndex samples_;
};

}  // namespace smemlab::replay
