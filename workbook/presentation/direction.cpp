#include "presentation/direction.h"

#include <algorithm>

#include "grading/reasons.h"
#include "replay/find.h"
#include "replay/flow/rounds.h"
#include "replay/layout.h"
#include "scene/views.h"

namespace smemlab::presentation {
namespace {

void select_first_cell(replay::Player& player, const std::string& phrase) {
  for (std::size_t i = 0; i < player.size(); ++i) {
    const replay::Side& side = player.side(i);
    const std::vector<replay::ByteRange> cells = replay::find_cells(side, phrase);
    if (!cells.empty()) return player.select(i, side.layout().cell_at(cells.front().offset).range);
  }
}

void seek_finding_of_verdict(replay::Player& player, const course::Exercise& exercise) {
  if (const model::Finding* named = grading::failing_finding(exercise, player.side(0).trace()))
    player.seek(0, *named);
}

}  // namespace

bool direct(replay::Player& player, const Slide& slide) {
  if (player.size() == 0) return true;
  const course::SceneSpec& scene = slide.scene;
  replay::Viewpoint wanted{scene.moment, scene.cells, scene.colouring, scene.right_moment,
                           scene.why};
  if (player.size() == 1 && player.side(0).trace().label != scene.left) {
    wanted.moment = scene.right_moment.empty() ? scene.moment : scene.right_moment;
  }
  const bool found = player.seek(wanted);
  player.counts_transfers = std::ranges::any_of(slide.lesson->teaches, [](model::FindingKind kind) {
    return kind == model::FindingKind::uncoalesced_access ||
           kind == model::FindingKind::bank_conflict;
  });
  if (scene::view_named(scene.view).traits.of_selected_cell && !scene.cells.empty())
    select_first_cell(player, scene.cells.front());
  if (const replay::Side& leader = player.side(player.leader());
      slide.kind != Slide::Kind::step && scene.moment.empty() &&
      scene::view_named(scene.view).traits.shows_outputs && leader.block() != nullptr)
    player.seek(player.leader(), leader.moment_at(leader.block()->activity.end()));
  if (slide.judged_run) seek_finding_of_verdict(player, *slide.lesson->exercise);
  // A run that kept no block has no end to stand at, and nothing is amiss.
  return found || slide.kind != Slide::Kind::step ||
         (scene.moment == "end" && scene.right_moment.empty());
}

void keep_secrets(replay::Player& player, const Secrets& secrets) {
  player.tells_cause = !secrets.cause;
  player.second_side_hidden = secrets.right_side;
}

void Timeline::go_to(replay::Player& player, std::size_t stop) const {
  player.seek(leader, player.side(leader).moment_at(stops.at(stop).position));
}

Timeline timeline_of(const replay::Player& player, std::string_view view) {
  Timeline timeline{.leader = player.shown_leader()};
  const replay::Side& side = player.side(timeline.leader);
  if (side.block() != nullptr && !scene::view_named(view).traits.of_whole_run) {
    for (const replay::Phase& phase : replay::phases_of(side))
      timeline.stops.push_back({phase.label, phase.end});
  }
  const model::Position now = side.point().position;
  const auto at = std::ranges::lower_bound(timeline.stops, now, {}, &Stop::position);
  timeline.present = at - timeline.stops.begin();
  if (at == timeline.stops.end() || at->position != now)
    timeline.stops.insert(at, {this_moment, now});
  return timeline;
}

}  // namespace smemlab::presentation
