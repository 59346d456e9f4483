#include "sim/run/abreast.h"

#include <algorithm>
#include <utility>

namespace smemlab::sim {
namespace {

class Abreast {
 public:
  Abreast(Machine& machine, const Op* op) : machine_(machine), op_(op) {}

  /// Takes the warps from `first` on, up to one that is ready to do something else.
  std::size_t gather(std::size_t first) {
    for (; first < machine_.warps.size(); ++first) {
      Warp& warp = machine_.warps[first];
      if (warp.ready.empty()) continue;
      const Strand* strand = warp.ready.only();
      if (strand == nullptr || strand->op != op_ || strand->yielded ||
          machine_.bad_values.must_follow(warp, strand->frame))
        break;
      all_[count_++] = {strand->frame->base(), strand->lanes, strand->frame, &warp};
    }
    return first;
  }

  [[nodiscard]] std::size_t count() const { return count_; }

  RestOfRound run(std::size_t end, bool is_everyone) {
    rest_ = {members().front().warp->index, end};
    for (const Member& member : members()) member.warp->ready.take_hindmost();
    machine_.is_followed = machine_.runs_free = false;
    while (step(is_everyone)) {
    }
    for (const Member& member : members().subspan(put_back_)) put_back(member, op_);
    return rest_;
  }

 private:
  [[nodiscard]] std::span<Member> members() { return std::span(all_).first(count_); }

  void put_back(const Member& member, const Op* op) {
    member.warp->ready.add({member.frame, op, member.lanes});
    ++put_back_;
  }

  /// The first `count` members have run the op, and the others have not.
  bool part_after(std::size_t count) {
    machine_.clock += count;
    for (const Member& member : members().first(count)) put_back(member, op_ + 1);
    return false;
  }

  bool go_on(const Op* next) {
    machine_.clock += count_;
    op_ = next;
    return true;
  }

  /// Each of these returns whether the members stay together.
  bool step(bool is_everyone) {
    while (op_->effect == Effect::none) compute();
    if (op_->effect == Effect::branch) return branch();
    if (op_->effect == Effect::call) return call();
    if (op_->effect != Effect::access) return false;
    if (const std::size_t done = access_stacks(); done != 0)
      return done == count_ ? go_on(op_ + 1) : part_after(done);
    return is_everyone && access_in_turn();
  }

  /// Runs the op for the member at `index`, and for any that its handler takes along. Returns the
  /// index after those, or `index` if the op was not run.
  std::size_t run_from(std::size_t index) {
    machine_.switch_to(all_[index]);
    machine_.others = members().subspan(index + 1);
    const bool is_done = op_->run(machine_, op_) != op_;
    const std::size_t left = std::exchange(machine_.others, {}).size();
    return is_done ? count_ - left : index;
  }

  void compute() {
    for (std::size_t done = 0; done < count_;) done = run_from(done);
    go_on(op_ + 1);
  }

  bool branch() {
    LaneMask taken = all_lanes;
    LaneMask passed = 0;
    if (const Slot guard = op_->slots[0]) {
      taken = 0;
      for (const Member& member : members()) {
        const LaneMask set = predicate(member.registers, guard);
        taken |= set & member.lanes;
        passed |= ~set & member.lanes;
      }
      if (op_->mode.variant == 0) std::swap(taken, passed);
    }
    if (taken == 0) return go_on(op_ + 1);
    return passed == 0 && (op_->immediate > 0 || iterate()) && go_on(op_ + op_->immediate);
  }

  /// An iteration that ends a turn is left to each warp.
  bool iterate() {
    const auto spins = [](const Member& member) { return member.warp->spin.spinning(); };
    if (rest_.turn_left == 1 || std::ranges::any_of(members(), spins)) return false;
    --rest_.turn_left;
    for (const Member& member : members()) member.warp->lonely_iterations = 0;
    machine_.switch_to(members().front());
    machine_.watch_deadline(op_);
    return true;
  }

  bool call() {
    if (machine_.recorder.samples_at(op_)) return false;
    // Members that came to a function from different calls return to different places.
    const auto is_alike = [&](const Member& member) {
      return member.frame->call == members().front().frame->call;
    };
    if (!std::ranges::all_of(members(), is_alike)) return false;
    const Op* next = nullptr;
    for (Member& member : members()) {
      machine_.switch_to(member);
      next = op_->run(machine_, op_);
      member.registers = machine_.registers;
      member.frame = machine_.frame;
    }
    return go_on(next);
  }

  /// Returns how many members' accesses were to their own stacks, and are done.
  std::size_t access_stacks() {
    std::size_t done = 0;
    machine_.is_before_turn = true;
    while (done < count_) {
      const std::size_t next = run_from(done);
      if (std::exchange(done, next) == next) break;
    }
    machine_.is_before_turn = false;
    return done;
  }

  /// A whole round, unless an access does not end its turn.
  bool access_in_turn() {
    for (std::size_t done = 0; done < count_;) {
      machine_.turn_left = rest_.turn_left;
      done = run_from(done);
      if (machine_.turn_left <= 0 && !machine_.paused) continue;
      rest_.next = all_[done - 1].warp->index;
      return part_after(done);
    }
    rest_.turn_left = Machine::turn_length;
    return go_on(op_ + 1);
  }

  Machine& machine_;
  const Op* op_;
  std::array<Member, warp_size> all_;
  std::size_t count_ = 0;
  std::size_t put_back_ = 0;
  RestOfRound rest_;
};

}  // namespace

bool may_run_abreast(const Machine& machine) {
  return machine.rerun.follower == nullptr && machine.logged == nullptr &&
         !machine.code.kernel().traits.reads_clock;
}

RestOfRound run_abreast(Machine& machine, std::size_t first, bool opens_round) {
  const Strand* leader = machine.warps[first].ready.only();
  if (leader == nullptr || leader->op->effect == Effect::any) return {first, first + 1};
  Abreast abreast(machine, leader->op);
  const std::size_t end = abreast.gather(first);
  const bool is_everyone = opens_round && end == machine.warps.size();
  if (abreast.count() < (is_everyone ? 1 : 2)) return {first, first + 1};
  return abreast.run(end, is_everyone);
}

}  // namespace smemlab::sim
