#pragma once

#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "model/activity.h"

namespace smemlab::replay {

/// A block's samples by thread and variable. They must outlive it.
class SampleIndex {
 public:
  explicit SampleIndex(std::span<const model::Sample> samples);

  /// What a thread held in eight bytes of a variable at the event with this index, or null.
  [[nodiscard]] const model::Sample* find(std::uint32_t thread, model::Id variable, unsigned offset,
                                          model::Position event) const;

  /// The same just before one of `Replay::lines` starts. `steps` is `Replay::sample_steps`.
  [[nodiscard]] const model::Sample* find_before_line(std::uint32_t thread, model::Id variable,
                                                      unsigned offset,
                                                      std::span<const std::uint32_t> steps,
                                                      std::uint32_t line_step) const;

  /// The threads that have samples, in order.
  [[nodiscard]] std::span<const std::uint32_t> threads() const { return threads_; }

 private:
  std::span<const model::Sample> samples_;
  std::unordered_map<std::uint64_t, std::vector<std::uint32_t>> indices_;
  std::vector<std::uint32_t> threads_;
};

}  // namespace smemlab::replay
