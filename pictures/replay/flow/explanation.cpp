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

/// "a, b and c"
std::string in_a_sentence(const std::vector<std::string>& names) {
  if (names.size() < 2) return names.empty() ? "" : names[0];
  return fmt::format("{} and {}", fmt::join(names.begin(), names.end() - 1, ", "), names.back());
}

std::string thread_of(const Side& side, AccessId id) {
  return "thread " + model::index_name(side.launch()->block, side.flow()[id].thread);
}

std::string format_bytes(const Side& side, AccessId id, std::span<const std::uint8_t> bytes,
                         int digits = model::every_digit) {
  const model::Id type = side.flow().type_of(id);
  if (bytes.empty()) return "?";
  if (type == model::no_id || side.program().types[type].size > bytes.size())
    return fmt::format("{:02x}", fmt::join(bytes, " "));
  return model::format_value(side.program(), type, bytes.first(side.program().types[type].size),
                             digits);
}

/// One load for each value under each name: a cell that is filled again holds another.
std::vector<AccessId> distinct_sources(const Flow& flow, AccessId store) {
  std::vector<AccessId> sources = flow.sources(store);
  std::set<std::tuple<std::uint32_t, Place, AccessId>> seen;
  std::erase_if(sources, [&](AccessId id) {
    return id == store || !seen.emplace(flow[id].area, flow[id].place, flow[id].writer).second;
  });
  return sources;
}

/// "in[3] and in[4]", "9 cells of tile", "96 values that passed through 32 cells of a and b"
std::string sources_text(const Flow& flow, std::span<const AccessId> sources) {
  constexpr std::size_t most_named = 3;
  std::vector<std::string> names;
  std::set<std::pair<std::uint32_t, Place>> places;
  std::set<std::string> areas;
  for (const AccessId source : sources) {
    if (places.emplace(flow[source].area, flow[source].place).second && names.size() < most_named)
      names.push_back(flow.name_of(source));
    areas.insert(flow[source].area == model::no_id ? "memory"
                                                   : flow.areas()[flow[source].area].region.name);
  }
  const std::string arrays = areas.size() <= most_named
                                 ? in_a_sentence({areas.begin(), areas.end()})
                                 : counted(areas.size(), "array");
  std::string cells = places.size() <= most_named
                          ? in_a_sentence(names)
                          : fmt::format("{} of {}", counted(places.size(), "cell"), arrays);
  if (places.size() == sources.size()) return cells;
  return fmt::format("{} that passed through {}", counted(sources.size(), "value"), cells);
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

std::string origin_text(const Side& side, AccessId store, AccessId cause) {
  const Flow& flow = side.flow();
  const std::vector<AccessId> sources = distinct_sources(flow, store);
  if (cause != no_access && flow[cause].harm.kind == Harm::Kind::unwritten && sources.size() > 1 &&
      std::ranges::count(sources, cause) != 0) {
    const auto unwritten = std::ranges::count(sources, Harm::Kind::unwritten,
                                              [&](AccessId id) { return flow[id].harm.kind; });
    return fmt::format("{} of its {} sources {} that {}", unwritten, sources.size(),
                       unwritten == 1 ? "is a cell" : "are cells", unwritten_text(side, cause));
  }
  if (cause != no_access) return harm_text(side, cause);
  const std::string thread = thread_of(side, store);
  if (flow[store].kind == model::EventKind::atomic) {
    return thread + " updated it atomically" +
           (sources.empty() ? "" : ", with " + sources_text(flow, sources));
  }
  // Earlier formats have one set of sources for all members of a wide access, and no constants.
  const bool is_exact = side.trace().provenance.format >= 3;
  if (!sources.empty()) {
    const auto is_part = [&](AccessId id) {
      return flow[id].place.size < side.block()->activity.events[flow[id].event].width;
    };
    const bool may_be_fewer = !is_exact && sources.size() > 1 &&
                              (is_part(store) || std::ranges::any_of(sources, is_part));
    return fmt::format("{} made it from {}{}", thread, may_be_fewer ? "some or all of " : "",
                       sources_text(flow, sources));
  }
  const AccessId replaced = flow[store].writer;
  if (replaced != no_access && flow[store].place.space == model::Space::shared &&
      flow[replaced].area != flow[store].area) {
    return fmt::format("{} wrote it over the {} in {}, which is the same memory", thread,
                       value_text(side, replaced), flow.name_of(replaced));
  }
  return thread + (is_exact && side.block()->replay.whole ? " wrote it, from nothing in memory"
                                                          : " wrote it");
}

std::string omission_text(const Side& side, AccessId id, const Side* reference) {
  const Flow& flow = side.flow();
  std::string text = fmt::format("This block never wrote {}", flow.name_of(id));
  if (is_wrong(side, id, reference) == true) {
    text = fmt::format("{} should be {}, but was never written", flow.name_of(id),
                       format_bytes(side, id, expected_value(side, id, reference)));
  }
  const std::vector<AccessId> tested = distinct_sources(flow, id);
  if (tested.empty()) return text + ".";
  text +=
      fmt::format(": {} stopped after testing {}", thread_of(side, id), sources_text(flow, tested));
  if (tested.size() > 1) return text + ".";
  return flow[tested[0]].harm.kind == Harm::Kind::outside
             ? text + ", which is out of bounds."
             : fmt::format("{}, which is {}.", text, value_text(side, tested[0]));
}

/// "2 outputs", and those that it keeps the block from writing.
std::string reach_text(const Side& side, AccessId id, const Side* reference) {
  const Flow& flow = side.flow();
  const std::vector<bool> reached = flow.reached_from(id);
  std::set<Place> outputs;
  std::size_t missing = 0;
  bool are_right = true;
  for (AccessId each = 0; each < reached.size(); ++each) {
    const Flow::Access& access = flow[each];
    if (!reached[each] || each == id || access.place.space != model::Space::global ||
        access.area == model::no_id)
      continue;
    if (access.writes()) outputs.insert(access.place);
    are_right = are_right && is_wrong(side, each, reference) == false;
    if (access.is_omission() && is_wrong(side, each, reference) == true) ++missing;
  }
  const bool is_harmful = flow[id].harm.kind != Harm::Kind::none;
  if (missing != 0 && outputs.empty())
    return fmt::format("; that leaves {} unwritten", counted(missing, "output cell"));
  if (is_harmful && outputs.empty()) return "";
  const bool has_passed = !side.trace().lesson.empty() && side.trace().passed();
  if (is_harmful && (are_right || has_passed))
    return fmt::format("; that reaches {}, but does no harm this time",
                       counted(outputs.size(), "output"));
  return (is_harmful ? "; that spoils " : ", and reaches ") + counted(outputs.size(), "output");
}

/// Where the reference's launch has a place of a buffer.
std::optional<Place> place_in(const Side& reference, std::uint32_t launch, const Area& area,
                              Place place) {
  const model::Launch* other = reference.trace().launch(launch);
  if (other == nullptr) return std::nullopt;
  const auto buffer = std::ranges::find(other->buffers, area.region.name, &model::Buffer::name);
  if (buffer == other->buffers.end()) return std::nullopt;
  place.offset += static_cast<std::int64_t>(buffer->address) - area.base;
  return place;
}

}  // namespace

