#pragma once

#include <span>

#include "model/fetched_output.h"
#include "model/finding.h"

namespace smemlab::model {

/// Judges an output against a reference with as many numbers (docs/rules.md#wrong-output).
class OutputComparison {
 public:
  /// The first two must outlive it. `is_known` says for each element whether the reference has a
  /// value; if it is empty, all have.
  OutputComparison(const FetchedOutput& got, const Numbers& expected, double tolerance,
                   std::span<const std::uint8_t> is_known = {});

  [[nodiscard]] std::uint64_t wrong_elements() const;
  /// Some element must be wrong. It has no place yet.
  [[nodiscard]] Finding finding(const std::string& reference) const;
  /// Gives the output, or a copy of it, the expected values and its marks.
  void note_in(FetchedOutput& output, const std::string& reference) const;

 private:
  [[nodiscard]] bool agrees(std::uint64_t index, long double expected) const;
  template <typename Expected>
  [[nodiscard]] bool all_wrong_are(Expected expected) const;
  [[nodiscard]] std::string common_trait(std::uint64_t first) const;

  const FetchedOutput& got_;
  const Numbers& expected_;
  double tolerance_;
  long double largest_ = 0;
  std::vector<bool> is_known_;  ///< by element
  std::vector<bool> wrong_;     ///< the same
};

/// Has a `wrong-output` point to the finding that follows it, if that could be its reason.
void lead_to(const Finding& next, Finding& wrong_output);

/// A value and the expected one, with as many figures as tell them apart.
std::pair<std::string, std::string> told_apart(long double got, long double expected,
                                               bool is_float);

}  // namespace smemlab::model
