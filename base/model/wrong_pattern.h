#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "model/launch.h"

namespace smemlab::model {

/// How a buffer's elements are arranged, and who wrote them.
struct OutputShape {
  std::string name;
  std::uint64_t row_length = 0;  ///< 0 for a flat buffer; else it divides the elements
  Dim3 block;                    ///< of the launch that wrote it last

  std::uint64_t first = 0;  ///< the index of the first element that is compared

  /// "C[9][12]", without backticks.
  [[nodiscard]] std::string element(std::uint64_t index) const;
};

/// Where the wrong elements lie, to follow "is wrong in": "all 1,961 elements", "the last 5 rows of
/// 37". At least one must be wrong.
std::string describe_wrong_elements(const std::vector<bool>& wrong, const OutputShape& shape);

}  // namespace smemlab::model
