#include "replay/first_difference.h"

#include <fmt/format.h>

#include <map>

#include "model/values.h"
#include "replay/flow/explanation.h"
#include "support/text.h"

namespace smemlab::replay {
namespace {

/// A block takes time in proportion to its accesses.
constexpr std::uint64_t most_compared_accesses = 2'000'000;

using StoresByName = std::map<std::string, std::vector<AccessId>>;

/// Not the atomics, whose order is the schedule's.
StoresByName stores_of(const Side& side) {
  StoresByName stores;
  const Flow& flow = side.flow();
  for (AccessId id = 0; id < flow.accesses().size(); ++id) {
    if (flow[id].kind == model::EventKind::store && flow[id].area != model::no_id)
      stores[flow.name_of(id)].push_back(id);
  }
  return stores;
}

bool has_area_of(const Side& side, const Side& other, AccessId store) {
  const std::string& name = other.flow().areas()[other.flow()[store].area].region.name;
  return std::ranges::any_of(side.flow().areas(),
                             [&](const Area& area) { return area.region.name == name; }) ||
         std::ranges::count(side.launch()->buffers, name, &model::Buffer::name) != 0;
}

/// The earliest store of one side that the other makes with another value, or not at all.
struct Unmatched {
  AccessId own = no_access;
  AccessId other = no_access;
  std::size_t earlier = 0;  ///< stores to that element, which agree
};

Unmatched first_unmatched(const Side& own, const StoresByName& ours, const Side& other,
                          const StoresByName& theirs) {
  Unmatched first;
  // In another grid, another block may make the store that this one lacks.
  const bool has_same_grid = own.launch()->grid == other.launch()->grid;
  for (const auto& [name, stores] : ours) {
    const auto found = theirs.find(name);
    if (found == theirs.end() && !has_area_of(other, own, stores[0])) continue;
    for (std::size_t at = 0; at < stores.size() && stores[at] < first.own; ++at) {
      const AccessId match =
          found != theirs.end() && at < found->second.size() ? found->second[at] : no_access;
      if (match == no_access
              ? has_same_grid
              : !std::ranges::equal(own.flow().value(stores[at]), other.flow().value(match)))
        first = {stores[at], match, at};
    }
  }
  return first;
}

Difference told(const std::array<Side, 2>& sides, std::size_t index, const Unmatched& found) {
  const Side& own = sides.at(index);
  const Side& other = sides.at(1 - index);
  const Flow::Access& store = own.flow()[found.own];
  const auto& label = other.trace().label;
  const std::string theirs =
      found.other != no_access
          ? fmt::format("{} stores {} there, at line {}", label, value_text(other, found.other),
                        other.flow().location_of(found.other).line)
      : found.earlier == 0
          ? fmt::format("{} stores nothing there", label)
          : fmt::format("{} stores there only {}", label,
                        found.earlier == 1 ? "once" : counted(found.earlier, "time"));
  return {
      index, own.moment_at(store.event + 1), found.own,
      fmt::format(
          "They first differ in block {}{}: at line {} of {}, thread {} stores {} in `{}`, and {}.",
          model::index_name(own.launch()->grid, own.block()->index),
          own.trace().coverage.launches > 1 ? fmt::format(" of launch {}", own.block()->launch + 1)
                                            : "",
          own.flow().location_of(found.own).line, own.trace().label,
          model::index_name(own.launch()->block, store.thread), value_text(own, found.own),
          own.flow().name_of(found.own), theirs),
      found.other == no_access
          ? std::nullopt
          : std::optional(other.moment_at(other.flow()[found.other].event + 1))};
}

}  // namespace

std::optional<Difference> first_difference(const std::shared_ptr<const model::Trace>& first,
                                           const std::shared_ptr<const model::Trace>& second) {
  std::array sides{Side(first), Side(second)};
  std::uint64_t accesses = 0;
  for (const model::Block& block : first->blocks) {
    const model::Moment end{block.launch, block.index, block.activity.end()};
    if (block.truncated || !sides[1].seek(end) || sides[1].block()->truncated) continue;
    sides[0].seek(end);
    // With another shape, the same number stands for other work.
    if (sides[0].launch()->block != sides[1].launch()->block ||
        sides[0].launch()->grid.at(block.index) != sides[1].launch()->grid.at(block.index) ||
        sides[0].flow().accesses().empty() != sides[1].flow().accesses().empty())
      continue;
    const std::array stores{stores_of(sides[0]), stores_of(sides[1])};
    const Unmatched left = first_unmatched(sides[0], stores[0], sides[1], stores[1]);
    const Unmatched right = first_unmatched(sides[1], stores[1], sides[0], stores[0]);
    if (right.own != no_access && right.other == no_access &&
        (left.own == no_access || (left.other != no_access && right.own < left.other)))
      return told(sides, 1, right);
    if (left.own != no_access) return told(sides, 0, left);
    accesses += block.activity.addresses.size();
    if (accesses > most_compared_accesses) break;
  }
  return std::nullopt;
}

std::string seek_first_difference(Player& player) {
  const auto found = first_difference(player.side(0).shared(), player.side(1).shared());
  if (!found) return std::string(no_difference);
  player.seek(found->side, found->moment);
  if (found->other_moment) {
    Bookmark both = player.bookmark();
    both.sides.at(1 - found->side).moment = *found->other_moment;
    player.go_to(both);
  }
  player.ask_why(found->side, found->store);
  return found->sentence;
}

}  // namespace smemlab::replay
