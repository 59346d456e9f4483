#pragma once

#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "trace/activity.h"

namespace smemlab::replay {

/// A block's samples by thread and variable. They must outlive it.
class SampleIndex {
 public:
  explicit SampleIndex(std::span<const trace::Sample> samples);

  /// What a thread held in eight bytes of a variable at the event with this index, or null.
  [[nodiscard]] const trace::Sample* find(std::uint32_t thread, trace::Id variable, unsigned offset,
                                          trace::Position event) const;

  /// The threads that have samples, in order.
  [[nodiscard]] std::span<const std::uint32_t> threads() const { return threads_; }

 private:
  std::span<const trace::Sample> samples_;
  std::unordered_map<std::uint64_t, std::vector<std::uint32_t>> indices_;
  std::vector<std::uint32_t> threads_;
};

}  // namespace smemlab::replay
