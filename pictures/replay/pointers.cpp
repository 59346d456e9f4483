#include "replay/pointers.h"

#include <algorithm>
#include <bit>
#include <cctype>
#include <map>
#include <set>
#include <tuple>

#include "model/values.h"
#include "source/lexer.h"

namespace smemlab::replay {
namespace {

using model::Id;
using model::no_id;

/// Later blocks of a launch have no samples, and borrow those of an earlier one.
const model::Block* sampled_block(const model::Trace& trace, const model::Block& block) {
  if (!block.activity.samples.empty()) return &block;
  const auto found = std::ranges::find_if(trace.blocks, [&](const model::Block& other) {
    return other.launch == block.launch && !other.activity.samples.empty();
  });
  return found == trace.blocks.end() ? &block : &*found;
}

struct Values {
  std::map<std::uint16_t, std::uint64_t> first;  ///< by thread
  std::set<std::uint64_t> all;                   ///< the first three that differ

  [[nodiscard]] bool uniform() const {
    return all.size() <= 2 && std::ranges::all_of(first, [&](const auto& entry) {
             return entry.second == first.begin()->second;
           });
  }
};

std::optional<Pointer> describe(const model::Program& program, Id id, unsigned offset,
                                const Values& values) {
  const model::Variable& variable = program.variables[id];
  const auto address = std::bit_cast<model::MemoryAddress>(values.first.begin()->second);
  for (const model::Field& field : model::fields(program, variable.type)) {
    if (field.offset != offset || program.types[field.type].kind != model::Type::Kind::pointer) {
      continue;
    }
    return Pointer{variable.name + field.path, field.type,       address.origin(),
                   address.offset(),           address.offset(), variable.declared,
                   values.all.size() > 1};
  }
  return std::nullopt;
}

bool in_kernel(const model::Program& program, const model::Launch& launch, Id variable) {
  const Id scope = program.variables[variable].scope;
  if (scope == no_id) return false;
  const auto plain = [](std::string_view name) { return name.substr(0, name.find('<')); };
  return plain(program.kernels[launch.kernel].name)
      .ends_with(plain(program.scopes[scope].function));
}

std::vector<Pointer> uniform_pointers(const model::Program& program, const model::Launch& launch,
                                      const model::Activity& activity) {
  std::map<std::pair<Id, unsigned>, Values> candidates;
  bool many_threads = false;
  for (const model::Sample& sample : activity.samples) {
    many_threads = many_threads || sample.thread != activity.samples.front().thread;
    if (!sample.points_to_shared) continue;
    Values& values = candidates[{sample.variable, sample.offset}];
    if (values.all.size() > 2) continue;
    values.first.try_emplace(sample.thread, sample.bits);
    values.all.insert(sample.bits);
  }
  std::vector<Pointer> own;
  std::vector<Pointer> others;
  for (const auto& [key, values] : candidates) {
    if (!values.uniform() || (many_threads && values.first.size() == 1)) continue;
    if (const auto pointer = describe(program, key.first, key.second, values)) {
      (in_kernel(program, launch, key.first) ? own : others).push_back(*pointer);
    }
  }
  // A kernel's plain copy of the buffer's address doesn't carve it; a callee still may.
  const auto carves = [&](const Pointer& pointer) {
    const model::Placement* placement = launch.placement(pointer.array);
    return placement != nullptr && pointer.offset != placement->offset;
  };
  if (std::ranges::none_of(own, carves)) own.insert(own.end(), others.begin(), others.end());
  return own;
}

/// An access knows its array but not its pointer. An instruction's accesses are credited to the
/// nearest pointer below them that its source line names.
void find_reaches(const model::Program& program, const model::Activity& activity,
                  std::vector<Pointer>& pointers) {
  using Instruction = std::tuple<Id, model::CallPath, Id>;
  std::map<Instruction, std::pair<std::int64_t, std::int64_t>> extents;
  for (const model::Event& event : activity.events) {
    if (!event.is_shared_access()) continue;
    const auto addresses =
        std::span(activity.addresses).subspan(event.first_address, event.lane_count());
    const auto [low, high] = std::ranges::minmax(addresses, {}, &model::MemoryAddress::offset);
    const Instruction instruction{event.site, event.path, low.origin()};
    auto& extent = extents.try_emplace(instruction, low.offset(), low.offset()).first->second;
    extent = {std::min(extent.first, low.offset()),
              std::max(extent.second, high.offset() + event.width)};
  }
  std::map<Id, source::Tokens> files;
  for (const auto& [instruction, extent] : extents) {
    const auto& [site, path, array] = instruction;
    const model::Location place = program.locate(site, path);
    if (!place.known()) continue;
    const source::Tokens& code =
        files.try_emplace(place.file, program.files[place.file].text).first->second;
    Pointer* nearest = nullptr;
    for (Pointer& pointer : pointers) {
      if (pointer.array == array && pointer.offset <= extent.first &&
          code.mentions(place.line, pointer.name)) {
        nearest = &pointer;
      }
    }
    if (nearest != nullptr && !nearest->swaps) {
      nearest->reach = std::max(nearest->reach, extent.second);
    }
  }
}

}  // namespace

std::vector<Pointer> find_pointers(const model::Trace& trace, const model::Block& block) {
  const model::Launch& launch = *trace.launch(block.launch);
  std::vector<Pointer> pointers =
      uniform_pointers(trace.program, launch, sampled_block(trace, block)->activity);
  std::ranges::stable_sort(pointers, {}, &Pointer::offset);
  if (!pointers.empty()) find_reaches(trace.program, block.activity, pointers);
  return pointers;
}

}  // namespace smemlab::replay
