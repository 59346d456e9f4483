#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "model/launch.h"
#include "model/program.h"

/// Bytes and addresses in the user's own types and names.
namespace smemlab::model {

/// A number, character or pointer inside a value.
struct Field {
  std::string path;  ///< "", ".weight[2]", "[3][1].x"
  Id type = no_id;
  std::uint32_t offset = 0;
  std::uint32_t size = 0;
};

/// The first `limit` fields of a type, by offset. Bytes that belong to no field are padding.
std::vector<Field> fields(const Program& program, Id type, std::size_t limit = 256);

/// The type below all array dimensions: `float` for `float[20][20]`.
Id element_type(const Program& program, Id type);

/// Whether no member covers byte `offset` of a value of `type`, or of a row of such values.
bool is_padding(const Program& program, Id type, std::uint64_t offset);

/// The element that an access of `width` bytes touches, `offset` bytes into a variable:
/// "tile[3][17]", "chunk[2].tag[0]", "tile[-1]". For a pointer `p`, pass its own type: "p[4]".
std::string element_name(const Program& program, const std::string& name, Id type,
                         std::int64_t offset, unsigned width);

/// A field's value as a number, for colour scales and plots.
double to_number(const Type& type, std::span<const std::uint8_t> bytes);

/// As `digits`, as many figures as tell a float from its neighbours.
constexpr int every_digit = 0;

/// "42", "0.25", "'a'", "0x7f00c0", "{1, 2, 3}", with floats rounded to `digits` figures.
std::string format_value(const Program& program, Id type, std::span<const std::uint8_t> bytes,
                         int digits = 6);

/// "32" in a one-dimensional block or grid, else "(0, 2)" or "(0, 2, 1)".
std::string index_name(Dim3 shape, std::uint64_t index);

/// "scan<<<1, 256, 2048>>>"
std::string launch_line(const Program& program, const Launch& launch);

}  // namespace smemlab::model
