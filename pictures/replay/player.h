#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "replay/bookmark.h"
#include "replay/find.h"
#include "replay/names.h"
#include "replay/side.h"

namespace smemlab::replay {

class Alignment;

/// What a lesson's step asks the picture to show. See find.h for the phrases.
struct Viewpoint {
  std::string moment;  ///< of the first side; if it has no such moment, the second is tried
  std::vector<std::string> cells;
  std::optional<Colouring> colouring;  ///< if absent, the one that suits the findings
  /// A side without a moment follows the other. With neither, `Player::seek_opening` chooses.
  std::string right_moment;
  std::string why;  ///< the element whose sources are shown, such as "out[3]"
};

/// Time and selection for one trace, or two side by side. Any `side` argument is below `size()`.
class Player {
 public:
  static constexpr std::size_t max_sides = 2;

  Player();
  ~Player();

  /// Starts afresh with up to two traces, at `seek_opening`. Null ones are left out.
  void show(const std::vector<std::shared_ptr<const model::Trace>>& traces);

  /// Puts a new run of the same, or an edited, program at the point that matches the old one's.
  /// `side` may be `size()`, which adds a side.
  void replace(std::size_t side, std::shared_ptr<const model::Trace> trace);

  [[nodiscard]] std::size_t size() const { return sides_.size(); }
  [[nodiscard]] const Side& side(std::size_t index) const { return sides_[index]; }

  /// The side that steps move, and that views of a single side show.
  [[nodiscard]] std::size_t leader() const { return leader_; }
  void lead(std::size_t side) { leader_ = side; }
  /// The leader, or the first side while the leader is hidden.
  [[nodiscard]] std::size_t shown_leader() const { return leader_ < shown() ? leader_ : 0; }

  /// Whether the other side follows the leader to the matching point.
  [[nodiscard]] bool linked() const { return linked_; }
  void link(bool linked);

  // Each seek pauses, makes its side the leader, and is false if the place was not kept.
  bool seek(std::size_t side, const model::Moment& moment, unsigned lane = Point::all_lanes);

  /// Also selects the cell, and chooses the thread, of the finding's last witness.
  bool seek(std::size_t side, const model::Finding& finding);

  /// False if a moment was not found; the rest of the scene still applies. Throws an `Error`
  /// for a phrase that is not in the language.
  bool seek(const Viewpoint& scene);

  [[nodiscard]] Bookmark bookmark() const;
  void go_to(const Bookmark& mark);

  /// Moves the leader, which needs a block, to that block's start or end.
  bool seek_block_end(Direction direction);

  /// Goes where the first side's gravest finding shows best, or else to the first block's end.
  void seek_opening();

  /// Moves the leader, on into the next kept block at a block's end. False if it could not move.
  bool step(Stride by, Direction direction);

  void play(Direction direction);
  void pause() { playing_.reset(); }
  [[nodiscard]] std::optional<Direction> playing() const { return playing_; }

  /// Plays the leader's block from barrier to barrier, from its start if it stands at its end.
  void play_phases();
  /// While that plays with `motion`, how far the values of the coming phase have moved, from 0
  /// to 1.
  [[nodiscard]] std::optional<float> phase_progress() const;
  /// Call once a frame: while playing, steps by `stride` at `speed`.
  void advance(double seconds);

  /// Selects a cell, and the one of the same name on the other side.
  void select(std::size_t side, std::optional<ByteRange> cell);

  /// Shows the sources of an access, and on the other side those of the same element.
  void ask_why(std::size_t side, std::optional<model::AccessId> access);
  /// The other side, if its outputs may serve as this one's expected values.
  [[nodiscard]] const Side* reference_for(std::size_t side) const {
    return side == 0 && size() > 1 ? &sides_[1] : nullptr;
  }
  /// The access whose sources a side shows now; `no_access` if there is none. It needs a block.
  [[nodiscard]] model::AccessId subject(std::size_t side) const;

  void choose_profile(std::size_t side, std::uint32_t launch) {
    sides_[side].profiled_launch = launch;
    if (sides_[side].block() != nullptr && sides_[side].block()->launch != launch)
      seek_launch(side, launch);
  }
  void choose_line(std::size_t side, model::Location line) { sides_[side].chosen_line = line; }

  /// Asks for a launch's buffers or a number's formula, and of the other side for the same.
  void inquire(std::size_t side, const model::Inquiry& inquiry);
  /// Ends a side's inquiry, with nothing if it failed.
  void answer(std::size_t side, std::optional<model::Inspection> inspection);
  /// Answers all inquiries now, for a front end that can wait.
  void answer_all(const Job& job);
  /// To the end of its first kept block, if it has one.
  void seek_launch(std::size_t side, std::uint32_t launch);
  /// Goes to the end of the block that wrote a side's chosen number, and shows that store's
  /// sources. Gives the block if it was not kept.
  std::optional<model::Moment> show_chosen_store(std::size_t side);

  /// The thread whose variables are shown: the followed one, else one of the last event's.
  [[nodiscard]] std::uint32_t thread(std::size_t side) const;

  /// Null unless there are two sides.
  const Alignment* alignment();

  Stride stride = Stride::instruction;
  double speed = 8;  ///< steps a second
  bool motion = true;
  /// Otherwise sources are shown only when they are asked for, as before a question is answered.
  bool tells_cause = true;
  /// Otherwise only accesses are counted, for a reader who has yet to meet sectors and wavefronts.
  bool counts_transfers = true;
  Follow follow;
  Colouring colouring = Colouring::value;

  /// Kept while the player stands still, in place of the last event's thread.
  std::optional<std::uint32_t> chosen_thread;

  /// A place in a block that the leader's trace lacks, for whoever can run the program again.
  std::optional<model::Moment> wanted;

  /// A side whose chosen number is to be followed in `flow`, for whoever chooses the view.
  std::optional<std::size_t> wanted_sources;

  /// A view that a click has asked for, for whoever chooses the view; else empty.
  std::string wanted_view;

  /// Leaves the second side out of all views, until a presenter reveals it.
  bool second_side_hidden = false;

  /// The number of sides that views draw.
  [[nodiscard]] std::size_t shown() const { return second_side_hidden && size() > 1 ? 1 : size(); }

 private:
  /// The other side's latest access to the element that this one is to, or `no_access`.
  [[nodiscard]] model::AccessId same_element(std::size_t side, model::AccessId access) const;
  bool move(std::size_t side, const model::Moment& moment, unsigned lane);
  void bring_along();
  void highlight();
  bool step_by_source_line(Direction direction);
  bool step_between_blocks(Stride by, Direction direction);

  std::vector<Side> sides_;
  std::unique_ptr<Alignment> alignment_;
  std::vector<std::string> cell_phrases_;
  std::size_t leader_ = 0;
  bool linked_ = true;
  /// A viewpoint has named a block for each side. Each keeps its own until the leader leaves.
  bool blocks_named_ = false;
  std::optional<Direction> playing_;
  bool plays_phases_ = false;
  double steps_owed_ = 0;
};

}  // namespace smemlab::replay