std::span<const std::uint8_t> expected_value(const Side& side, AccessId store,
                                             const Side* reference) {
  const Flow::Access& access = side.flow()[store];
  if (reference == nullptr || reference->trace().lesson.empty() ||
      reference->trace().verdict() != "PASS" || access.place.space != model::Space::global ||
      access.kind == model::EventKind::load || access.area == model::no_id) {
    return {};
  }
  const std::uint32_t launch = side.block()->launch;
  const Area& area = side.flow().areas()[access.area];
  const std::vector<std::uint8_t> left = side.flow().cell_value(store);
  const Place here = left.size() > access.place.size
                         ? area.place_of(area.region.cell(area.cell_at(access.place).value_or(0)))
                         : access.place;
  const std::optional<Place> there = place_in(*reference, launch, area, here);
  // Only what reached the host was checked.
  const auto received = copied_back(side.trace(), launch, here);
  if (!there || received.empty()) return {};
  if (!access.is_omission() && !std::ranges::equal(left, received)) return {};
  // Another block may be the one to write it.
  if (access.is_omission() &&
      (reference->block() == nullptr || reference->block()->launch != launch ||
       reference->block()->index != side.block()->index ||
       reference->flow().last_store(*there, reference->block()->activity.end()) == no_access))
    return {};
  return copied_back(reference->trace(), launch, *there);
}

