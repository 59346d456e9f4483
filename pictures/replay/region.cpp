#include "replay/region.h"

#include <fmt/format.h>

#include <algorithm>

namespace smemlab::replay {
namespace {

using model::Id;
using model::no_id;
using Kind = model::Type::Kind;

/// No shared memory holds a larger element, so a type that claims one is shown as bytes.
constexpr std::int64_t largest_element = 1 << 20;

/// Where a union's members overlap, only the first of them is kept.
std::vector<model::Field> covering_fields(const model::Program& program, Id type) {
  const std::uint32_t size = program.types[type].size;
  std::vector<model::Field> all;
  std::uint32_t covered = 0;
  for (model::Field& field : model::fields(program, type, size)) {
    if (field.offset < covered || std::uint64_t{field.offset} + field.size > size) continue;
    if (field.offset > covered) all.push_back({"", no_id, covered, field.offset - covered});
    covered = field.offset + field.size;
    all.push_back(std::move(field));
  }
  if (covered < size) all.push_back({"", no_id, covered, size - covered});
  return all;
}

/// Gives a region the shape and fields of the type under its outermost index.
void set_row_type(const model::Program& program, Region& region, Id type) {
  std::int64_t elements = 1;
  for (; type != no_id && program.types[type].kind == Kind::array;
       type = program.types[type].element) {
    region.inner_shape.push_back(program.types[type].count);
    elements = std::min(elements * program.types[type].count, largest_element + 1);
  }
  const std::int64_t stride = type == no_id ? 0 : elements * program.types[type].size;
  if (stride == 0 || stride > largest_element) {
    region = region.as_bytes();
    region.type = no_id;
    region.type_name = "bytes";
    return;
  }
  region.element_size = program.types[type].size;
  region.fields = covering_fields(program, type);
  region.type_name = program.types[type].name;
}

}  // namespace

Region make_region(const model::Program& program, const model::Placement& placement,
                   std::string name, Id type, std::int64_t offset, std::int64_t size, bool carved) {
  Region region{.name = std::move(name),
                .type = type,
                .array = placement.array,
                .carved = carved,
                .offset = offset,
                .bounds = {placement.offset, placement.size}};
  region.scalar = !carved && type != no_id && program.types[type].kind != Kind::array;
  set_row_type(program, region,
               region.scalar || type == no_id ? type : program.types[type].element);
  region.count =
      region.scalar || size < region.stride() ? (size > 0 ? 1 : 0) : size / region.stride();
  if (carved) {
    region.type_name = program.types[type].name;
  } else if (!region.scalar) {
    region.type_name += fmt::format("[{}]", region.count);
    for (const std::uint32_t extent : region.inner_shape) {
      region.type_name += fmt::format("[{}]", extent);
    }
  }
  return region;
}

const Region* region_at(std::span<const Region> regions, std::int64_t byte, Id origin) {
  const Region* best = nullptr;
  int best_score = -1;
  for (const Region& region : regions) {
    if (!region.range().contains(byte)) continue;
    const int score = (region.array == origin ? 2 : 0) + (region.bounds.contains(byte) ? 1 : 0);
    if (score > best_score || (score == best_score && region.offset > best->offset)) {
      best = &region;
      best_score = score;
    }
  }
  return best;
}

std::int64_t Region::row_elements() const {
  std::int64_t elements = 1;
  for (const std::uint32_t extent : inner_shape) elements *= extent;
  return elements;
}

ByteRange Region::range() const {
  return {offset + (first * stride()), static_cast<std::uint32_t>(count * stride())};
}

std::int64_t Region::cell_count() const { return count * row_elements() * std::ssize(fields); }

Cell Region::cell(std::int64_t index) const {
  return cell_of(range().offset + (index / std::ssize(fields) * element_size),
                 fields[index % std::ssize(fields)]);
}

Cell Region::cell_of(std::int64_t element, const model::Field& field) const {
  const ByteRange bytes{element + field.offset, field.size};
  return {.range = bytes,
          .type = field.type,
          .padding = field.type == no_id && fields.size() > 1,
          .outside = bytes.offset < bounds.offset || bytes.end() > bounds.end()};
}

std::optional<std::int64_t> Region::cell_at(std::int64_t byte) const {
  const ByteRange all = range();
  if (!all.contains(byte)) return std::nullopt;
  const std::int64_t within = byte - all.offset;
  const auto after =
      std::ranges::upper_bound(fields, within % element_size, {},
                               [](const auto& field) { return std::int64_t{field.offset}; });
  return (within / element_size * std::ssize(fields)) + (after - fields.begin()) - 1;
}

std::string Region::name_of(const model::Program& program, ByteRange bytes) const {
  const std::int64_t distance = bytes.offset - offset;
  if (scalar && (distance < 0 || distance >= element_size)) {
    return fmt::format("{} {:+} bytes", name, distance);
  }
  const bool holds_pointer = scalar && type != no_id && program.types[type].kind == Kind::pointer;
  if (holds_pointer) return name;
  if (type == no_id) return fmt::format("{}[{}]", name, distance);
  return model::element_name(program, name, type, distance, bytes.size);
}

Region Region::as_bytes() const {
  Region raw = *this;
  raw.first = first * stride();
  raw.count = count * stride();
  raw.inner_shape.clear();
  raw.scalar = false;
  raw.element_size = 1;
  raw.fields = {{"", no_id, 0, 1}};
  return raw;
}

}  // namespace smemlab::replay
