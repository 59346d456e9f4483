#pragma once

#include <vector>

#include "model/numbers.h"
#include "model/wrong_pattern.h"

namespace smemlab::model {

/// What the host has got of a buffer that kernels write, and how that compares.
struct FetchedOutput {
  OutputShape shape;
  Id element_type = no_id;
  std::uint64_t address = 0;  ///< of the allocation
  std::uint64_t pitch = 0;    ///< in bytes, if its rows have gaps; `values` has none
  std::uint32_t launch = 0;   ///< that wrote to it last
  Location written_at;
  Numbers values;
  std::vector<std::uint8_t> is_fetched;  ///< by element

  // Empty unless it was compared. One for each number.
  std::string reference;
  std::vector<double> expected;
  std::vector<std::uint8_t> is_wrong;

  /// On the device.
  [[nodiscard]] std::uint64_t address_of_element(std::uint64_t index) const {
    const std::uint64_t stride = values.layout.stride;
    if (pitch == 0 || shape.row_length == 0) return address + ((shape.first + index) * stride);
    return address + (index / shape.row_length * pitch) + (index % shape.row_length * stride);
  }
};

}  // namespace smemlab::model
