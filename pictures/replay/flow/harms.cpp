// Which of a block's faults changed a value in this run.
#include <map>

#include "replay/faults.h"
#include "replay/flow/flow.h"

namespace smemlab::replay {
namespace {

using model::FindingKind;

/// Judges the races of one block by the order that its code means: the one in which each thread
/// itself runs the two lines.
class RaceJudge {
 public:
  RaceJudge(const Flow& flow, const model::Activity& activity) : flow_(flow), activity_(activity) {
    for (AccessId id = 0; id < flow.accesses().size(); ++id) {
      if (flow[id].writes()) runs_[key(flow[id].thread, id)].push_back(id);
    }
  }

  [[nodiscard]] Harm of_load(AccessId load) {
    const Flow::Access& read = flow_[load];
    const auto [known, is_new] =
        touching_.try_emplace({read.place.space, read.place.offset, read.place.size});
    if (is_new) known->second = flow_.touching(read.place);
    const std::vector<AccessId>& all = known->second;
    const auto later = std::span(all).subspan(std::ranges::upper_bound(all, load) - all.begin());
    AccessId next_store = no_access;
    for (const AccessId id : later.first(std::min<std::size_t>(later.size(), 2048))) {
      if (flow_[id].interval != read.interval) break;
      if (!flow_[id].writes()) continue;
      if (flow_[id].thread == read.thread) return {};  // an update: its store is judged
      next_store = std::min(next_store, id);
    }
    if (is_rival(load, read.writer) && !means_store_first(load, read.writer))
      return {Harm::Kind::read_too_late, read.writer};
    if (next_store != no_access && means_store_first(load, next_store))
      return {Harm::Kind::read_too_early, next_store};
    const bool is_alone = next_store == no_access && !is_rival(load, read.writer);
    return {is_alone && read.place.space == model::Space::global ? Harm::Kind::other_block
                                                                 : Harm::Kind::none};
  }

  [[nodiscard]] Harm of_store(AccessId store) const {
    const AccessId before = flow_[store].writer;
    if (!is_rival(store, before)) return {};
    bool updates = false;
    for (const AccessId source : flow_.sources(store)) {
      if (!flow_[source].place.overlaps(flow_[store].place)) continue;
      if (flow_[source].writer == before) return {};
      updates = true;
    }
    const bool differs = !std::ranges::equal(flow_.value(store), flow_.value(before));
    return updates || (differs && site_of(store) == site_of(before))
               ? Harm{Harm::Kind::overwrote, before}
               : Harm{};
  }

 private:
  using Key = std::tuple<std::uint32_t, std::uint16_t, model::Id>;

  [[nodiscard]] model::Id site_of(AccessId id) const {
    return activity_.events[flow_[id].event].site;
  }
  [[nodiscard]] Key key(std::uint16_t thread, AccessId like) const {
    return {flow_[like].interval, thread, site_of(like)};
  }

  [[nodiscard]] bool is_rival(AccessId id, AccessId other) const {
    return other != no_access && flow_[other].interval == flow_[id].interval &&
           flow_[other].thread != flow_[id].thread;
  }

  [[nodiscard]] bool means_store_first(AccessId load, AccessId store) const {
    const auto own = runs_.find(key(flow_[load].thread, store));
    if (own == runs_.end()) return flow_.location_of(store) < flow_.location_of(load);
    const std::vector<AccessId>& others = runs_.at(key(flow_[store].thread, store));
    return std::ranges::lower_bound(own->second, load) - own->second.begin() >
           std::ranges::lower_bound(others, store) - others.begin();
  }

  const Flow& flow_;
  std::map<std::tuple<model::Space, std::int64_t, std::uint32_t>, std::vector<AccessId>> touching_;

  const model::Activity& activity_;
  std::map<Key, std::vector<AccessId>>
      runs_;  ///< of one instruction by one thread between two barriers
};

}  // namespace

void Flow::find_harms() {
  std::optional<RaceJudge> judge;
  for (AccessId id = 0; id < accesses_.size(); ++id) {
    Access& access = accesses_[id];
    if (access.place.space == model::Space::constant) {
      if (constant_at(access.place).empty()) access.harm = {Harm::Kind::outside};
      continue;
    }
    if (access.is_omission() || block_.faults.empty()) continue;
    const FaultSet faults = faults_of(block_, access.event, access.thread);
    const auto has = [&](FindingKind kind) { return (faults & bit_of(kind)) != 0; };
    access.races = has(FindingKind::race);
    if (access.races && !judge) judge.emplace(*this, block_.activity);
    if (has(FindingKind::out_of_bounds)) {
      access.harm = {Harm::Kind::outside};
    } else if (has(FindingKind::misaligned)) {
      access.harm = {Harm::Kind::misaligned};
    } else if (has(FindingKind::uninitialized_read)) {
      // The fault is of the lane's whole access, which may cover written members too.
      if (access.writer == no_access ||
          access.place.size == block_.activity.events[access.event].width)
        access.harm = {Harm::Kind::unwritten};
    } else if (has(FindingKind::missing_sync)) {
      access.harm = {Harm::Kind::before_wait};
    } else if (has(FindingKind::race)) {
      access.harm = access.writes() ? judge->of_store(id) : judge->of_load(id);
    } else if (has(FindingKind::aliased_arrays) && access.reads() && access.writer != no_access &&
               block_.activity.addresses[access.lane].origin() !=
                   block_.activity.addresses[accesses_[access.writer].lane].origin() &&
               accesses_[access.writer].writer != no_access &&
               !std::ranges::equal(value(access.writer), value(accesses_[access.writer].writer))) {
      access.harm = {Harm::Kind::aliased, access.writer};
    }
  }
}

}  // namespace smemlab::replay
