#include "runner/saved/differences.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "model/values.h"

namespace smemlab::runner {
namespace {

using Bytes = std::span<const std::uint8_t>;

/// Atomic additions of floats round differently in each order.
bool nearly_equal(double one, double other) {
  constexpr double tolerance = 1e-4;
  return one == other || (std::isnan(one) && std::isnan(other)) ||
         (std::isfinite(one - other) &&
          std::abs(one - other) <= tolerance * std::max(std::abs(one), std::abs(other)));
}

std::vector<std::uint8_t> bytes_of(const device::SavedRegion& region) {
  std::vector<std::uint8_t> bytes(region.size);
  region.for_each_page([&](auto index, auto first, auto end, auto offset) {
    std::copy_n(&region.pages[index]->bytes[first], end - first, &bytes[offset]);
  });
  return bytes;
}

/// The type of which a buffer is a row, or `no_id`.
model::Id row_type(const model::Program& program, const model::Buffer& buffer, bool is_variable) {
  if (buffer.type == model::no_id) return model::no_id;
  const model::Type& type = program.types.at(buffer.type);
  const bool is_followed = type.kind == model::Type::Kind::pointer && !is_variable;
  return model::element_type(program, is_followed ? type.element : buffer.type);
}

std::uint64_t count_differences(const model::Program& program, model::Id row, Bytes one,
                                Bytes other) {
  constexpr std::size_t most_fields = 1 << 16;
  std::vector<model::Field> fields = model::fields(program, row, most_fields);
  if (fields.size() == most_fields) fields.clear();
  const std::size_t stride = fields.empty() ? 1 : program.types[row].size;
  if (fields.empty()) fields.push_back({.size = 1});

  std::uint64_t count = 0;
  for (std::size_t start = 0; start < one.size(); start += stride) {
    for (const model::Field& field : fields) {
      const std::size_t at = std::min(start + field.offset, one.size());
      const std::size_t size = std::min<std::size_t>(field.size, one.size() - at);
      const Bytes left = one.subspan(at, size);
      const Bytes right = other.subspan(at, size);
      if (std::ranges::equal(left, right)) continue;
      const model::Type* type = field.type == model::no_id ? nullptr : &program.types[field.type];
      const bool is_rounding = type != nullptr && type->kind == model::Type::Kind::floating &&
                               nearly_equal(to_number(*type, left), to_number(*type, right));
      count += is_rounding ? 0 : 1;
    }
  }
  return count;
}

}  // namespace

Differences differences(const model::Program& program, const device::SavedMemory& one,
                        const device::SavedMemory& other) {
  Differences all;
  for (std::size_t index = 0; index < std::min(one.size(), other.size()); ++index) {
    const device::SavedRegion& region = one[index];
    if (region.pages == other[index].pages) continue;
    const std::vector<std::uint8_t> left = bytes_of(region);
    const std::vector<std::uint8_t> right = bytes_of(other[index]);
    // Each name stands for the bytes up to the next. Of those for one address, the first counts.
    std::map<std::uint64_t, const model::Buffer*> names;
    for (const model::Buffer& name : region.names) {
      if (name.address - region.start < region.size)
        names.emplace(name.address - region.start, &name);
    }
    names.emplace(0, nullptr);
    for (auto part = names.begin(); part != names.end(); ++part) {
      const auto [offset, name] = *part;
      const std::uint64_t size =
          (std::next(part) == names.end() ? region.size : std::next(part)->first) - offset;
      const model::Id row =
          name == nullptr
              ? model::no_id
              : row_type(program, *name, region.is_variable && name == region.names.data());
      const std::uint64_t count = count_differences(program, row, Bytes(left).subspan(offset, size),
                                                    Bytes(right).subspan(offset, size));
      if (all.values == 0) all = {0, row == model::no_id ? "" : name->name, count};
      all.values += count;
    }
  }
  return all;
}

}  // namespace smemlab::runner
