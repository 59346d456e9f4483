#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "model/program.h"

namespace smemlab::model {

struct Dim3 {
  std::uint32_t x = 1;
  std::uint32_t y = 1;
  std::uint32_t z = 1;

  [[nodiscard]] std::uint64_t count() const { return std::uint64_t{x} * y * z; }

  /// The coordinates of a linear index.
  [[nodiscard]] Dim3 at(std::uint64_t index) const {
    return {static_cast<std::uint32_t>(index % x), static_cast<std::uint32_t>(index / x % y),
            static_cast<std::uint32_t>(index / x / y)};
  }
  bool operator==(const Dim3&) const = default;
};

/// Where an engine put an array. The engines differ: `ptxas` chooses on a GPU.
struct Placement {
  Id array = no_id;
  std::uint32_t offset = 0;
  std::uint32_t size = 0;  ///< the launch's dynamic size for a dynamic array
};

/// Global or constant memory that a launch can name: what a pointer parameter points to, or a
/// variable.
struct Buffer {
  std::string name;
  Id type = no_id;  ///< of the pointer or the variable
  std::uint64_t address = 0;
  std::uint64_t size = 0;  ///< from there to the end of the allocation

  /// In elements, if the kernel indexes a flat buffer by rows; else 0. The last row may not be
  /// full.
  std::uint64_t row_length = 0;
  std::string row_parameter;       ///< the kernel's parameter that is that length, if one is
  std::uint64_t used_columns = 0;  ///< of `cudaMallocPitch`: those before each row's gap
  bool is_constant = false;        ///< so no engine sees what is read of it
};

struct Launch {
  std::uint32_t index = 0;  ///< counts the program's launches from 0
  Id kernel = no_id;
  Dim3 grid;
  Dim3 block;
  std::uint32_t dynamic_bytes = 0;
  std::uint32_t shared_bytes = 0;     ///< static and dynamic: the size of a `Snapshot`
  std::vector<Placement> placements;  ///< one for each of `Kernel::arrays`, in that order
  std::vector<Buffer> buffers;

  /// The placement of `array`, or null.
  [[nodiscard]] const Placement* placement(Id array) const;
};

}  // namespace smemlab::model
