#include "replay/survey.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <utility>

#include "model/banks.h"

namespace smemlab::replay {
namespace {

void widen(Survey& survey, double number) {
  if (!std::isfinite(number)) return;
  survey.low = std::min(survey.low, number);
  survey.high = std::max(survey.high, number);
}

Survey survey_any(const model::Program& program, const Region& region, const BlockState& state) {
  Survey result;
  result.cells.reserve(region.cell_count());
  const ByteRange all = region.range();
  for (std::int64_t element = all.offset; element < all.end(); element += region.element_size) {
    for (const model::Field& field : region.fields) {
      const Cell cell = region.cell_of(element, field);
      const auto bytes = state.bytes(cell.range);
      CellState& now = result.cells.emplace_back();
      if (bytes.empty()) {
        now.number = std::numeric_limits<double>::quiet_NaN();
      } else {
        now.number =
            cell.type == model::no_id ? bytes[0] : to_number(program.types[cell.type], bytes);
      }
      now.usage = state.usage(cell.range);
      now.bank = model::bank_of(cell.range.offset);
      now.written = state.written(cell.range);
      now.padding = cell.padding;
      now.outside = cell.outside;
      if (now.written && !now.padding && !now.outside) widen(result, now.number);
    }
  }
  return result;
}

/// The usual large region: plain numbers within their array, with one `Usage` each.
template <typename Number>
Survey survey_numbers(ByteRange all, std::span<const std::uint8_t> bytes,
                      std::span<const Usage> usage) {
  Survey range;
  std::vector<CellState> cells;
  cells.reserve(usage.size());
  for (std::size_t index = 0; index < usage.size(); ++index) {
    Number number;
    std::memcpy(&number, &bytes[index * sizeof number], sizeof number);
    CellState& now = cells.emplace_back();
    now.number = number;
    now.usage = usage[index];
    now.bank = model::bank_of(all.offset + static_cast<std::int64_t>(index * sizeof number));
    now.written = now.usage.writes != 0;
    if (now.written) widen(range, number);
  }
  return {std::move(cells), range.low, range.high};
}

}  // namespace

Survey survey(const model::Program& program, const Region& region, const BlockState& state) {
  using enum model::Type::Kind;
  const ByteRange all = region.range();
  const auto usage = state.usage_by(region.element_size, all);
  const bool inside = all.offset >= region.bounds.offset && all.end() <= region.bounds.end();
  if (inside && !usage.empty() && region.element_size == 4 && region.fields.size() == 1 &&
      region.fields[0].type != model::no_id) {
    const model::Type::Kind kind = program.types[region.fields[0].type].kind;
    if (kind == floating) return survey_numbers<float>(all, state.bytes(all), usage);
    if (kind == signed_integer) return survey_numbers<std::int32_t>(all, state.bytes(all), usage);
    if (kind == unsigned_integer)
      return survey_numbers<std::uint32_t>(all, state.bytes(all), usage);
  }
  return survey_any(program, region, state);
}

}  // namespace smemlab::replay
