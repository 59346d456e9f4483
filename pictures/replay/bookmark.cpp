#include "replay/player.h"

namespace smemlab::replay {

Bookmark Player::bookmark() const {
  Bookmark mark{
      {},          cell_phrases_,    leader_,           blocks_named_, colouring, chosen_thread,
      tells_cause, counts_transfers, second_side_hidden};
  for (const Side& side : sides_) {
    mark.sides.push_back(
        {side.moment(), side.point().lane, side.selected, side.subject, side.profiled_launch});
  }
  return mark;
}

void Player::go_to(const Bookmark& mark) {
  pause();
  for (std::size_t index = 0; index < size(); ++index) {
    Side& side = sides_[index];
    const Bookmark::OfSide& own = mark.sides.at(index);
    side.seek(own.moment, own.lane);
    side.selected = own.selected;
    side.subject = own.subject;
    side.profiled_launch = own.profiled_launch;
  }
  cell_phrases_ = mark.cell_phrases;
  leader_ = mark.leader;
  linked_ = true;
  blocks_named_ = mark.blocks_named;
  follow = {};
  colouring = mark.colouring;
  chosen_thread = mark.chosen_thread;
  tells_cause = mark.tells_cause;
  counts_transfers = mark.counts_transfers;
  second_side_hidden = mark.second_side_hidden;
  highlight();
}

}  // namespace smemlab::replay
