#pragma once

#include <map>
#include <vector>

#include "check/occurrences.h"
#include "model/copy_groups.h"

namespace smemlab::check {

/// A block's asynchronous copies, from their start to the wait that covers them. It goes by the
/// rules alone, and not by when an engine had the data land.
class PendingCopies {
 public:
  /// A copy may write as early as its start and as late as its wait, so it counts as a store at
  /// both. That store is the activity's one event.
  struct Completion {
    model::Activity store;
    LineId line = 0;
  };

  void begin_block(const model::Launch& launch);

  /// Takes in a copy's start, a commit, a wait, or an access to an `mbarrier`.
  std::vector<Completion> observe(const model::Activity& activity, const model::Event& event,
                                  model::Position position, LineId line);

  [[nodiscard]] bool any() const { return pending_words_ != 0; }

  /// The start of the copy that is under way to one of these bytes, or null.
  [[nodiscard]] const Part* writing(std::int64_t offset, unsigned width) const;

 private:
  struct Copy {
    model::Activity start;  ///< of one event, at its position
    LineId line = 0;
  };

  /// Calls `visit(Part&)` for each word of a lane's part that lies in shared memory.
  void for_each_word(const Part& part, auto&& visit);
  void end(const Part& part);

  std::array<model::CopyGroups<Copy>, model::warp_size> warps_;
  std::vector<Part> words_;  ///< with no width where nothing is pending
  std::size_t pending_words_ = 0;
  std::uint32_t shared_bytes_ = 0;
  bool was_used_ = false;
  /// By the offset of the `mbarrier` that some thread must wait at.
  std::map<std::int64_t, std::vector<Part>> at_barriers_;
};

}  // namespace smemlab::check
