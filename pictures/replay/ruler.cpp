#include "replay/ruler.h"

#include <algorithm>
#include <limits>

#include "replay/layout.h"

namespace smemlab::replay {
namespace {

using Kind = model::Type::Kind;

/// The alignment that CUDA gives a type, short of an `alignas` of the user's.
unsigned alignment_of(const model::Program& program, model::Id type) {
  constexpr std::uint32_t widest = 16;
  type = model::element_type(program, type);
  if (type == model::no_id) return 1;
  const model::Type& element = program.types[type];
  const bool vector = (element.members.size() == 2 || element.members.size() == 4) &&
                      element.members[0].name == "x" &&
                      element.name.ends_with(std::to_string(element.members.size()));
  if (element.kind != Kind::structure || vector) return std::clamp(element.size, 1U, widest);
  unsigned alignment = 1;
  for (const model::Member& member : element.members) {
    alignment = std::max(alignment, alignment_of(program, member.type));
  }
  return alignment;
}

RulerRow pointer_row(const Side& side, const Pointer& pointer, const model::Placement& placement) {
  const model::Type& type = side.program().types[pointer.type];
  std::int64_t end = pointer.reach;
  for (const Region& region : side.layout().regions()) {
    if (pointer.swaps && region.name == pointer.name) end = region.range().end();
  }
  const std::int64_t size =
      std::clamp<std::int64_t>(end - pointer.offset, 0, std::numeric_limits<std::uint32_t>::max());
  const unsigned alignment = alignment_of(side.program(), type.element);
  return {.name = pointer.name,
          .type_name = type.name,
          .array = pointer.array,
          .pointer = true,
          .range = {pointer.offset, static_cast<std::uint32_t>(size)},
          .unmet_alignment = pointer.offset % alignment == 0 ? 0 : alignment,
          .past_end =
              std::max<std::int64_t>(0, pointer.offset + size - placement.offset - placement.size)};
}

/// Two pointers to one place are two names for it, not a mistake; two arrays there are.
void relate(RulerRow& row, const std::vector<RulerRow>& rows) {
  std::optional<std::int64_t> next;
  for (const RulerRow& other : rows) {
    if (&other == &row || other.pointer != row.pointer) continue;
    if (row.pointer && (other.array != row.array || other.range.offset == row.range.offset))
      continue;
    if (other.range.offset > row.range.offset) {
      next = std::min(next.value_or(other.range.offset), other.range.offset);
    }
    const std::int64_t first = std::max(row.range.offset, other.range.offset);
    const std::int64_t end = std::min(row.range.end(), other.range.end());
    if (first >= end || row.overlap) continue;
    row.overlap = {first, static_cast<std::uint32_t>(end - first)};
    row.overlapped = other.name;
  }
  if (next && row.range.size > 0) row.gap = std::max<std::int64_t>(0, *next - row.range.end());
}

}  // namespace

std::vector<RulerRow> ruler_rows(const Side& side) {
  const model::Program& program = side.program();
  std::vector<model::Placement> placements = side.launch()->placements;
  std::ranges::stable_sort(placements, {}, &model::Placement::offset);
  std::vector<RulerRow> rows;
  for (const model::Placement& placement : placements) {
    const model::SharedArray& array = program.arrays[placement.array];
    rows.push_back({.name = array.name,
                    .type_name = array.type == model::no_id ? "" : program.types[array.type].name,
                    .array = placement.array,
                    .range = {placement.offset, placement.size}});
    for (const Pointer& pointer : side.layout().pointers()) {
      if (pointer.array == placement.array) rows.push_back(pointer_row(side, pointer, placement));
    }
  }
  for (RulerRow& row : rows) relate(row, rows);
  return rows;
}

}  // namespace smemlab::replay
