// PTX ISA, "Parallel Synchronization and Communication Instructions: mbarrier". The object is
// opaque, so here it is a word that only needs atomic additions: the arrivals that are pending in
// its low bits, above them those that each phase expects, and the phase in its top bit.

#include "ptx/instructions.h"
#include "ptx/lowering/lowering.h"

namespace smemlab::ptx {
namespace {

constexpr unsigned count_bits = 24;
constexpr unsigned phase_shift = 63;

class Mbarrier {
 public:
  Mbarrier(BodyWriter& out, const Instruction& instruction)
      : out_(out),
        operands_(instruction.operands),
        address_(std::ranges::find(operands_, Operand::Kind::address, &Operand::kind)),
        space_(space_of(instruction)),
        is_relaxed_(instruction.has("relaxed")) {}

  [[nodiscard]] bool has_address() const { return address_ != operands_.end(); }
  [[nodiscard]] bool has_argument() const {
    return has_address() && address_ + 1 != operands_.end();
  }

  void initialise() { out_.add("st" + space_ + ".b64", {*address_, in_both_counts(count())}); }

  /// `drops`: later phases expect fewer.
  void arrive(bool drops) {
    const Operand arrivals = count();
    const Operand state =
        add(drops ? in_both_counts(arrivals) : arrivals, model::Operation::arrival);
    if (address_ != operands_.begin() && operands_[0].name != "_")
      out_.add("mov.b64", {operands_[0], state});
    complete_if_last(state, arrivals, drops);
  }

  /// Unless it `counts`, the arrival only holds the phase back until the copies are done.
  void arrive_with_copies(bool counts) {
    const Operand state = add(number(counts ? 1 : 0), model::Operation::arrival_of_copies);
    if (counts) complete_if_last(state, number(1), false);
  }

  /// Only a test that succeeds acquires.
  void test(bool by_parity) {
    const Operand awaited =
        by_parity ? out_.compute("b64", "shl.b64", {count(), number(phase_shift)}) : address_[1];
    const Operand state = out_.compute("b64", "ld.relaxed.cta" + space_ + ".b64", {*address_});
    out_.add("setp.lt.s64",
             {operands_[0], out_.compute("b64", "xor.b64", {state, awaited}), number(0)});
    describe_as(out_.add((is_relaxed_ ? "ld.relaxed.cta" : "ld.acquire.cta") + space_ + ".b64",
                         {out_.new_register("b64"), *address_}, {operands_[0].name}),
                model::Operation::end_of_phase);
  }

 private:
  /// The operand after the address, or 1.
  Operand count() {
    const Operand narrow =
        out_.compute("b32", "mov.b32", {has_argument() ? address_[1] : number(1)});
    return out_.compute("b64", "cvt.u64.u32", {narrow});
  }

  Operand in_both_counts(const Operand& count) {
    return out_.compute("b64", "mul.lo.u64", {count, number((1U << count_bits) + 1)});
  }

  /// Takes `arrivals` off the word, and gives what it held.
  Operand add(const Operand& arrivals, model::Operation operation) {
    const Operand less = out_.compute("b64", "sub.s64", {number(0), arrivals});
    Operand state = out_.new_register("b64");
    describe_as(
        out_.add((is_relaxed_ ? "atom.relaxed.cta" : "atom.release.cta") + space_ + ".add.u64",
                 {state, *address_, less}),
        operation);
    return state;
  }

  void complete_if_last(const Operand& state, const Operand& arrivals, bool drops) {
    const auto field = [&](unsigned first) {
      return out_.compute("b64", "bfe.u64", {state, number(first), number(count_bits)});
    };
    const Operand last = out_.compute("pred", "setp.eq.u64", {field(0), arrivals});
    const Operand expected =
        out_.compute("b64", "sub.s64", {field(count_bits), drops ? arrivals : number(0)});
    const Operand next =
        out_.compute("b64", "or.b64", {expected, number(std::uint64_t{1} << phase_shift)});
    describe_as(out_.add("red.relaxed.cta" + space_ + ".add.u64", {*address_, next}, {last.name}),
                model::Operation::arrival);
  }

  BodyWriter& out_;
  const std::vector<Operand>& operands_;
  std::vector<Operand>::const_iterator address_;
  std::string space_;
  bool is_relaxed_;
};

}  // namespace

bool lower_mbarrier(BodyWriter& out, const Instruction& barrier) {
  if (barrier.has("pending_count") && barrier.operands.size() == 2) {
    const Operand low = out.compute("b32", "cvt.u32.u64", {barrier.operands[1]});
    out.add("and.b32", {barrier.operands[0], low, number((1U << count_bits) - 1)});
    return true;
  }
  Mbarrier lowered(out, barrier);
  if (!lowered.has_address() || barrier.has("bulk") || barrier.has("expect_tx") ||
      barrier.has("complete_tx") || barrier.has("shared::cluster"))
    return false;
  if (barrier.opcode == "cp") {
    lowered.arrive_with_copies(barrier.has("noinc"));
  } else if (barrier.has("arrive") || barrier.has("arrive_drop")) {
    lowered.arrive(barrier.has("arrive_drop"));
  } else if (barrier.has("init")) {
    lowered.initialise();
  } else if ((barrier.has("test_wait") || barrier.has("try_wait")) && lowered.has_argument()) {
    lowered.test(barrier.has("parity"));
  } else {
    return barrier.has("inval");
  }
  return true;
}

}  // namespace smemlab::ptx
