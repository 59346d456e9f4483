#include "replay/survey.h"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace smemlab::replay {
namespace {

template <typename Number>
double read_as(std::span<const std::uint8_t> bytes) {
  Number number;
  std::memcpy(&number, bytes.data(), sizeof number);
  return number;
}

/// `trace::to_number`, with the common types in line.
double number_in(const trace::Program& program, trace::Id id, std::span<const std::uint8_t> bytes) {
  using enum trace::Type::Kind;
  if (bytes.empty()) return std::numeric_limits<double>::quiet_NaN();
  if (id == trace::no_id) return bytes[0];
  const trace::Type& type = program.types[id];
  if (bytes.size() == 4 && type.kind == floating) return read_as<float>(bytes);
  if (bytes.size() == 4 && type.kind == signed_integer) return read_as<std::int32_t>(bytes);
  if (bytes.size() == 4 && type.kind == unsigned_integer) return read_as<std::uint32_t>(bytes);
  return trace::to_number(type, bytes);
}

}  // namespace

[[gnu::flatten]] Survey survey(const trace::Program& program, const Region& region,
                               const BlockState& state) {
  Survey result;
  result.cells.reserve(region.cell_count());
  const ByteRange all = region.range();
  for (std::int64_t element = all.offset; element < all.end(); element += region.element_size) {
    for (const trace::Field& field : region.fields) {
      const Cell cell = region.cell_of(element, field);
      CellState& now = result.cells.emplace_back();
      now.number = number_in(program, cell.type, state.bytes(cell.range));
      now.usage = state.usage(cell.range);
      now.written = state.written(cell.range);
      now.padding = cell.padding;
      now.outside = cell.outside;
      if (!now.written || now.padding || now.outside || !std::isfinite(now.number)) continue;
      result.low = std::min(result.low, now.number);
      result.high = std::max(result.high, now.number);
    }
  }
  return result;
}

}  // namespace smemlab::replay
