#include "replay/counterpart.h"

#include <algorithm>

namespace smemlab::replay {

const Region* counterpart(const Layout& ours, const Layout& theirs, const Region& region) {
  const auto others = theirs.regions();
  const auto named = std::ranges::find(others, region.name, &Region::name);
  if (named != others.end()) return &*named;
  const auto own = ours.regions();
  if (own.size() != others.size()) return nullptr;
  const auto place = std::ranges::find(own, region.name, &Region::name) - own.begin();
  return place < std::ssize(others) ? &others[place] : nullptr;
}

std::optional<Cell> counterpart(const Region& ours, const Region& theirs, std::int64_t cell) {
  std::int64_t byte = theirs.offset + (ours.cell(cell).range.offset - ours.offset);
  const std::int64_t fields = std::ssize(ours.fields);
  if (ours.inner_shape.size() == theirs.inner_shape.size() && fields == std::ssize(theirs.fields)) {
    std::int64_t element = cell / fields;
    std::int64_t stride = theirs.element_size;
    byte = theirs.offset + theirs.fields[cell % fields].offset;
    for (std::size_t axis = ours.inner_shape.size(); axis-- > 0;) {
      const std::int64_t index = element % ours.inner_shape[axis];
      if (index >= theirs.inner_shape[axis]) return std::nullopt;
      byte += index * stride;
      element /= ours.inner_shape[axis];
      stride *= theirs.inner_shape[axis];
    }
    byte += (ours.first + element) * stride;
  }
  const auto found = theirs.cell_at(byte);
  return found ? std::optional(theirs.cell(*found)) : std::nullopt;
}

std::optional<ByteRange> counterpart(const Side& ours, const Side& theirs, ByteRange cell) {
  if (ours.block() == nullptr || theirs.block() == nullptr) return std::nullopt;
  const Region* region = ours.layout().region_at(cell.offset);
  if (region == nullptr) return std::nullopt;
  const Region* other = counterpart(ours.layout(), theirs.layout(), *region);
  if (other == nullptr) return std::nullopt;
  const auto found = counterpart(*region, *other, *region->cell_at(cell.offset));
  return found ? std::optional(found->range) : std::nullopt;
}

std::optional<model::NumberPlace> counterpart(const model::Inspection& ours,
                                              std::optional<model::NumberPlace> number,
                                              const model::Inspection& theirs) {
  if (!number) return std::nullopt;
  const model::BufferState& own = (*ours.buffers)[number->buffer];
  const std::vector<model::BufferState>& others = *theirs.buffers;
  const auto named =
      std::ranges::find(others, own.buffer.name, [](const auto& each) { return each.buffer.name; });
  if (named != others.end()) number->buffer = named - others.begin();
  return number->buffer < others.size() && others[number->buffer].size() == own.size()
             ? number
             : std::nullopt;
}

}  // namespace smemlab::replay
