#pragma once

#include <map>
#include <set>

#include "sim/follow/taint.h"
#include "sim/run/warp.h"
#include "sim/simulator.h"

namespace smemlab::sim {

/// Follows a block's `model::BadValue`s to their uses. Code often reads what is undefined and then
/// discards it, so only a use is a fault. A strand pays for this only while it may meet such a
/// value.
class BadValues {
 public:
  explicit BadValues(Machine& machine) : machine_(machine) {}

  void begin_block();

  /// Whether the strand's ops must go through `run`.
  [[nodiscard]] bool must_follow(const Warp& warp, const Frame* frame) const {
    return follows_all_ || (warp.was_tainted && holds_taints(warp, frame));
  }
  /// Runs an op for the running lanes, and does the same to their taints.
  const Op* run(const Op* op);

  // What ops tell of, whether their strand is followed or not.
  void unset_register(Slot slot, model::Id variable);
  void unset_stack(const UnsetVariable& variable);
  /// The running lanes have come to a warp function, with their masks.
  void meet(const Op* op);
  /// A shuffle is complete. `sources` has the lane that each of the strand reads.
  void shuffle(const Strand& strand, LaneMask members, const Row<std::uint8_t>& sources);
  void print(const Op* op, unsigned lane, device::Address argument, unsigned size);

 private:
  using Origin = model::BadValue::Origin;
  using Use = model::BadValue::Use;
  using Taints = Row<Taint>;
  using Address = device::Address;

  struct Known {
    model::BadValue value;
    bool is_reported = false;
  };

  [[nodiscard]] bool holds_taints(const Warp& warp, const Frame* frame) const;
  [[nodiscard]] bool follows_undefined() const;
  void start_following();

  // Origins and uses.
  [[nodiscard]] model::BadValue value_at(const Strand& strand, unsigned lane, Origin origin) const;
  std::uint32_t add_origin(const model::BadValue& value);
  std::uint32_t origin_here(const Op* op, unsigned lane, Origin origin, std::uint64_t place = 0,
                            model::Id variable = model::no_id);
  [[nodiscard]] Origin origin_of(Taint taint) const {
    return origins_[taint.origin - 1].value.origin;
  }
  void use(const Op* op, unsigned lane, Taint taint, Use how, Address address = 0);

  // Registers: `bad_registers.cpp`.
  [[nodiscard]] Taints raw_taints(Slot slot) const;
  Taints used_taints(const Op* op, Slot slot);
  static void set_taints(Frame& frame, Slot slot, const Taints& taints, LaneMask lanes);
  void compute(const Op* op);
  void move_field(const Op* op);
  Row<std::uint64_t> reached_bits(const Op* op, const std::array<Taints, 6>& operands);
  void drop_products_with_zero(const Op* op, const std::array<Taints, 6>& operands, Taints& result);
  void add_overflows(const Op* op, Taints& result);
  [[nodiscard]] bool picks_special(const Op* op) const;
  const Op* run_among_floats(const Op* op);

  // Memory: `bad_memory.cpp`.
  [[nodiscard]] bool is_plain_access(const Op* op) const;
  void use_address(const Op* op);
  bool stores_plain_words_in_stacks(const Op* op);
  void transfer(const Op* op);
  void update(const Op* op);
  Taint load(const Op* op, unsigned lane, Address address, unsigned size);
  Taint load_from_stack(const Op* op, unsigned lane, std::uint32_t offset, unsigned size);
  void store(const Op* op, unsigned lane, Address address, unsigned size, Taint taint);
  void store_in_shared(std::int64_t offset, unsigned size, Taint taint);

  Machine& machine_;
  bool follows_all_ = false;
  std::vector<Known> origins_;
  std::map<std::tuple<model::Id, model::CallPath, std::uint32_t, Origin, std::uint64_t, model::Id>,
           std::uint32_t>
      numbers_;
  std::set<std::tuple<model::Id, model::CallPath, Origin, model::Id>> reported_;
  std::vector<WordTaint> shared_;  ///< empty until a word has a taint
};

}  // namespace smemlab::sim
