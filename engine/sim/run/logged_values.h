#pragma once

#include <algorithm>
#include <vector>

#include "model/activity.h"
#include "sim/run/warp.h"

namespace smemlab::sim {

/// Thrown when a replayed block does what its log doesn't have, or needs a value that it lacks.
struct LeftTheLog {};

/// Each thread's shared and global accesses in an earlier run of a block, to be met again in order.
class LoggedValues {
 public:
  /// `log` must outlive this.
  LoggedValues(const model::Activity& log, std::size_t threads);

  [[nodiscard]] bool is_next(unsigned thread, const ptx::Instruction& access) const {
    const Queue& queue = threads_[queue_of(thread, access.semantics)];
    return queue.next < queue.accesses.size() && queue.accesses[queue.next].site == access.site;
  }

  /// The thread's next access, once `is_next` has said that it has one.
  [[nodiscard]] model::AccessId next(unsigned thread, const ptx::Instruction& access) const {
    const Queue& queue = threads_[queue_of(thread, access.semantics)];
    return queue.accesses[queue.next].id;
  }

  /// The log's position just after the thread's last access.
  [[nodiscard]] std::uint32_t position(unsigned thread) const {
    const Queue& queue = threads_[queue_of(thread, {})];
    return queue.next == 0 ? 0 : queue.accesses[queue.next - 1].event + 1;
  }
  [[nodiscard]] bool is_used_up() const {
    return std::ranges::all_of(
        threads_, [](const Queue& queue) { return queue.next == queue.accesses.size(); });
  }

  /// Takes a thread's next access. Gives bytes of its lane's own for it to work on, which hold what
  /// it found there; null if that was not logged.
  std::uint8_t* take(unsigned thread, const ptx::Instruction& access, unsigned width);

 private:
  struct Access {
    model::Id site = model::no_id;
    model::AccessId id = 0;
    std::uint32_t event = 0;
    const std::uint8_t* value = nullptr;
  };
  struct Queue {
    std::vector<Access> accesses;
    std::size_t next = 0;
  };

  /// The stores of a thread's copies have a queue of their own, since they land at any time.
  static std::size_t queue_of(unsigned thread, model::Semantics said) {
    return (2 * thread) + (said.operation() == model::Operation::async_copy ? 1 : 0);
  }

  std::vector<Queue> threads_;
  alignas(16) Row<std::array<std::uint8_t, 16>> bytes_{};
};

}  // namespace smemlab::sim
