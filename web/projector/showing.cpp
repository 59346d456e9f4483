#include "projector/showing.h"

namespace smemlab::web {
namespace {

using nlohmann::json;

/// Calls `visit` with each value of a showing, always in one order. A list is followed by its
/// items.
template <typename SomeShowing, typename Visit>
void for_each_value(SomeShowing& showing, Visit&& visit) {
  auto& mark = showing.bookmark;
  visit(showing.runs, showing.view, showing.room, mark.cell_phrases, mark.leader, mark.blocks_named,
        mark.colouring, mark.chosen_thread, mark.tells_cause, mark.counts_transfers,
        mark.second_side_hidden);
  if constexpr (!std::is_const_v<SomeShowing>) mark.sides.resize(showing.runs.size());
  for (auto& side : mark.sides) {
    visit(side.moment.launch, side.moment.block, side.moment.position, side.lane, side.selected,
          side.subject, side.profiled_launch);
  }
}

template <typename T>
json written(const T& value) {
  return value;
}
json written(const replay::ByteRange& range) { return {range.offset, range.size}; }
template <typename T>
json written(const std::optional<T>& value) {
  return value ? written(*value) : json();
}

template <typename T>
void read(const json& from, T& value) {
  from.get_to(value);
}
void read(const json& from, replay::ByteRange& range) { range = {from.at(0), from.at(1)}; }
template <typename T>
void read(const json& from, std::optional<T>& value) {
  if (!from.is_null()) read(from, value.emplace());
}

}  // namespace

void to_json(json& list, const Showing& showing) {
  for_each_value(showing, [&](const auto&... values) { (list.push_back(written(values)), ...); });
}

void from_json(const json& list, Showing& showing) {
  std::size_t at = 0;
  for_each_value(showing, [&](auto&... values) { (read(list.at(at++), values), ...); });
}

std::string json_text(const json& value) {
  return value.dump(-1, ' ', false, json::error_handler_t::replace);
}

}  // namespace smemlab::web
