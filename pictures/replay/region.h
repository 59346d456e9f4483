#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "model/values.h"
#include "replay/byte_range.h"

namespace smemlab::replay {

/// One number, character or pointer in shared memory, or a run of padding.
struct Cell {
  ByteRange range;
  model::Id type = model::no_id;  ///< `no_id` for padding and for a raw byte
  bool padding = false;
  bool outside = false;  ///< of its array: it is there only to show where stray accesses fall
};

/// Elements of one type under one name: an array, or the part of a buffer that a pointer carves.
struct Region {
  std::string name;
  std::string type_name;          ///< "float[20][20]", with the count that a dynamic size gives
  model::Id type = model::no_id;  ///< of the array or the pointer, for `model::element_name`
  model::Id array = model::no_id;
  bool carved = false;
  std::int64_t offset = 0;  ///< of element 0
  ByteRange bounds;         ///< of the array that it is part of

  /// The dimensions below the outermost: {20} for `float[4][20]`.
  std::vector<std::uint32_t> inner_shape;
  bool scalar = false;  ///< it has no index at all

  /// The outermost indices that are shown. They reach outside the array where stray accesses do.
  std::int64_t first = 0;
  std::int64_t count = 0;

  std::uint32_t element_size = 1;
  std::vector<model::Field> fields;  ///< cover an element; padding has no type and no path
  std::vector<std::string> aliases;  ///< other `extern` names of the same address

  /// The elements under one outermost index, and their bytes.
  [[nodiscard]] std::int64_t row_elements() const;
  [[nodiscard]] std::int64_t stride() const { return row_elements() * element_size; }

  /// Of all the cells.
  [[nodiscard]] ByteRange range() const;

  // Cells count from 0 in order of address.
  [[nodiscard]] std::int64_t cell_count() const;
  [[nodiscard]] Cell cell(std::int64_t index) const;
  [[nodiscard]] std::optional<std::int64_t> cell_at(std::int64_t byte) const;

  /// One of `fields`, in the element that starts at a byte.
  [[nodiscard]] Cell cell_of(std::int64_t element, const model::Field& field) const;

  /// "tile[3][17]", "chunk[2].tag[0]". The bytes need not lie in the region.
  [[nodiscard]] std::string name_of(const model::Program& program, ByteRange bytes) const;

  /// The same place as a row of untyped bytes.
  [[nodiscard]] Region as_bytes() const;
};

/// The region of a variable of `type` that lies in an array's `placement`. `size` is rounded down
/// to whole rows, but gives at least one if it is positive. If `carved`, `type` is a pointer's.
Region make_region(const model::Program& program, const model::Placement& placement,
                   std::string name, model::Id type, std::int64_t offset, std::int64_t size,
                   bool carved = false);

/// The region that holds a byte, or null. One of the array `origin` is preferred, then one that
/// holds the byte within its bounds.
const Region* region_at(std::span<const Region> regions, std::int64_t byte, model::Id origin);

}  // namespace smemlab::replay
