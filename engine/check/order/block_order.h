#pragma once

#include <array>
#include <unordered_map>
#include <utility>
#include <vector>

#include "check/order/manner.h"
#include "check/order/releases.h"
#include "check/order/warp_order.h"
#include "model/launch.h"

namespace smemlab::check {

/// Answers, for the threads of one block, "does that access happen before what this thread does
/// now?". A barrier costs one number. Threads have a state of their own only in a kernel that can
/// release.
class BlockOrder {
 public:
  /// `releases` is null for a kernel that has none.
  void begin_block(const model::Launch& launch, std::uint64_t block, Releases* releases);

  /// Must see each event before anything asks about it. `addresses` are those of an access that is
  /// not weak.
  void observe(const model::Event& event, model::Position position,
               const model::MemoryAddress* addresses) {
    if (releases_ != nullptr) pass_on(event, position, addresses);
    if (!event.is_access()) observe_meeting(event, position);
  }

  [[nodiscard]] Manner manner_of(const model::Event& access) const {
    return access.semantics.order == model::MemoryOrder::weak ? Manner{access.kind}
                                                              : strong_manner(access);
  }

  /// Those of a warp's `lanes` that are not ordered after all lanes of `earlier`.
  LaneMask unordered(unsigned warp, LaneMask lanes, const Stamp& earlier) {
    if (earlier.block == block_) {
      if (earlier.position < floor_) return 0;
      if (earlier.warp == warp)
        lanes = warps_[warp].unordered(lanes, earlier.lanes, earlier.position);
    }
    return has_acquired_ && lanes != 0 ? not_acquired(warp, lanes, earlier) : lanes;
  }

  [[nodiscard]] std::uint64_t block() const { return block_; }
  [[nodiscard]] const WarpOrder& warp(unsigned index) const { return warps_[index]; }
  [[nodiscard]] unsigned live_threads() const;
  [[nodiscard]] bool can_release() const { return releases_ != nullptr; }
  /// Whether anything but barriers and `__syncwarp` has ordered one of the block's threads.
  [[nodiscard]] bool has_acquired() const { return has_acquired_; }
  /// All that the block did before this position is ordered before what it does now.
  [[nodiscard]] model::Position floor() const { return floor_; }
  /// Whether the same things are ordered after a warp's access now as after one at `position`.
  [[nodiscard]] bool is_same_stretch(unsigned warp, model::Position position) const {
    return position >= std::max(floor_, last_release_) && !warps_[warp].synced_since(position);
  }

 private:
  using Node = Releases::Node;

  /// Whom a release is for.
  enum Reach : std::uint8_t { own_block, all_blocks };

  /// A set that grows. A thread that spins reads ever larger sets from one address, and only the
  /// latest of those is kept.
  struct Gathered {
    Node settled = 0;
    Node latest = 0;
    std::uint64_t address = 0;
  };

  /// What a thread's last fence put in order. It becomes a node only if something releases it.
  struct Fence {
    Node known = 0;
    model::Position floor = 0;
    model::Position before = 0;  ///< zero if there is none
    bool operator==(const Fence&) const = default;
  };

  /// Each array is by `Reach`.
  struct Thread {
    std::array<Gathered, 2> known;  ///< happens before what the thread does now
    std::array<Gathered, 2> seen;   ///< will, after its next fence
    Gathered seen_by_atomics;       ///< and does, for a volatile read
    std::array<Fence, 2> fence;
    std::array<Node, 2> fenced_by_others{};  ///< before a barrier at which this thread met them
    std::uint64_t swapped = 0;        ///< the address that it has released to since its fence
    std::uint64_t early_address = 0;  ///< see `Semantics::early`
    model::Semantics early;
  };

  struct NamedBarrier {
    Node arrived = 0;
    unsigned warps = 0;
    std::vector<std::pair<unsigned, LaneMask>> waiting;
  };

  [[nodiscard]] Manner strong_manner(const model::Event& access) const;
  LaneMask not_acquired(unsigned warp, LaneMask lanes, const Stamp& earlier);
  void observe_meeting(const model::Event& event, model::Position position);

  void pass_on(const model::Event& event, model::Position position,
               const model::MemoryAddress* addresses);
  void access(const model::Event& event, const model::MemoryAddress* addresses);
  Node released_widely(std::uint64_t address);
  void acquire(Thread& thread, std::uint64_t address, model::Semantics said);
  void release(unsigned thread, std::uint64_t address, model::Semantics said);
  void fence(const model::Event& event);
  void meet_in_warp(unsigned warp, LaneMask lanes);
  void meet_in_block();
  void share(std::span<Thread> threads, unsigned warp, LaneMask lanes, Thread& all, Thread& last);
  void exchange(const model::Event& event);
  void signal(const model::Event& event);
  void count_signal(unsigned warp);

  /// For changing them.
  std::span<Thread> threads_of(unsigned warp);
  Thread& thread_at(unsigned index) {
    return threads_of(index / model::warp_size)[index % model::warp_size];
  }
  Node settle(Gathered& set);
  void gather(Gathered& set, std::uint64_t address, Node more);
  Node known_to(Thread& thread);
  void learn(unsigned warp, LaneMask lanes, Node more);
  Fence fence_of(unsigned thread);
  Node node_of(const Fence& fence, unsigned warp, LaneMask lanes, Node other, model::Position also);

  std::uint64_t block_ = 0;
  model::Position floor_ = 0;
  std::array<WarpOrder, model::warp_size> warps_;

  Releases* releases_ = nullptr;
  model::Position now_ = 0;
  model::Position last_release_ = 0;
  bool has_acquired_ = false;
  bool reads_volatile_ = false;  ///< the event in hand
  bool threads_differ_ = false;  ///< since the last barrier
  /// All threads are like this one, but for those of the `unusual_warps_`, which have a bit each.
  Thread usual_;
  std::uint32_t unusual_warps_ = 0;
  std::vector<Thread> threads_;
  // By warp.
  std::array<LaneMask, model::warp_size> early_lanes_{};
  std::array<LaneMask, model::warp_size> exchanging_lanes_{};
  std::array<Node, model::warp_size>
      exchanged_{};  ///< what lanes knew that came to a shuffle or a vote
  std::unordered_map<std::uint64_t, Node> released_;      ///< to this block, by address
  std::pair<std::uint64_t, Releases::Channel*> channel_;  ///< the last one asked for
  Releases::Search search_;
  std::pair<WarpOrder::Clock, Node> last_clock_;  ///< of a `__syncwarp`, with its node
  unsigned last_clock_warp_ = 0;

  std::array<NamedBarrier, 16> barriers_;
  std::array<model::Event, model::warp_size>
      signals_;  ///< by warp: the lanes that have come so far
};

}  // namespace smemlab::check
