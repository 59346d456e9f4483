#include "replay/flow/flow.h"

namespace smemlab::replay {

Flow::Flow(const model::Trace& trace, const model::Block& block, const Layout& layout)
    : trace_(trace), block_(block) {
  if (block.activity.addresses.size() <= model::Replay::most_accesses) add_accesses();
  add_areas(layout);
  divide_into_cells();
  add_omissions();
  value_from_.resize(accesses_.size());
  address_from_.resize(accesses_.size());
  find_writers();
  if (has_sources()) add_sources();
  find_harms();
  find_causes();
}

std::span<const std::uint8_t> Flow::constant_at(const Place& place) const {
  for (std::uint32_t index = 0; index < block_.replay.constants.size(); ++index) {
    const std::span bytes(block_.replay.constants[index].bytes);
    const std::int64_t within = place.offset - constant_base(index);
    if (within >= 0 && within + place.size <= std::ssize(bytes))
      return bytes.subspan(within, place.size);
  }
  return {};
}

std::span<const std::uint8_t> Flow::found(AccessId id, const Place& part) const {
  const std::span left = value(id, part);
  if (accesses_[id].kind != model::EventKind::atomic || left.empty()) return left;
  // An atomic's record has what it found, and then what it left.
  return {left.data() - block_.activity.events[accesses_[id].event].width, left.size()};
}

std::span<const std::uint8_t> Flow::value(AccessId id, const Place& part) const {
  const Access& access = accesses_[id];
  if (access.is_omission()) return {};
  if (access.place.space == model::Space::constant) return constant_at(part);
  const model::Event& event = block_.activity.events[access.event];
  const std::int64_t within = part.offset - access.place.offset + access.within;
  if (!event.has_values || within < 0 || within + part.size > event.width) return {};
  const std::size_t lane_end =
      event.first_value + ((access.lane - event.first_address + 1) * event.value_size());
  return std::span(block_.activity.values).subspan(lane_end - event.width + within, part.size);
}

std::string Flow::name_of(AccessId id) const {
  const Access& access = accesses_[id];
  if (access.area != model::no_id) return areas_[access.area].name_of(trace_.program, access.place);
  return access.place.space == model::Space::global
             ? "global memory"
             : fmt::format("shared byte {}", access.place.offset);
}

model::Id Flow::type_of(AccessId id) const {
  const Access& access = accesses_[id];
  if (access.area == model::no_id) return model::no_id;
  const Region& region = areas_[access.area].region;
  const auto cell = areas_[access.area].cell_at(access.place);
  return cell ? region.cell(*cell).type : region.fields.front().type;
}

model::Location Flow::location_of(AccessId id) const {
  const Access& access = accesses_[id];
  if (access.is_omission()) return {};
  if (access.place.space == model::Space::constant) {
    const model::ConstantLoad& load =
        block_.replay.constant_loads[access.lane - block_.activity.addresses.size()];
    return trace_.program.locate(load.site, load.path);
  }
  const model::Event& event = block_.activity.events[access.event];
  return trace_.program.locate(event.site, event.path);
}

AccessId Flow::last_store(const Place& place, model::Position position) const {
  const std::vector<AccessId> all = touching(place);
  const auto found = std::find_if(all.rbegin(), all.rend(), [&](AccessId id) {
    return accesses_[id].writes() && accesses_[id].event < position;
  });
  return found == all.rend() ? no_access : *found;
}

std::vector<std::uint8_t> Flow::contents(const Place& place, model::Position position) const {
  std::vector<std::uint8_t> bytes;
  while (bytes.size() < place.size) {
    Place rest{place.space, place.offset + std::ssize(bytes), 1};
    const AccessId store = last_store(rest, position);
    const auto byte = store == no_access ? std::span<const std::uint8_t>() : value(store, rest);
    if (byte.empty()) return {};
    bytes.push_back(byte[0]);
  }
  return bytes;
}

std::vector<std::uint8_t> Flow::cell_value(AccessId id) const {
  const Access& access = accesses_[id];
  const auto cell =
      access.area == model::no_id ? std::nullopt : areas_[access.area].cell_at(access.place);
  if (cell && access.writes()) {
    const Place whole = areas_[access.area].place_of(areas_[access.area].region.cell(*cell));
    if (whole.size > access.place.size) {
      const std::vector<AccessId> all = touching(access.place);
      const auto next = std::ranges::find_if(
          all, [&](AccessId other) { return other > id && accesses_[other].writes(); });
      std::vector<std::uint8_t> bytes =
          contents(whole, next == all.end() ? block_.activity.end() : accesses_[*next].event);
      if (!bytes.empty()) return bytes;
    }
  }
  return {value(id).begin(), value(id).end()};
}

}  // namespace smemlab::replay
