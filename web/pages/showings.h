#pragma once

#include <map>
#include <set>

#include "model/stream.h"
#include "projector/showing.h"
#include "replay/player.h"

namespace smemlab::web {

/// What the pictures of one page are drawn from: its runs, and where each row of cards opens.
class Showings {
 public:
  /// Of the view, with the player as it stands. Gives the showing's number.
  std::size_t add(const replay::Player& player, std::string_view view, Room room);

  /// Markup of each side's pictures, for a reader without scripts. Only a page's first showing has
  /// any, unless they are large.
  [[nodiscard]] std::vector<std::string> plain_pictures(std::size_t showing) const;

  [[nodiscard]] const model::Trace& run(std::size_t number) const { return *runs_.at(number); }

  /// For a `Projector`: compressed, in base64, and within `most_bytes` if that can be. Long runs
  /// first lose the blocks that no showing opens with, and then leave only still pictures.
  [[nodiscard]] std::string packed(std::size_t most_bytes) const;

  /// The same for a projector in the same browser, as it is.
  [[nodiscard]] std::string bytes() const;

 private:
  using Place = std::pair<std::uint32_t, std::uint64_t>;  ///< a launch and a block
  enum class Blocks : std::uint8_t { all, shown };

  /// Nothing if it is too long for a browser's memory.
  [[nodiscard]] std::optional<std::string> bytes_with(const std::set<std::size_t>& runs,
                                                      Blocks which) const;
  [[nodiscard]] std::string within(std::size_t most_bytes, model::Codec pack) const;
  [[nodiscard]] bool keeps(std::size_t run, const model::Block& block, Blocks which) const;
  [[nodiscard]] std::size_t bytes_kept(std::size_t run, Blocks which) const;

  std::vector<std::shared_ptr<const model::Trace>> runs_;
  std::vector<std::set<Place>> blocks_shown_;  ///< by run
  std::vector<Showing> showings_;
  mutable std::map<std::size_t, nlohmann::json> stills_;  ///< by showing, each drawn once
};

}  // namespace smemlab::web
