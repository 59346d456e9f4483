#pragma once

#include "presentation/slide.h"
#include "replay/player.h"

/// Where a slide puts the player.
namespace smemlab::presentation {

/// Moves a player that shows the slide's runs to its moments, cells and colouring. A stage that
/// does not compile has no side. False if a moment that the step describes was not found; the rest
/// still applies.
bool direct(replay::Player& player, const Slide& slide);

void keep_secrets(replay::Player& player, const Secrets& secrets);

/// A place on a slide's timeline, in the block of the side that leads.
struct Stop {
  std::string label;  ///< "load", "step 4"
  model::Position position = 0;
};

/// The label of a stop that is no phase's end.
inline constexpr const char* this_moment = "this moment";

struct Timeline {
  std::size_t leader = 0;
  std::vector<Stop> stops;  ///< the block's start, the end of each phase, and the present moment
  std::size_t present = 0;  ///< the stop at which the player stands

  void go_to(replay::Player& player, std::size_t stop) const;
};

/// Needs a player that has a side. A view that doesn't change with time has one stop.
Timeline timeline_of(const replay::Player& player, std::string_view view);

}  // namespace smemlab::presentation
