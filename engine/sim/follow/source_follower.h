#pragma once

#include <map>
#include <unordered_map>

#include "model/trace.h"
#include "sim/follow/follower.h"
#include "sim/follow/source_sets.h"
#include "sim/memory.h"
#include "sim/run/logged_values.h"

namespace smemlab::sim {

/// The user's `__constant__` variables, by where the replay has them.
using ConstantVariables = std::map<const Allocation*, model::Id>;

/// Watches a replay, and notes which loads each value comes from and which lines each thread runs.
class SourceFollower final : public Follower {
 public:
  /// All three must outlive it.
  SourceFollower(const model::Block& block, const LoggedValues& logged,
                 const ConstantVariables& constants);
  SourceFollower(const SourceFollower&) = delete;
  SourceFollower& operator=(const SourceFollower&) = delete;

  /// Throws `LeftTheLog` once there is too much to keep.
  const Op* run(Machine& machine, const Op* op) override {
    before(machine, op);
    return op->run(machine, op);
  }
  void pass(Frame& to, Slot slot, Frame& from, Slot value, LaneMask lanes) override {
    to.sources.copy(slot, from.sources, value, lanes);
  }
  void shuffle(Machine& machine, const Strand& strand,
               const Row<std::uint8_t>& lanes_read) override;

  /// What it has noted. Call it once, at the end.
  model::Replay finish();

  /// In the order of the replay's `sample_steps`, not of their positions.
  std::vector<model::Sample> samples;

 private:
  using Set = SourceSets::Set;
  using Words = Row<WordSources>;

  /// A register's half that a load or a store moves.
  struct Piece {
    std::uint32_t key = 0;  ///< of its shadow
    unsigned offset = 0;    ///< within the access
    unsigned size = 0;      ///< 0 if it only extends the piece before it
    bool is_double = false;
    Words words{};
  };

  /// When a lane last came to a branch.
  struct Passage {
    std::optional<bool> condition;
    model::AccessId last_store = model::no_id;
  };

  struct OfWarp {
    Shadows<WordSources> stack;
    Words offered{};
    Row<std::pair<model::Location, model::CallPath>> lines{};
    Row<std::uint32_t> barriers{};  ///< that each lane has come to
    /// Each lane's last store to global memory, until it turns.
    Row<std::optional<model::AccessId>> last_stores{};
    std::unordered_map<const Op*, Row<Passage>> passages;
  };

  void before(Machine& machine, const Op* op);
  void add(Words& into, const Words& more, LaneMask lanes);
  Words words_of(const Frame& frame, Slot slot, LaneMask lanes);
  void compute(Machine& machine, const Op* op);
  void extract(Machine& machine, const Op* op);
  void insert(Machine& machine, const Op* op);
  void transfer(Machine& machine, const Op* op);
  void use_stack(Shadows<WordSources>& stack, bool stores, std::uint32_t at, unsigned lane,
                 Set address_from);
  Set load_constant(const Machine& machine, const Op* op, Address address, unsigned lane,
                    Set address_from);
  void hand_out(Set load, unsigned width, unsigned lane);
  void note_store(model::AccessId store, unsigned lane);
  void update(Machine& machine, const Op* op);
  void offer(Machine& machine, const Op* op);
  void note_turns(Machine& machine, const Op* op);
  void note_line(Machine& machine, const Op* op);
  [[nodiscard]] std::uint32_t position_of(const Warp& warp, unsigned lane) const;

  const model::Activity& log_;
  const LoggedValues& logged_;
  const ConstantVariables& constants_;
  model::Replay replay_;
  SourceSets sets_{replay_};
  std::vector<bool> is_global_;  ///< by access
  std::vector<std::uint32_t> after_barriers_ = std::vector<std::uint32_t>(1);
  std::array<OfWarp, warp_size> warps_;
  std::vector<Piece> pieces_;  ///< of the access in hand
};

}  // namespace smemlab::sim
