#include "replay/flow/rounds.h"

#include <fmt/ranges.h>

#include "replay/block_index.h"
#include "replay/source_lines.h"
#include "replay/variables.h"
#include "source/lexer.h"

namespace smemlab::replay {
namespace {

using model::EventKind;
using model::Space;

/// Whether the line declares the name in the head of a `for`.
bool is_counter(std::string_view line, std::string_view name) {
  const source::Tokens tokens(line);
  bool in_head = false;
  for (const source::Token& token : tokens.all()) {
    in_head = token.text == "for" || (in_head && token.text != ";" && token.text != "=");
    if (in_head && token.text == name) return true;
  }
  return false;
}

/// "step 4": the counters of the loops around an access that also hold the event `within`.
std::string loop_label(const Side& side, AccessId id, const model::Event* within) {
  const model::Program& program = side.program();
  const Flow::Access& access = side.flow()[id];
  const SourceLines source(program);
  std::vector<std::string> counters;
  for (model::Id variable = 0; variable < program.variables.size(); ++variable) {
    const model::Variable& declared = program.variables[variable];
    if (declared.scope == model::no_id || declared.type == model::no_id) continue;
    const model::Type& type = program.types[declared.type];
    if (type.kind > model::Type::Kind::unsigned_integer || type.size > 8 ||
        !is_counter(source.at(declared.declared), declared.name) ||
        !in_scope(program, variable, side.block()->activity.events[access.event]) ||
        (within != nullptr && !in_scope(program, variable, *within))) {
      continue;
    }
    const model::Sample* sample =
        side.index().samples().find(access.thread, variable, 0, access.event);
    if (sample == nullptr) continue;
    const auto bytes = std::bit_cast<std::array<std::uint8_t, 8>>(sample->bits);
    counters.push_back(
        declared.name + " " +
        model::format_value(program, declared.type, std::span(bytes).first(type.size)));
  }
  return fmt::format("{}", fmt::join(counters, ", "));
}

const model::Event* closing_barrier(const Side& side, std::uint32_t interval) {
  const auto barriers = side.index().barriers();
  return interval < barriers.size() ? &side.block()->activity.events[barriers[interval] - 1]
                                    : nullptr;
}

/// "load" for a store of what came from global memory, and so on.
std::string deed_of(const Flow& flow, AccessId id) {
  if (!flow[id].writes()) return "read";
  if (flow[id].place.space == Space::global) return "store";
  if (flow[id].kind == EventKind::atomic || !flow.has_sources()) return "write";
  const std::vector<AccessId> sources = flow.sources(id);
  if (sources.empty())
    return std::ranges::count(flow.value(id), 0) == std::ssize(flow.value(id)) ? "clear" : "fill";
  return std::ranges::all_of(
             sources, [&](AccessId source) { return flow[source].place.space != Space::shared; })
             ? "load"
             : "update";
}

/// Code that goes to and fro between the two halves of an array means two arrays.
void split_halves(const Flow& flow, std::vector<Round>& rounds) {
  for (std::uint32_t area = 0; area < flow.areas().size(); ++area) {
    const std::int64_t half = (flow.areas()[area].last_cell + 1) / 2;
    auto own = rounds | std::views::filter([&](const Round& round) { return round.area == area; });
    const auto is_low = [&](const Round& round) { return round.stores.rbegin()->first < half; };
    const auto is_high = [&](const Round& round) { return round.stores.begin()->first >= half; };
    if (flow.areas()[area].space != Space::shared || !std::ranges::any_of(own, is_low) ||
        !std::ranges::all_of(own,
                             [&](const Round& round) { return is_low(round) || is_high(round); })) {
      continue;
    }
    for (Round& round : own) {
      if (!is_high(round)) continue;
      round.first_cell = half;
      for (const auto& [cell, store] : std::exchange(round.stores, {}))
        round.stores[cell - half] = store;
    }
  }
}

/// A thread's second store to a cell between two barriers belongs to a second round.
std::vector<Round> group_stores(const Flow& flow) {
  std::vector<Round> rounds;
  std::map<std::tuple<std::uint32_t, std::uint32_t, std::uint32_t>, std::size_t> round_at;
  std::map<std::tuple<std::uint32_t, std::uint16_t, Place>, std::uint32_t> stored;
  for (AccessId id = 0; id < flow.accesses().size(); ++id) {
    const Flow::Access& access = flow[id];
    const auto cell = access.writes() && access.area != model::no_id
                          ? flow.areas()[access.area].cell_at(access.place)
                          : std::nullopt;
    if (!cell) continue;
    const std::uint32_t again = access.kind == EventKind::atomic
                                    ? 0
                                    : stored[{access.interval, access.thread, access.place}]++;
    const auto [round, is_new] =
        round_at.try_emplace({access.interval, access.area, again}, rounds.size());
    if (is_new) rounds.push_back({.area = access.area});
    rounds[round->second].stores[*cell] = id;
  }
  split_halves(flow, rounds);
  for (Round& round : rounds) {
    if (flow.areas()[round.area].space != Space::global) continue;
    round.first_cell = round.stores.begin()->first;
    for (const auto& [cell, store] : std::exchange(round.stores, {}))
      round.stores[cell - round.first_cell] = store;
  }
  // Warps may reach the rounds of one interval in any order.
  std::ranges::stable_sort(rounds, {}, [&](const Round& round) {
    return std::pair(flow[round.stores.begin()->second].interval, flow.areas()[round.area].space);
  });
  return rounds;
}

}  // namespace

std::vector<Phase> phases_of(const Side& side) {
  const Flow& flow = side.flow();
  const auto barriers = side.index().barriers();
  // What is most telling of an interval: a store to global memory, else any store, else a load.
  std::vector<AccessId> telling(barriers.size() + 1, no_access);
  const auto weight = [&](AccessId id) {
    return id == no_access                         ? 0
           : !flow[id].writes()                    ? 1
           : flow[id].place.space == Space::global ? 3
                                                   : 2;
  };
  for (AccessId id = 0; id < flow.accesses().size(); ++id) {
    if (!flow[id].is_omission() && flow[id].place.space != Space::constant &&
        weight(id) > weight(telling[flow[id].interval]))
      telling[flow[id].interval] = id;
  }
  std::vector<Phase> phases{{0, "start"}};
  for (std::uint32_t interval = 0; interval < telling.size(); ++interval) {
    const model::Event* barrier = closing_barrier(side, interval);
    std::string label = barrier == nullptr ? "end" : "";
    if (const AccessId id = telling[interval]; id != no_access) {
      if (barrier != nullptr) label = loop_label(side, id, barrier);
      if (label.empty() || label == "end" || std::ranges::count(phases, label, &Phase::label) != 0)
        label = deed_of(flow, id);
    }
    phases.push_back(
        {barrier == nullptr ? side.block()->activity.end() : barriers[interval], label});
  }
  return phases;
}

Rounds::Rounds(const Side& side) {
  const Flow& flow = side.flow();
  const auto copied = [&](std::int64_t column,
                          AccessId store) -> const std::pair<std::size_t, std::int64_t>* {
    const std::vector<AccessId> sources = flow.sources(store);
    const auto from = sources.size() == 1 ? places.find(flow[sources[0]].writer) : places.end();
    const bool copies = from != places.end() && from->second == std::pair(all.size() - 1, column) &&
                        flow[store].place.space == Space::shared &&
                        std::ranges::equal(flow.value(store), flow.value(sources[0]));
    return copies ? &from->second : nullptr;
  };
  for (Round& round : group_stores(flow)) {
    if (std::ranges::all_of(round.stores, [&](const auto& entry) {
          return copied(entry.first, entry.second) != nullptr;
        })) {
      for (const auto& [column, store] : round.stores) places[store] = {all.size() - 1, column};
      continue;
    }
    const AccessId first = round.stores.begin()->second;
    const Area& area = flow.areas()[round.area];
    const model::Event* barrier = closing_barrier(side, flow[first].interval);
    round.label = area.space == Space::global ? area.region.name : loop_label(side, first, barrier);
    if (round.label.empty() && barrier != nullptr && deed_of(flow, first) == "update")
      round.label = loop_label(side, first, nullptr);
    if (round.label.empty()) round.label = deed_of(flow, first);
    for (const auto& [column, store] : round.stores) places[store] = {all.size(), column};
    last_column = std::max(last_column, round.stores.rbegin()->first);
    all.push_back(std::move(round));
  }
}

}  // namespace smemlab::replay
