#include "analysis/padding.h"

#include <algorithm>

#include "trace/lanes.h"
#include "trace/values.h"

namespace smemlab::analysis {
namespace {

/// `bytes` of the access's chunk, less those whose offset `is_padding`.
template <typename Test>
std::uint16_t without(const Part& part, std::uint16_t bytes, Test&& is_padding) {
  for_each_lane(bytes, [&](unsigned byte) {
    if (is_padding(chunk_start(part) + byte)) bytes &= ~(1U << byte);
  });
  return bytes;
}

/// Whether the line names a struct, as in a cast, that has all of `bytes` as padding in some place
/// where the access could lie within it.
bool could_be_cast_padding(const LaunchFacts& facts, const Part& part, std::uint16_t bytes) {
  const Catalog& catalog = facts.catalog;
  const trace::Program& program = catalog.program();
  const trace::Id array = part.address.origin();
  return std::ranges::any_of(catalog.padded_structs(), [&](trace::Id type) {
    const std::string& name = program.types[type].name;
    if ((array != trace::no_id &&
         trace::element_type(program, program.arrays[array].type) == type) ||
        !catalog.mentions(catalog.location(part.line), name.substr(0, name.find('<')))) {
      return false;
    }
    for (std::uint32_t place = 0; place < program.types[type].size; place += part.width) {
      const auto is_padding = [&](std::int64_t offset) {
        return trace::is_padding(program, type, place + offset - part.address.offset());
      };
      if (without(part, bytes, is_padding) == 0) return true;
    }
    return false;
  });
}

}  // namespace

std::uint16_t without_declared_padding(const LaunchFacts& facts, const Part& part,
                                       std::uint16_t bytes) {
  const trace::Id array = part.address.origin();
  const trace::Program& program = facts.catalog.program();
  if (array == trace::no_id || !facts.catalog.padded(program.arrays[array].type)) return bytes;
  return without(part, bytes, [&](std::int64_t offset) {
    return trace::is_padding(program, program.arrays[array].type,
                             offset - facts.extent(array).begin);
  });
}

std::uint16_t without_carved_padding(const LaunchFacts& facts, const Part& part,
                                     std::uint16_t bytes) {
  if (could_be_cast_padding(facts, part, bytes)) return 0;
  return without(part, bytes, [&](std::int64_t offset) {
    return facts.pointers.is_padding({part.address.origin(), offset});
  });
}

}  // namespace smemlab::analysis
