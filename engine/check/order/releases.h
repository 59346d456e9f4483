#pragma once

#include <algorithm>
#include <atomic>
#include <map>
#include <optional>
#include <queue>
#include <unordered_map>
#include <vector>

#include "model/lanes.h"
#include "support/spin_lock.h"

namespace smemlab::check {

/// What some lanes of one warp did at one position.
struct Stamp {
  std::uint64_t block = 0;
  model::Position position = 0;
  LaneMask lanes = 0;
  std::uint8_t warp = 0;
};

/// What the fences, flags and named barriers of one launch have put in order. Thread-safe.
///
/// A vector clock would need an entry for each thread that ever took a lock. Here a set of accesses
/// is a node of a graph instead: a few of its own, and all those of its two parents. Passing a set
/// on takes constant time, and a question searches back only as far as the access that it is about.
class Releases {
 public:
  /// A set of accesses. Zero is the empty one, and parents have lower numbers than their children.
  using Node = std::uint32_t;

  /// A node's own accesses, all of one block.
  struct Cover {
    std::uint64_t block = 0;
    model::Position floor = 0;   ///< all that the block did before this position
    model::Position before = 0;  ///< and what `lanes` did before this one
    model::Position also = 0;    ///< and at this one: the write that releases
    LaneMask lanes = 0;
    std::uint8_t warp = 0;
  };

  /// How far a search has come. The next question about the same set goes on from there.
  struct Search {
    Node root = 0;
    std::priority_queue<Node> open;
    std::map<std::uint64_t, std::vector<Node>> found;  ///< by block
  };

  /// Forgets the last launch.
  void reset();

  Node join(Node one, Node other) {
    return one == 0 || other == 0 || one == other ? std::max(one, other) : join_two(one, other);
  }
  /// `now` is where the cover's block stands.
  Node add(const Cover& cover, Node one, Node other, model::Position now);

  /// Whether the set holds the access of every lane. Yes, once there has been too much to follow.
  bool holds(Node set, Stamp access, Search& search);

  /// What has been released to all blocks through one global address, until `reset`.
  using Channel = std::atomic<Node>;
  /// Null if nothing has been.
  [[nodiscard]] Channel* find_channel(std::uint64_t address);
  Channel& open_channel(std::uint64_t address);
  void release_to(Channel& channel, Node set);

  [[nodiscard]] bool gave_up() const { return gave_up_; }

 private:
  struct Entry {
    Cover cover;
    std::array<Node, 2> parents{};
  };

  /// Threads would queue for one lock, so blocks and addresses are spread over many.
  struct alignas(64) Shard {
    SpinLock mutex;
    /// By block: where it stood when each of its nodes was made.
    std::unordered_map<std::uint64_t, std::vector<std::pair<model::Position, Node>>> made;
    std::unordered_map<std::uint64_t, Channel> channels;  ///< by address
  };
  // These keep memory below 300 MB.
  static constexpr std::size_t chunk_nodes = 1 << 12;
  static constexpr std::size_t most_nodes = 1 << 22;

  Node join_two(Node one, Node other);
  Node append(const Entry& entry);
  /// An entry never changes, and whoever knows of a node has come after its making.
  [[nodiscard]] const Entry& entry_of(Node node) const {
    return chunks_[node / chunk_nodes].load(std::memory_order_acquire)[node % chunk_nodes];
  }
  Shard& shard_of(std::uint64_t key) { return shards_[key % shards_.size()]; }
  [[nodiscard]] std::optional<Node> first_since(const Stamp& access);
  [[nodiscard]] LaneMask lanes_in(Node node, const Stamp& access) const;

  std::array<Shard, 61> shards_;
  std::array<std::atomic<Entry*>, most_nodes / chunk_nodes> chunks_{};
  SpinLock chunks_mutex_;
  std::vector<std::vector<Entry>> owned_chunks_;
  alignas(64) std::atomic<std::uint64_t> next_node_ = 1;
  alignas(64) std::atomic<std::int64_t> credit_ = 0;  ///< steps that searches may still take
  alignas(64) std::atomic<bool> any_released_ = false;
  std::atomic<bool> gave_up_ = false;
};

}  // namespace smemlab::check
