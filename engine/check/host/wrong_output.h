#pragma once

#include "check/host/wrong_pattern.h"
#include "model/finding.h"
#include "model/numbers.h"

namespace smemlab::check {

/// What the host has got of one buffer.
struct ReceivedOutput {
  model::Numbers values;
  std::vector<bool> is_fetched;  ///< by element
};

/// Judges an output against a reference with as many numbers (docs/rules.md#wrong-output).
class OutputComparison {
 public:
  /// Both must outlive it.
  OutputComparison(const ReceivedOutput& got, const model::Numbers& expected, double tolerance);

  [[nodiscard]] std::uint64_t wrong_elements() const;
  /// Some element must be wrong. It has no place yet.
  [[nodiscard]] model::Finding finding(const OutputShape& shape,
                                       const std::string& reference) const;

 private:
  [[nodiscard]] bool agrees(std::uint64_t index, long double expected) const;
  template <typename Expected>
  [[nodiscard]] bool all_wrong_are(Expected expected) const;
  [[nodiscard]] std::string common_trait(const OutputShape& shape, std::uint64_t first) const;

  const ReceivedOutput& got_;
  const model::Numbers& expected_;
  double tolerance_;
  long double largest_ = 0;
  std::vector<bool> wrong_;  ///< by element
};

}  // namespace smemlab::check
