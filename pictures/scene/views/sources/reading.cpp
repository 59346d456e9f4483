#include "scene/views/sources/reading.h"

#include "model/values.h"
#include "replay/block_state.h"

namespace smemlab::scene {

using replay::Flow;
using replay::Harm;

namespace {

std::vector<std::uint8_t> copy_of(std::span<const std::uint8_t> bytes) {
  return {bytes.begin(), bytes.end()};
}

}  // namespace

bool is_input(const Flow::Access& access) {
  return access.place.space != model::Space::shared && access.kind == model::EventKind::load;
}

CellLook look_of_value(const replay::Side& side, AccessId id) {
  CellLook look{.type = side.flow().type_of(id), .value = copy_of(side.flow().value(id))};
  if (look.type != model::no_id)
    look.value.resize(
        std::min<std::size_t>(look.value.size(), side.program().types[look.type].size));
  return look;
}

void Reading::update(const replay::Player& player, std::size_t side) {
  side_ = &player.side(side);
  reference_ = player.reference_for(side);
  if (!changed(key_, {BlockKey(*side_),
                      BlockKey(player.side(player.size() - 1 - std::min(side, player.size() - 1))),
                      side_->point().position, side_->subject, player.side(0).subject,
                      player.side(0).point().position, player.tells_cause, side_->highlighted})) {
    return;
  }
  const Flow& flow = side_->flow();
  subject_ = player.subject(side);
  looks_.clear();

  lit_cells_.clear();
  lit_.clear();
  direct_.clear();
  sentence_.clear();
  cause_ = no_access;
  is_bad_ = false;
  first_wrong_ = no_access;
  if (subject_ == no_access) {
    const AccessId telling = replay::telling_access(*side_, reference_);
    if (telling != no_access && replay::is_wrong(*side_, telling, reference_) == true)
      first_wrong_ = telling;
    return;
  }

  const bool goes_forward =
      flow[subject_].kind == model::EventKind::load || flow[subject_].harm.kind != Harm::Kind::none;
  cause_ = replay::blamed_access(*side_, subject_, reference_);
  is_bad_ = cause_ != no_access || is_spoiled(subject_);
  sentence_ = replay::explain(*side_, subject_, reference_);
  lit_ = goes_forward ? flow.reached_from(subject_) : flow.behind(subject_);
  if (!goes_forward)
    std::ranges::copy(flow.sources(subject_), std::inserter(direct_, direct_.end()));
  for (AccessId id = 0; id < lit_.size(); ++id) {
    if (flow[id].is_omission() && id != subject_) lit_[id] = lit_[id] && is_spoiled(id);
    if (!lit_[id] || flow[id].area == model::no_id || flow[id].event >= key_.position) continue;
    const auto cell = flow.areas()[flow[id].area].cell_at(flow[id].place);
    if (cell) lit_cells_[{flow[id].area, is_input(flow[id])}].push_back(*cell);
  }
  for (auto& [key, cells] : lit_cells_) {
    std::ranges::reverse(cells);  // the latest first
    std::set<std::int64_t> seen;
    std::erase_if(cells, [&](std::int64_t cell) { return !seen.insert(cell).second; });
  }
}

bool Reading::is_spoiled(AccessId store) const {
  const Flow::Access& access = side_->flow()[store];
  return replay::is_wrong(*side_, store, reference_)
      .value_or(access.cause != no_access && !access.is_omission());
}

CellLook Reading::look_after(AccessId store) const {
  CellLook look = look_of_value(*side_, store);
  look.access = store;
  look.subject = store == subject_;
  look.source = is_lit(store);
  look.spoiled = is_spoiled(store);
  look.cause = store == cause_;
  return look;
}

const CellLook& Reading::look_of(std::uint32_t area_index, std::int64_t index, bool as_input) {
  const auto [known, is_new] = looks_.try_emplace({area_index, index, as_input});
  CellLook& look = known->second;
  if (!is_new) return look;
  const Flow& flow = side_->flow();
  const replay::Area& area = flow.areas()[area_index];
  const replay::Cell cell = area.region.cell(index);
  const replay::Place place = area.place_of(cell);
  const bool shared = area.space == model::Space::shared;
  look = {.type = cell.type, .absent = cell.padding || cell.outside};

  AccessId store = no_access;
  AccessId load = no_access;
  for (const AccessId id : flow.touching(place)) {
    const Flow::Access& access = flow[id];
    if (!shared && (as_input ? !access.reads() || access.writer != no_access : is_input(access)))
      continue;
    if (!access.writes() && load == no_access) load = id;
    if (access.event >= key_.position) continue;
    if (access.writes()) {
      store = id;
      look.former_source |= std::exchange(look.source, false);
    }
    look.source |= is_lit(id);
    look.subject |= id == subject_;
    if (id == cause_ ||
        (direct_.contains(id) && cause_ != no_access && access.harm.kind != Harm::Kind::none &&
         access.harm.kind == flow[cause_].harm.kind)) {
      look.cause = true;
      look.access = id;
    }
  }
  if (look.access == no_access)
    look.access = store != no_access                                      ? store
                  : load != no_access && flow[load].event < key_.position ? load
                                                                          : no_access;
  look.spoiled = store != no_access && !as_input && is_spoiled(store);
  if (look.access != no_access && flow[look.access].is_omission()) {
    look.spoiled = replay::is_wrong(*side_, look.access, reference_) == true;
    look.unwritten = look.spoiled || look.subject;
  } else if (area.space == model::Space::constant) {
    look.value = copy_of(flow.constant_at(place));
    look.faint = look.access == no_access;
  } else if (shared) {
    look.value = copy_of(side_->state().bytes(cell.range));
    look.unwritten = !side_->state().written(cell.range) && !look.absent;
    look.named = overlaps(side_->highlighted, cell.range);
  } else if (as_input && load != no_access) {
    look.value = copy_of(flow.found(load, place));
    look.faint = flow[load].event >= key_.position;
    look.unwritten = flow[load].harm.kind == Harm::Kind::unwritten;
  } else if (!as_input && store != no_access) {
    look.value = flow.contents(place, key_.position);
  }
  if (cell.padding) look.value = {};
  return look;
}

std::vector<std::int64_t> Reading::focus_in(std::uint32_t area_index, bool as_input) const {
  const Flow& flow = side_->flow();
  const replay::Area& area = flow.areas()[area_index];
  std::vector<std::int64_t> cells;
  for (const AccessId id : {cause_, subject_, first_wrong_}) {
    if (id == no_access || flow[id].area != area_index || as_input != is_input(flow[id])) continue;
    if (const auto cell = area.cell_at(flow[id].place)) cells.push_back(*cell);
  }
  std::vector<std::int64_t> named;
  for (const replay::ByteRange range :
       area.space == model::Space::shared ? side_->highlighted : std::vector<replay::ByteRange>()) {
    for (const std::int64_t byte : {range.offset, range.end() - 1}) {
      if (const auto cell = area.region.cell_at(byte)) named.push_back(*cell);
    }
  }
  cells.insert(cells.end(), named.begin(), named.end());
  std::ranges::copy(lit_in(area_index, as_input), std::back_inserter(cells));
  return cells;
}

std::span<const std::int64_t> Reading::lit_in(std::uint32_t area, bool as_input) const {
  const auto lit = lit_cells_.find({area, as_input});
  return lit == lit_cells_.end() ? std::span<const std::int64_t>() : lit->second;
}

std::string Reading::tip_of(const CellLook& look, const std::string& name) const {
  std::string tip = name;
  if (!look.value.empty() && look.type != model::no_id)
    tip += " = " + model::format_value(side_->program(), look.type, look.value);
  if (look.unwritten) tip += ", never written";
  if (look.access == no_access) return tip;
  const auto expected = replay::expected_value(*side_, look.access, reference_);
  if (look.spoiled && !expected.empty() && look.type != model::no_id)
    tip += ", expected " + model::format_value(side_->program(), look.type, expected);
  if (look.former_source && !look.source) tip += "\nIts earlier value was a source.";
  return tip + (side_->flow()[look.access].kind != model::EventKind::load && !look.cause
                    ? "\nClick for its sources."
                    : "\nClick for what it reaches.");
}

}  // namespace smemlab::scene
