#include "replay/flow/explanation.h"

#include <fmt/ranges.h>

#include "replay/history.h"
#include "support/text.h"

namespace smemlab::replay {
namespace {

/// What the host got of a place, in the first copy after a launch that has it; else empty.
std::span<const std::uint8_t> copied_back(const model::Trace& trace, std::uint32_t launch,
                                          const Place& place) {
  for (const model::Readback& copy : trace.readbacks) {
    const std::uint64_t within = place.offset - copy.address;
    if (copy.after_launches > launch && copy.address != 0 && within < copy.bytes.size() &&
        within + place.size <= copy.bytes.size()) {
      return std::span(copy.bytes).subspan(within, place.size);
    }
  }
  return {};
}

std::string thread_of(const Side& side, AccessId id) {
  return "thread " + model::index_name(side.launch()->block, side.flow()[id].thread);
}

std::string format_bytes(const Side& side, AccessId id, std::span<const std::uint8_t> bytes) {
  const model::Id type = side.flow().type_of(id);
  if (bytes.empty()) return "?";
  if (type == model::no_id || side.program().types[type].size > bytes.size())
    return fmt::format("{:02x}", fmt::join(bytes, " "));
  return model::format_value(side.program(), type, bytes.first(side.program().types[type].size));
}

/// "9 cells of tile", "in[3] and in[4]"
std::string sources_text(const Flow& flow, std::span<const AccessId> sources) {
  std::vector<std::string> names;
  std::set<Place> places;
  std::set<std::string> areas;
  for (const AccessId source : sources) {
    if (!places.insert(flow[source].place).second) continue;
    if (names.size() < 2) names.push_back(flow.name_of(source));
    areas.insert(flow[source].area == model::no_id ? "memory"
                                                   : flow.areas()[flow[source].area].region.name);
  }
  if (places.size() <= 2) return fmt::format("{}", fmt::join(names, " and "));
  return fmt::format("{} of {}", counted(places.size(), "cell"), fmt::join(areas, " and "));
}

std::string unwritten_text(const Side& side, AccessId load) {
  const Place& place = side.flow()[load].place;
  if (place.space == model::Space::global) return "nothing had written";
  const auto stale = stale_source(side.trace(), *side.block(), {place.offset, place.size});
  if (!stale) return "this block never wrote";
  return stale->moment.launch == side.block()->launch
             ? "an earlier block left behind"
             : fmt::format("launch {} left behind", stale->moment.launch + 1);
}

std::string origin_text(const Side& side, AccessId store) {
  const Flow& flow = side.flow();
  const std::vector<AccessId> sources = flow.sources(store);
  const AccessId cause = cause_of(flow, store);
  if (cause != no_access && flow[cause].harm.kind == Harm::Kind::unwritten && sources.size() > 1 &&
      std::ranges::count(sources, cause) != 0) {
    const auto unwritten = std::ranges::count(sources, Harm::Kind::unwritten,
                                              [&](AccessId id) { return flow[id].harm.kind; });
    return fmt::format("{} of its {} sources {} that {}", unwritten, sources.size(),
                       unwritten == 1 ? "is a cell" : "are cells", unwritten_text(side, cause));
  }
  if (cause != no_access) return harm_text(side, cause);
  if (!flow.has_sources() || (sources.empty() && !side.block()->replay.whole))
    return thread_of(side, store) + " wrote it";
  if (sources.empty()) return thread_of(side, store) + " wrote it, from nothing in memory";
  return fmt::format("{} made it from {}", thread_of(side, store), sources_text(flow, sources));
}

}  // namespace

std::span<const std::uint8_t> expected_value(const Side& side, AccessId store,
                                             const Side* reference) {
  const Flow::Access& access = side.flow()[store];
  if (reference == nullptr || reference->trace().lesson.empty() ||
      reference->trace().verdict() != "PASS" || access.place.space != model::Space::global ||
      !access.writes() || access.area == model::no_id) {
    return {};
  }
  // Only what reached the host was checked.
  const std::uint32_t launch = side.block()->launch;
  const Area& area = side.flow().areas()[access.area];
  const std::vector<std::uint8_t> left = side.flow().cell_value(store);
  Place there = access.place;
  if (left.size() > there.size)
    there = area.place_of(area.region.cell(area.cell_at(there).value_or(0)));
  if (left.empty() || !std::ranges::equal(left, copied_back(side.trace(), launch, there)))
    return {};
  const model::Launch* other = reference->trace().launch(launch);
  if (other == nullptr) return {};
  const auto buffer = std::ranges::find(other->buffers, area.region.name, &model::Buffer::name);
  if (buffer == other->buffers.end()) return {};
  there.offset += static_cast<std::int64_t>(buffer->address) - area.base;
  return copied_back(reference->trace(), launch, there);
}

std::optional<bool> is_wrong(const Side& side, AccessId store, const Side* reference) {
  const auto expected = expected_value(side, store, reference);
  if (expected.empty()) return std::nullopt;
  // Another order of additions changes a float's last digits.
  return format_bytes(side, store, expected) != value_text(side, store);
}

std::string value_text(const Side& side, AccessId id) {
  return format_bytes(side, id, side.flow().cell_value(id));
}

std::string read_text(const Side& side, AccessId load) {
  const Flow::Access& access = side.flow()[load];
  if (access.kind != model::EventKind::atomic) return value_text(side, load);
  return access.writer == no_access ? "?" : value_text(side, access.writer);
}

std::string harm_text(const Side& side, AccessId harmful) {
  const Flow& flow = side.flow();
  const auto [kind, other] = flow[harmful].harm;
  std::string action = fmt::format("{} {} {}", thread_of(side, harmful),
                                   flow[harmful].kind == model::EventKind::store ? "wrote" : "read",
                                   flow.name_of(harmful));
  switch (kind) {
    case Harm::Kind::unwritten:
      return fmt::format("{}, which {}", action, unwritten_text(side, harmful));
    case Harm::Kind::outside:
      return flow[harmful].area != model::no_id
                 ? action + ", which is out of bounds"
                 : fmt::format("{} out of bounds, at line {}", action,
                               flow.location_of(harmful).line);
    case Harm::Kind::misaligned:
      return action + " at a misaligned address";
    case Harm::Kind::aliased:
      return fmt::format("{}, which {} had overwritten under another name", action,
                         thread_of(side, other));
    case Harm::Kind::read_too_late:
      return fmt::format("{} after {} had replaced it", action, thread_of(side, other));
    case Harm::Kind::read_too_early:
      return fmt::format("{} before {} had written it", action, thread_of(side, other));
    case Harm::Kind::overwrote:
      return fmt::format("{} over what {} had just put there", action, thread_of(side, other));
    case Harm::Kind::before_wait:
      return action + " before the wait for its copy";
    case Harm::Kind::other_block:
      return action + ", which another block writes";
    case Harm::Kind::none:
      break;
  }
  return action;
}

AccessId cause_of(const Flow& flow, AccessId id) {
  const AccessId first = flow[id].cause;
  if (first == no_access || first == id || !flow[id].writes()) return first;
  for (const AccessId source : flow.sources(id)) {
    if (flow[source].cause == source) return source;
  }
  return first;
}

std::string explain(const Side& side, AccessId id, const Side* reference) {
  const Flow& flow = side.flow();
  std::string text;
  if (flow[id].races && flow[id].cause == no_access) {
    text =
        harm_text(side, id) + " in a race: in another order of the threads, the result may differ.";
    text.front() = 'T';
    return text;
  }
  if (flow[id].harm.kind != Harm::Kind::none || !flow[id].writes()) {
    const std::vector<bool> reached = flow.reached_from(id);
    std::set<Place> outputs;
    for (AccessId each = 0; each < reached.size(); ++each) {
      const Flow::Access& access = flow[each];
      if (reached[each] && each != id && access.writes() &&
          access.place.space == model::Space::global && access.area != model::no_id)
        outputs.insert(access.place);
    }
    if (flow[id].harm.kind == Harm::Kind::none) {
      return fmt::format("{} is {}, and reaches {}.", flow.name_of(id), value_text(side, id),
                         counted(outputs.size(), "output"));
    }
    text = harm_text(side, id);
    text.front() = 'T';
    if (!outputs.empty()) text += "; that spoils " + counted(outputs.size(), "output");
    return text + ".";
  }
  text = fmt::format("{} is {}", flow.name_of(id), value_text(side, id));
  const std::optional<bool> wrong = is_wrong(side, id, reference);
  if (wrong == true) text += ", not " + format_bytes(side, id, expected_value(side, id, reference));
  if (wrong == false && flow[id].cause != no_access) text += ", right by luck";
  return fmt::format("{}: {}.", text, origin_text(side, id));
}

AccessId telling_access(const Side& side, const Side* reference) {
  const Flow& flow = side.flow();
  AccessId spoiled = no_access;
  AccessId harmful = no_access;
  AccessId racing = no_access;
  AccessId output = no_access;
  AccessId last = no_access;
  for (AccessId id = 0; id < flow.accesses().size() && flow[id].event < side.point().position;
       ++id) {
    const Flow::Access& access = flow[id];
    if (access.harm.kind != Harm::Kind::none) harmful = std::min(harmful, id);
    if (access.races) racing = std::min(racing, id);
    if (!access.writes() || access.area == model::no_id) continue;
    if (last == no_access || flow[last].event != access.event) last = id;
    if (access.place.space != model::Space::global) continue;
    const std::optional<bool> wrong = is_wrong(side, id, reference);
    if (wrong == true) return id;
    if (access.cause != no_access && !wrong) spoiled = std::min(spoiled, id);
    output = std::min(output, id);
  }
  for (const AccessId id : {spoiled, harmful, racing}) {
    if (id != no_access) return id;
  }
  return output != no_access ? flow.last_store(flow[output].place, side.point().position) : last;
}

AccessId access_to(const Side& side, std::string_view element, model::Position position) {
  const Flow& flow = side.flow();
  std::set<std::pair<std::uint32_t, Place>> others;
  for (AccessId id = 0; id < flow.accesses().size(); ++id) {
    const Flow::Access& access = flow[id];
    if (access.area == model::no_id ||
        !element.starts_with(flow.areas()[access.area].region.name) ||
        !others.emplace(access.area, access.place).second) {
      continue;
    }
    const std::string name = flow.name_of(id);  // A struct's name stands for its first member.
    if (name != element && !name.starts_with(std::string(element) + ".")) continue;
    const AccessId store = flow.last_store(access.place, position);
    return store != no_access ? store : access.event < position ? id : no_access;
  }
  return no_access;
}

}  // namespace smemlab::replay
