#pragma once

#include <optional>
#include <string>

#include "replay/player.h"

namespace smemlab::replay {

/// Where two versions of a program first store different values.
struct Difference {
  std::size_t side = 0;  ///< that makes the store
  model::Moment moment;  ///< just after it
  model::AccessId store = 0;
  std::string sentence;
  std::optional<model::Moment> other_moment;  ///< just after the other side's store, if it has one
};

/// Pairs the nth store to an element with the other run's nth to the element of that name, so that
/// another schedule, another barrier or a padded array is no difference. Looks at the blocks that
/// both runs have kept, in order.
std::optional<Difference> first_difference(const std::shared_ptr<const model::Trace>& first,
                                           const std::shared_ptr<const model::Trace>& second);

/// Takes a player with two sides there. Gives the sentence, or one that says that there is none.
std::string seek_first_difference(Player& player);

/// What `seek_first_difference` says if it finds none.
inline constexpr std::string_view no_difference =
    "No store differs in the blocks that could be compared. Atomics are left out.";

}  // namespace smemlab::replay
