#include "replay/sample_index.h"

#include <algorithm>
#include <set>

namespace smemlab::replay {
namespace {

std::uint64_t sample_key(std::uint64_t thread, std::uint64_t variable, unsigned offset) {
  return (thread << 40) | (variable << 8) | offset;
}

}  // namespace

SampleIndex::SampleIndex(std::span<const model::Sample> samples) : samples_(samples) {
  std::set<std::uint32_t> threads;
  for (std::uint32_t index = 0; index < samples.size(); ++index) {
    const model::Sample& sample = samples[index];
    auto& indices = indices_[sample_key(sample.thread, sample.variable, sample.offset)];
    if (indices.empty()) threads.insert(sample.thread);
    indices.push_back(index);
  }
  threads_.assign(threads.begin(), threads.end());
}

const model::Sample* SampleIndex::find_before_line(std::uint32_t thread, model::Id variable,
                                                   unsigned offset,
                                                   std::span<const std::uint32_t> steps,
                                                   std::uint32_t line_step) const {
  const auto found = indices_.find(sample_key(thread, variable, offset));
  if (found == indices_.end()) return nullptr;
  const auto after = std::ranges::upper_bound(found->second, line_step, {},
                                              [&](std::uint32_t index) { return steps[index]; });
  return after == found->second.begin() ? nullptr : &samples_[after[-1]];
}

const model::Sample* SampleIndex::find(std::uint32_t thread, model::Id variable, unsigned offset,
                                       model::Position event) const {
  const auto found = indices_.find(sample_key(thread, variable, offset));
  if (found == indices_.end()) return nullptr;
  const std::vector<std::uint32_t>& indices = found->second;
  const auto after = std::ranges::upper_bound(
      indices, event, {}, [&](std::uint32_t index) { return samples_[index].position; });
  return after == indices.begin() ? nullptr : &samples_[after[-1]];
}

}  // namespace smemlab::replay
