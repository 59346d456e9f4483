// PTX ISA, "Control Flow Instructions": branches, with `trap` and `nanosleep`.

#include <driver_types.h>

#include <thread>

#include "sim/instructions/lanes.h"

namespace smemlab::sim {
namespace {

/// After so many iterations, lanes in a loop stop keeping the rest of their warp waiting.
constexpr unsigned max_lonely_iterations = 1U << 14;

/// Accounts for a branch backwards. Returns whether the lanes should let others run first.
bool iterate(Machine& machine, const Op* op) {
  Warp& warp = *machine.warp;
  machine.watch_deadline(op);
  if (--machine.turn_left <= 0) machine.end_turn();
  warp.lonely_iterations = warp.ready.empty() ? 0 : warp.lonely_iterations + 1;
  if (!warp.spin.spinning() && warp.lonely_iterations < max_lonely_iterations) return false;
  warp.spin.reset();
  warp.lonely_iterations = 0;
  machine.end_turn();
  return true;
}

const Op* take_branch(Machine& machine, const Op* op, LaneMask taken) {
  if (taken == 0) return op + 1;
  const Op* target = op + op->immediate;
  const bool yields = op->immediate <= 0 && iterate(machine, op);
  if (taken == machine.lanes && !yields) return target;
  ReadyStrands& ready = machine.warp->ready;
  if (ready.empty()) machine.warp->lonely_iterations = 0;
  ready.add({machine.frame, target, taken, yields});
  if (taken != machine.lanes) ready.add({machine.frame, op + 1, machine.lanes & ~taken});
  return nullptr;
}

const Op* run_jump(Machine& machine, const Op* op) {
  return take_branch(machine, op, machine.lanes);
}

template <bool TakenIf>
const Op* run_branch(Machine& machine, const Op* op) {
  const LaneMask set = predicate(machine.registers, op->slots[0]);
  return take_branch(machine, op, (TakenIf ? set : ~set) & machine.lanes);
}

const Op* run_trap(Machine& machine, const Op* op) {
  if (const std::string_view did = op->source->misalignment; !did.empty()) {
    machine.fail(op, cudaErrorMisalignedAddress,
                 machine.thread_name(lowest_lane(machine.lanes)) + " " + std::string(did));
  }
  machine.fail(op, cudaErrorLaunchFailure,
               machine.thread_name(lowest_lane(machine.lanes)) + " stopped the kernel with a trap");
}

const Op* run_refusal(Machine& machine, const Op* op) {
  machine.refuse(op, machine.frame->routine->refusals[op->immediate]);
}

/// Whatever the lanes wait for is up to other lanes, or to a thread of the host.
const Op* run_sleep(Machine& machine, const Op* op) {
  machine.clock += row<u32>(machine.registers, op->slots[0])[lowest_lane(machine.lanes)];
  machine.warp->spin.slept();
  std::this_thread::yield();
  return op + 1;
}

}  // namespace

Op jump() { return {.run = run_jump, .effect = Effect::branch}; }

Op branch(Slot predicate, bool taken_if) {
  return {.run = taken_if ? run_branch<true> : run_branch<false>,
          .slots = {predicate},
          .mode = {.variant = static_cast<u8>(taken_if)},
          .flow = Flow::branch,
          .effect = Effect::branch};
}

Op trap() { return {.run = run_trap}; }

Op refusal(std::size_t index) { return {.run = run_refusal, .immediate = static_cast<i64>(index)}; }

bool decode_control(Decoder& decoder, std::string_view opcode) {
  if (opcode == "trap" || opcode == "brkpt") {
    decoder.emit(trap());
  } else if (opcode == "nanosleep") {
    decoder.take_type();
    decoder.emit({.run = run_sleep, .slots = {decoder.read(0, b32)}});
  } else {
    return false;
  }
  return true;
}

}  // namespace smemlab::sim
