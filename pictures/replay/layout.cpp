#include "replay/layout.h"

#include <fmt/format.h>

#include <algorithm>

namespace smemlab::replay {
namespace {

using model::Id;
using model::no_id;
using Kind = model::Type::Kind;

/// How far outside its array a stray access may fall and still be given a cell. Any further,
/// and the array itself would be squeezed out of the picture.
constexpr std::int64_t most_stray_elements = 256;

std::int64_t floor_divide(std::int64_t value, std::int64_t by) {
  return (value / by) - (value % by < 0 ? 1 : 0);
}

/// A lone struct of arrays reads better as one region for each member.
bool is_bundle(const model::Program& program, Id id) {
  if (id == no_id || program.types[id].kind != Kind::structure) return false;
  return std::ranges::any_of(program.types[id].members, [&](const model::Member& member) {
    return member.type != no_id && program.types[member.type].kind == Kind::array &&
           program.types[member.type].count > 8;
  });
}

Id pointee(const model::Program& program, const Pointer& pointer) {
  return model::element_type(program, program.types[pointer.type].element);
}

/// The pointers that divide an array into regions, by offset. A static array has its own shape,
/// and is carved only where it is used as other types.
std::vector<const Pointer*> carvers(const model::Program& program,
                                    const model::Placement& placement,
                                    std::span<const Pointer> pointers) {
  const model::SharedArray& array = program.arrays[placement.array];
  const Id own = model::element_type(program, array.type);
  const bool of_bytes = own != no_id && program.types[own].size == 1;
  std::vector<const Pointer*> found;
  bool retypes = false;
  for (const Pointer& pointer : pointers) {
    const Id element = pointee(program, pointer);
    if (pointer.array != placement.array || element == no_id) continue;
    const bool repeats = std::ranges::any_of(found, [&](const Pointer* other) {
      return other->offset == pointer.offset &&
             (other->type == pointer.type || pointer.reach == pointer.offset);
    });
    if (repeats) continue;
    // Where two pointers start at the same byte, one that no access uses is not shown.
    if (!found.empty() && found.back()->offset == pointer.offset &&
        found.back()->reach == pointer.offset) {
      found.pop_back();
    }
    found.push_back(&pointer);
    retypes = retypes || (element != own && (of_bytes || pointer.offset != placement.offset));
  }
  // One pointer to the start only renames the array, or copies it in wider pieces.
  const bool divides = array.dynamic && !found.empty() && found.back()->offset != placement.offset;
  const bool reshapes = array.dynamic && found.size() == 1 &&
                        program.types[found[0]->type].element != own && !is_bundle(program, own);
  return retypes || divides || reshapes ? found : std::vector<const Pointer*>{};
}

}  // namespace

Layout::Layout(const model::Trace& trace, const model::Block& block, std::span<const Stray> strays)
    : program_(trace.program), pointers_(find_pointers(trace, block)) {
  const model::Launch& launch = *trace.launch(block.launch);
  for (const model::Placement& placement : launch.placements) add_array(placement);
  for (Region& region : regions_) {
    if (!program_.arrays[region.array].dynamic || region.offset != region.bounds.offset) continue;
    for (const model::Placement& other : launch.placements) {
      const model::SharedArray& array = program_.arrays[other.array];
      if (array.dynamic && other.array != region.array) region.aliases.push_back(array.name);
    }
  }
  if (regions_.empty() && launch.shared_bytes > 0) {
    regions_.push_back(make_region(program_, {no_id, 0, launch.shared_bytes}, "shared", no_id, 0,
                                   launch.shared_bytes));
  }
  show_strays(strays);
}

void Layout::add_array(const model::Placement& placement) {
  const model::SharedArray& array = program_.arrays[placement.array];
  const std::int64_t end = std::int64_t{placement.offset} + placement.size;
  const std::vector<const Pointer*> parts = carvers(program_, placement, pointers_);
  if (parts.empty() && !array.dynamic && is_bundle(program_, array.type)) {
    for (const model::Member& member : program_.types[array.type].members) {
      if (member.type == no_id || member.offset >= placement.size) continue;
      regions_.push_back(
          make_region(program_, placement, array.name + "." + member.name, member.type,
                      placement.offset + member.offset,
                      std::min(program_.types[member.type].size, placement.size - member.offset)));
    }
    return;
  }
  const std::int64_t uncarved = parts.empty() ? end : std::min(end, parts.front()->offset);
  if (parts.empty() || uncarved > placement.offset) {
    regions_.push_back(make_region(program_, placement, array.name, array.type, placement.offset,
                                   uncarved - placement.offset));
  }
  for (const Pointer* part : parts) {
    const auto next = std::ranges::upper_bound(parts, part->offset, {}, &Pointer::offset);
    const std::int64_t limit = next == parts.end() ? end : (*next)->offset;
    const std::int64_t size = std::min(end, std::max(limit, part->reach)) - part->offset;
    regions_.push_back(make_region(program_, placement, part->name, part->type, part->offset,
                                   part->offset < placement.offset ? 0 : size, true));
  }
}

void Layout::show_strays(std::span<const Stray> strays) {
  std::vector<std::int64_t> counts(regions_.size());
  std::ranges::transform(regions_, counts.begin(), &Region::count);
  for (const Stray& stray : strays) {
    const Region* near = region_near(stray.address);
    if (stray.misaligned || near == nullptr || near->scalar) continue;
    const auto number = static_cast<std::size_t>(near - regions_.data());
    Region& region = regions_[number];
    const std::int64_t low = floor_divide(stray.range().offset - region.offset, region.stride());
    const std::int64_t high =
        floor_divide(stray.range().end() - 1 - region.offset, region.stride());
    const std::int64_t count = counts[number];
    const std::int64_t slack =
        std::max<std::int64_t>(1, most_stray_elements / region.row_elements());
    if (low < -slack || high >= count + slack) continue;
    const std::int64_t last = std::max(region.first + region.count, high + 1);
    region.first = std::min(region.first, low);
    region.count = last - region.first;
  }
}

const Region* Layout::region_near(model::MemoryAddress address) const {
  const Region* best = nullptr;
  for (const Region& region : regions_) {
    if (address.origin() != no_id && region.array != address.origin()) continue;
    const bool nearer =
        best == nullptr || (region.offset <= address.offset()
                                ? best->offset > address.offset() || region.offset > best->offset
                                : region.offset < best->offset);
    if (nearer) best = &region;
  }
  return best;
}

std::string Layout::name_of(ByteRange bytes, Id origin) const {
  const Region* region = region_at(bytes.offset, origin);
  if (origin != no_id && (region == nullptr || region->array != origin)) {
    region = region_near({origin, bytes.offset});
  }
  return region != nullptr ? region->name_of(program_, bytes)
                           : fmt::format("byte {}", bytes.offset);
}

Cell Layout::cell_at(std::int64_t byte, Id origin) const {
  const Region* region = region_at(byte, origin);
  return region != nullptr ? region->cell(*region->cell_at(byte)) : Cell{{byte, 1}};
}

}  // namespace smemlab::replay
