#pragma once

#include <map>
#include <set>
#include <unordered_set>

#include "model/launch.h"
#include "sim/addresses.h"
#include "sim/follow/follower.h"
#include "sim/follow/term_memory.h"

namespace smemlab::sim {

/// Keeps beside each value of a launch the term that made it. What only indices and arguments go
/// into has none.
class TermFollower final : public Follower {
 public:
  struct Store {
    std::uint64_t block = 0;
    std::uint32_t thread = 0;
    model::Location location;
  };

  /// The stores to `watched` addresses of global memory are followed however many others there are.
  explicit TermFollower(const std::set<Address>& watched) : watched_(watched) {}

  void begin_block(Machine& machine) override;
  const Op* run(Machine& machine, const Op* op) override;
  void pass(Frame& to, Slot slot, Frame& from, Slot value, LaneMask lanes) override;
  void shuffle(Machine& machine, const Strand& strand,
               const Row<std::uint8_t>& lanes_read) override;
  void reduce(Machine& machine, const Strand& strand, LaneMask members) override;
  void unset_register(Machine& machine, Slot slot, model::Id variable) override;
  void unset_stack(Machine& machine, const UnsetVariable& variable) override;

  [[nodiscard]] const formula::TermGraph& graph() const { return graph_; }
  /// Of a watched address, which holds `bits` by now. Zero unless all its bytes were stored to.
  formula::TermId result(Address address, unsigned size, std::uint64_t bits);
  /// To any watched address.
  [[nodiscard]] const std::optional<Store>& last_store() const { return last_store_; }

 private:
  using TermId = formula::TermId;

  /// A register's lanes, as an op finds them.
  struct Operand {
    Row<std::uint64_t> bits{};
    Row<TermId> terms{};
    Type type;
  };
  struct OfBlock {
    TermMemory shared;
    TermMemory stacks;
    std::array<Row<TermId>, warp_size> offered{};  ///< by warp
  };

  // Registers: `term_follower.cpp`.
  Operand read(Frame& frame, Slot slot, LaneMask lanes);
  [[nodiscard]] bool is_data(TermId term) const;
  TermId or_number(TermId term, std::uint64_t bits, Type type);
  TermId or_number(const Operand& operand, unsigned lane) {
    return or_number(operand.terms[lane], operand.bits[lane], operand.type);
  }
  TermId operate(formula::Term term, std::uint64_t bits, std::span<const TermId> operands,
                 bool on_pairs);
  TermId because(TermId number, TermId reason);
  TermId narrowed(TermId whole, std::uint64_t bits, std::uint64_t mask);
  [[nodiscard]] static model::Location locate(const Machine& machine, const Frame& frame,
                                              const Op* op);
  const Op* compute(Machine& machine, const Op* op);
  const Op* load_argument(Machine& machine, const Op* op);
  const Op* move_field(Machine& machine, const Op* op);
  const Op* leave_function(Machine& machine, const Op* op, formula::Term function);
  void collect_garbage(Machine& machine);

  // Memory: `term_accesses.cpp`.
  TermId load(Machine& machine, unsigned lane, Address address, formula::Term leaf);
  TermId load_global(Machine& machine, Address address, formula::Term leaf);
  void store(Machine& machine, unsigned lane, Address address, TermId value, formula::Term stored);
  const Op* transfer(Machine& machine, const Op* op);
  const Op* update(Machine& machine, const Op* op);

  const std::set<Address>& watched_;
  formula::TermGraph graph_;
  std::map<const Machine*, OfBlock> blocks_;
  OfBlock* block_ = nullptr;  ///< the running one
  TermMemory global_;
  std::unordered_map<const Op*, formula::Term> operations_;
  std::unordered_map<const Routine*, std::optional<formula::Term>> functions_;
  std::size_t next_collection_ = 1 << 20;
  std::optional<Store> last_store_;
};

}  // namespace smemlab::sim