std::optional<bool> is_wrong(const Side& side, AccessId store, const Side* reference) {
  const auto expected = expected_value(side, store, reference);
  if (expected.empty()) return std::nullopt;
  const Flow::Access& access = side.flow()[store];
  // Another order of additions changes a float's last digits.
  const auto rounded = [&](std::span<const std::uint8_t> bytes) {
    return format_bytes(side, store, bytes, 6);
  };
  return rounded(expected) !=
         (access.is_omission()
              ? rounded(copied_back(side.trace(), side.block()->launch, access.place))
              : rounded(side.flow().cell_value(store)));
}

std::string value_text(const Side& side, AccessId id) {
  return format_bytes(side, id, side.flow().cell_value(id));
}

std::string read_text(const Side& side, AccessId load) {
  const Flow::Access& access = side.flow()[load];
  if (access.kind != model::EventKind::atomic) return value_text(side, load);
  return format_bytes(side, load, side.flow().found(load, access.place));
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
  return action + " in a race";
}

AccessId blamed_access(const Side& side, AccessId id, const Side* reference) {
  const Flow& flow = side.flow();
  const Flow::Access& access = flow[id];
  if (access.kind == model::EventKind::load)
    return access.harm.kind != Harm::Kind::none || access.races ? id : no_access;
  if (access.harm.kind != Harm::Kind::none) return id;
  if (access.is_omission() && is_wrong(side, id, reference) != true) return no_access;
  if (access.cause == no_access)
    return access.race != no_access && is_wrong(side, id, reference) == false ? access.race
                                                                              : no_access;
  for (const AccessId source : flow.sources(id)) {
    if (flow[source].cause == source) return source;
  }
  return access.cause;
}

std::string explain(const Side& side, AccessId id, const Side* reference) {
  const Flow& flow = side.flow();
  if (flow[id].is_omission()) return omission_text(side, id, reference);
  const AccessId cause = blamed_access(side, id, reference);
  std::string text;
  if (cause == id) {
    text =
        harm_text(side, id) + (flow[id].harm.kind == Harm::Kind::none
                                   ? ": in another order of the threads, it may get another value"
                                   : reach_text(side, id, reference));
    text.front() = 'T';
    return text + ".";
  }
  text = fmt::format("{} is {}", flow.name_of(id), value_text(side, id));
  if (!flow[id].writes()) return text + reach_text(side, id, reference) + ".";
  const std::optional<bool> wrong = is_wrong(side, id, reference);
  if (wrong == true) text += ", not " + format_bytes(side, id, expected_value(side, id, reference));
  if (wrong == false && cause != no_access) text += ", right by luck";
  text += ": " + origin_text(side, id, cause);
  if (!wrong && cause == no_access && flow[id].race != no_access &&
      flow[id].place.space == model::Space::global)
    text += ". It may differ in another run, since " + harm_text(side, flow[id].race);
  return text + ".";
}

AccessId telling_access(const Side& side, const Side* reference) {
  const Flow& flow = side.flow();
  // The order of the warps differs between engines, and the order of the elements does not.
  const auto keep_first = [&](AccessId& first, AccessId id) {
    const auto rank = [&](AccessId each) {
      return std::tuple(flow[each].is_omission(), flow[each].area, flow[each].place.offset);
    };
    if (first == no_access || rank(id) < rank(first)) first = id;
  };
  AccessId wrong_output = no_access;
  AccessId spoiled = no_access;
  AccessId harmful = no_access;
  AccessId racing = no_access;
  AccessId output = no_access;
  AccessId last = no_access;
  for (AccessId id = 0; id < flow.accesses().size(); ++id) {
    const Flow::Access& access = flow[id];
    if (access.event >= side.point().position) continue;
    if (access.is_omission() && is_wrong(side, id, reference) == true) keep_first(wrong_output, id);
    if (access.harm.kind != Harm::Kind::none) harmful = std::min(harmful, id);
    // Of the two accesses in a race, the load shows what is at stake.
    if (access.races && (racing == no_access || (access.reads() && !flow[racing].reads())))
      racing = id;
    if (!access.writes() || access.area == model::no_id) continue;
    if (last == no_access || flow[last].event != access.event) last = id;
    if (access.place.space != model::Space::global) continue;
    const std::optional<bool> wrong = is_wrong(side, id, reference);
    if (wrong == true) keep_first(wrong_output, id);
    if (access.cause != no_access && !wrong) keep_first(spoiled, id);
    keep_first(output, id);
  }
  for (const AccessId id : {wrong_output, spoiled, harmful, racing}) {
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
