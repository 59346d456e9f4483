#include "replay/player.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "replay/alignment.h"
#include "replay/counterpart.h"
#include "replay/flow/explanation.h"
#include "replay/layout.h"

namespace smemlab::replay {
namespace {

using model::FindingKind;

/// Speed is beside the point while an output is wrong.
std::vector<const model::Finding*> gravest_first(const model::Trace& trace) {
  std::vector<const model::Finding*> findings;
  findings.reserve(trace.findings.size());
  for (const model::Finding& finding : trace.findings) {
    if (severity(finding.kind) != model::Severity::advice || !trace.has(FindingKind::wrong_output))
      findings.push_back(&finding);
  }
  std::ranges::stable_sort(findings, model::is_graver, &model::Finding::kind);
  return findings;
}

Colouring suited_colouring(const std::vector<Side>& sides) {
  for (const Side& side : sides) {
    const auto findings = gravest_first(side.trace());
    if (findings.empty()) continue;
    switch (findings.front()->kind) {
      case FindingKind::redundant_write:
        return Colouring::writes;
      case FindingKind::bank_conflict:
        return Colouring::bank;
      case FindingKind::shadowed_variable:
      case FindingKind::no_reuse:
        return Colouring::reads;
      default:
        return Colouring::value;
    }
  }
  return Colouring::value;
}

}  // namespace

Player::Player() = default;
Player::~Player() = default;

void Player::show(const std::vector<std::shared_ptr<const model::Trace>>& traces) {
  const std::vector<Side> before = std::exchange(sides_, {});
  alignment_.reset();
  cell_phrases_.clear();
  counts_transfers = true;
  blocks_named_ = false;
  for (const auto& trace : traces) {
    if (trace != nullptr && size() < max_sides) sides_.emplace_back(trace);
  }
  for (std::size_t side = 0; side < std::min(size(), before.size()); ++side)
    sides_[side].keep_choice_of(before[side]);
  leader_ = 0;
  follow = {};
  // Only a lesson is there to show its finding. A program's owner first wants to see its values.
  colouring = !sides_.empty() && sides_[0].trace().lesson.empty() ? Colouring::value
                                                                  : suited_colouring(sides_);
  seek_opening();
}

void Player::replace(std::size_t side, std::shared_ptr<const model::Trace> trace) {
  if (sides_.empty()) return show({std::move(trace)});
  const Side& model = sides_[std::min(side, size() - 1)];
  Side fresh(std::move(trace));
  const auto moment = Alignment(model.shared(), fresh.shared()).match(0, model.moment());
  if (moment) {
    fresh.seek(*moment, model.point().lane);
    if (model.selected) fresh.selected = counterpart(model, fresh, *model.selected);
  }
  if (side < size()) fresh.keep_choice_of(model);
  if (side < size()) {
    sides_[side] = std::move(fresh);
  } else if (size() < max_sides) {
    sides_.push_back(std::move(fresh));
  }
  alignment_.reset();
  if (!moment) seek_opening();
  highlight();
}

void Player::link(bool linked) {
  linked_ = linked;
  blocks_named_ = false;
  bring_along();
  highlight();
}

const Alignment* Player::alignment() {
  if (size() == max_sides && alignment_ == nullptr) {
    alignment_ = std::make_unique<Alignment>(sides_[0].shared(), sides_[1].shared());
  }
  return alignment_.get();
}

void Player::bring_along() {
  if (!linked_ || alignment() == nullptr) return;
  const Side& lead = sides_[leader_];
  const model::Block* own = blocks_named_ ? sides_[1 - leader_].block() : nullptr;
  if (const auto moment = alignment_->match(leader_, lead.moment(), own)) {
    sides_[1 - leader_].seek(*moment, lead.point().lane);
  }
}

void Player::highlight() {
  for (Side& side : sides_) {
    std::vector<ByteRange> all;
    for (const std::string& phrase : cell_phrases_) {
      const std::vector<ByteRange> cells = find_cells(side, phrase);
      all.insert(all.end(), cells.begin(), cells.end());
    }
    side.highlighted = merged(std::move(all));
  }
}

bool Player::move(std::size_t side, const model::Moment& moment, unsigned lane) {
  const model::Block* before = sides_[side].block();
  if (!sides_[side].seek(moment, lane)) return false;
  blocks_named_ = blocks_named_ && sides_[side].block() == before;
  leader_ = side;
  chosen_thread.reset();
  bring_along();
  highlight();
  return true;
}

bool Player::seek(std::size_t side, const model::Moment& moment, unsigned lane) {
  pause();
  return move(side, moment, lane);
}

bool Player::seek(std::size_t side, const model::Finding& finding) {
  if (finding.witnesses.empty()) {
    const auto moment = best_moment(sides_[side].trace(), finding);
    return moment && seek(side, *moment);
  }
  const model::Witness& witness = finding.witnesses.back();
  if (!seek(side, witness.moment)) return false;
  chosen_thread = witness.thread;
  const std::span accesses = sides_[side].flow().accesses();
  const auto access = std::ranges::find_if(accesses, [&](const Flow::Access& each) {
    return each.event + 1 == witness.moment.position && each.thread == witness.thread &&
           each.place.space != model::Space::constant && !each.is_omission();
  });
  if (access != accesses.end()) ask_why(side, static_cast<AccessId>(access - accesses.begin()));
  if (witness.address) {
    const Layout& layout = sides_[side].layout();
    select(side, layout.cell_at(witness.address->offset(), witness.address->origin()).range);
  }
  return sides_[side].point().position == witness.moment.position;
}

bool Player::seek(const Viewpoint& scene) {
  if (sides_.empty()) return false;
  for (const std::string& phrase : scene.cells) find_cells(sides_[0], phrase);  // throws if bad
  cell_phrases_ = scene.cells;
  colouring = scene.colouring.value_or(suited_colouring(sides_));
  follow = {};
  linked_ = true;
  blocks_named_ = false;
  const auto go = [&](std::size_t side, const std::string& phrase) {
    if (phrase.empty() || side >= size()) return false;
    const auto moment = find_moment(sides_[side].trace(), phrase);
    return moment && seek(side, *moment);
  };
  const bool right = go(1, scene.right_moment);
  linked_ = !right;
  const bool left = go(0, scene.moment) || (!right && go(1, scene.moment));
  linked_ = true;
  blocks_named_ = left && right;
  if (!left && !right) seek_opening();
  for (Side& side : sides_) {
    side.selected.reset();
    side.subject.reset();
    if (side.block() == nullptr || scene.why.empty()) continue;
    AccessId named = access_to(side, scene.why, side.point().position);
    if (named == no_access) named = access_to(side, scene.why, side.block()->activity.end());
    if (named != no_access) side.subject = named;
  }
  return (left || scene.moment.empty()) && (right || scene.right_moment.empty() || size() == 1);
}

void Player::seek_opening() {
  pause();
  for (std::size_t side = 0; side < size(); ++side) {
    for (const model::Finding* finding : gravest_first(sides_[side].trace())) {
      const auto moment = best_moment(sides_[side].trace(), *finding);
      if (moment && seek(side, *moment)) return;
    }
  }
  for (std::size_t side = size(); side-- > 0;) {
    if (sides_[side].trace().blocks.empty()) continue;
    const model::Block& block = sides_[side].trace().blocks.front();
    seek(side, {block.launch, block.index, block.activity.end()});
  }
}

bool Player::seek_block_end(Direction direction) {
  const Side& lead = sides_[leader_];
  const bool goes_back = direction == Direction::back;
  return seek(leader_, lead.moment_at(goes_back ? 0 : lead.block()->activity.end()));
}

bool Player::step(Stride by, Direction direction) {
  if (sides_.empty() || sides_[leader_].block() == nullptr) return false;
  const Side& lead = sides_[leader_];
  if (by == Stride::line && follow.kind != Follow::Kind::warp &&
      !lead.block()->replay.lines.empty()) {
    return step_by_source_line(direction) || step_between_blocks(by, direction);
  }
  if (by < Stride::block) {
    const Point to =
        replay::step(lead.program(), lead.block()->activity, lead.point(), by, direction, follow);
    if (to != lead.point()) return move(leader_, lead.moment_at(to.position), to.lane);
  }
  return step_between_blocks(by, direction);
}

/// Follows one thread, and stands where it has just run a line.
bool Player::step_by_source_line(Direction direction) {
  Side& lead = sides_[leader_];
  const model::Replay& replay = lead.block()->replay;
  const std::uint32_t own = thread(leader_);
  const auto end_of = [&](std::uint32_t line_step) {
    const auto next = line_step_beside(replay, own, line_step, Direction::forward);
    return next ? replay.lines[*next].position : lead.block()->activity.end();
  };
  const auto is_behind = [&](std::uint32_t line_step) {
    if (lead.line_step || lead.point().position == 0) return false;
    return direction == Direction::forward ? end_of(line_step) <= lead.point().position
                                           : end_of(line_step) >= lead.point().position;
  };
  if (!lead.line_step && lead.point().position == 0 && direction == Direction::back) return false;
  std::optional<std::uint32_t> to = line_step_beside(replay, own, lead.line_step, direction);
  while (to && is_behind(*to)) to = line_step_beside(replay, own, to, direction);
  if (!to || !move(leader_, lead.moment_at(end_of(*to)), Point::all_lanes)) return false;
  lead.line_step = to;
  chosen_thread = own;
  return true;
}

/// A fine step goes on from the near end of the next block. A step by block or launch shows each
/// block's end, where there is most to see.
bool Player::step_between_blocks(Stride by, Direction direction) {
  const Side& lead = sides_[leader_];
  const std::vector<model::Block>& blocks = lead.trace().blocks;
  const auto way = static_cast<std::ptrdiff_t>(direction);
  const auto exists = [&](std::ptrdiff_t at) { return at >= 0 && at < std::ssize(blocks); };
  std::ptrdiff_t next = (lead.block() - blocks.data()) + way;
  if (by == Stride::launch) {
    while (exists(next) && blocks[next].launch == lead.block()->launch) next += way;
    while (exists(next) && next > 0 && blocks[next - 1].launch == blocks[next].launch) --next;
  }
  const bool forward = direction == Direction::forward;
  const model::Block& block = exists(next) ? blocks[next] : *lead.block();
  const bool to_start = exists(next) ? forward && by < Stride::block : !forward;
  const model::Moment moment{block.launch, block.index, to_start ? 0 : block.activity.end()};
  return moment != lead.moment() && move(leader_, moment, Point::all_lanes);
}

void Player::play(Direction direction) {
  playing_ = direction;
  plays_phases_ = false;
  steps_owed_ = 1;
}

void Player::play_phases() {
  if (sides_.empty() || sides_[leader_].block() == nullptr) return;
  const Side& lead = sides_[leader_];
  if (lead.point().position == lead.block()->activity.end()) seek(leader_, lead.moment_at(0));
  playing_ = Direction::forward;
  plays_phases_ = true;
  steps_owed_ = 0;
}

std::optional<float> Player::phase_progress() const {
  return playing_ && plays_phases_ && motion ? std::optional(static_cast<float>(steps_owed_))
                                             : std::nullopt;
}

void Player::advance(double seconds) {
  constexpr double longest_frame = 0.1;  // a frame after an idle spell owes no burst of steps
  if (!playing_) return;
  constexpr double phases_a_second = 0.7;
  steps_owed_ += std::min(seconds, longest_frame) * (plays_phases_ ? phases_a_second : speed);
  while (playing_ && steps_owed_ >= 1) {
    steps_owed_ -= 1;
    if (!step(plays_phases_ ? Stride::barrier : stride, *playing_)) pause();
    if (plays_phases_ &&
        sides_[leader_].point().position == sides_[leader_].block()->activity.end())
      pause();
  }
}

void Player::select(std::size_t side, std::optional<ByteRange> cell) {
  sides_[side].selected = cell;
  if (size() < max_sides) return;
  Side& other = sides_[1 - side];
  other.selected = cell ? counterpart(sides_[side], other, *cell) : std::nullopt;
}

model::AccessId Player::same_element(std::size_t side, model::AccessId access) const {
  const Side& own = sides_[side];
  const Side& other = sides_[1 - side];
  const AccessId same = access_to(other, own.flow().name_of(access), other.point().position);
  // It is no news that one block leaves another block's output alone.
  return same != no_access && other.flow()[same].is_omission() &&
                 other.block()->index != own.block()->index
             ? no_access
             : same;
}

void Player::ask_why(std::size_t side, std::optional<model::AccessId> access) {
  for (Side& each : sides_) each.subject.reset();
  sides_[side].subject = access;
  if (!access || size() < max_sides || sides_[1 - side].block() == nullptr) return;
  const Side& own = sides_[side];
  Side& other = sides_[1 - side];
  const Flow::Access& asked = own.flow()[*access];
  AccessId same = no_access;
  // A store that has been replaced since goes with the other side's of that time.
  if (asked.writes() && asked.event < own.point().position &&
      own.flow().last_store(asked.place, own.point().position) != *access) {
    if (const auto then =
            alignment() == nullptr
                ? std::nullopt
                : alignment_->match(side, own.moment_at(asked.event + 1), other.block()))
      same = access_to(other, own.flow().name_of(*access),
                       std::min(then->position, other.point().position));
  }
  if (same == no_access) same = same_element(side, *access);
  if (same != no_access) other.subject = same;
}

model::AccessId Player::subject(std::size_t side) const {
  const Side& own = sides_[side];
  if (own.subject && own.flow()[*own.subject].event < own.point().position) return *own.subject;
  if (!tells_cause) return no_access;
  const AccessId first = side == 1 && sides_[0].block() != nullptr ? subject(0) : no_access;
  const AccessId same = first == no_access ? no_access : same_element(0, first);
  return same != no_access ? same : telling_access(own, reference_for(side));
}

std::uint32_t Player::thread(std::size_t side) const {
  if (follow.kind == Follow::Kind::thread) return follow.index;
  if (chosen_thread) return *chosen_thread;
  const model::Event* event = sides_[side].event();
  const model::LaneMask lanes =
      event == nullptr ? 0 : follow.lanes_of(*event) & sides_[side].lanes();
  if (lanes != 0) return (event->warp * model::warp_size) + std::countr_zero(lanes);
  return follow.kind == Follow::Kind::warp ? follow.index * model::warp_size : 0;
}

}  // namespace smemlab::replay
