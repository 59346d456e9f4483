// PTX ISA, "Control Flow Instructions": `call`, `ret` and `exit`.

#include <driver_types.h>

#include <algorithm>

#include "device/unsupported.h"
#include "ptx/instructions.h"
#include "sim/follow/follower.h"
#include "sim/instructions/lanes.h"
#include "sim/run/barriers.h"

namespace smemlab::sim {
namespace {

/// Goes on in another frame, unless the place there must be compared with other strands'.
const Op* continue_at(Machine& machine, const Strand& strand) {
  if (machine.runs_free || (machine.warp->ready.empty() && strand.lanes == machine.lanes)) {
    machine.switch_to(strand.frame);
    return strand.op;
  }
  machine.warp->ready.add(strand);
  return nullptr;
}

void pass(const Machine& machine, Frame& to, const std::vector<Slot>& slots, Frame& from,
          const std::vector<Slot>& values, LaneMask lanes) {
  for (std::size_t index = 0; index < std::min(slots.size(), values.size()); ++index) {
    assign(to.base(), slots[index], from.base(), values[index], lanes);
    if (machine.warp->was_tainted) to.taints.copy(slots[index], from.taints, values[index], lanes);
    if (Follower* follower = machine.rerun.follower)
      follower->pass(to, slots[index], from, values[index], lanes);
  }
}

Routine& routine_for(Machine& machine, const Op* op, const Call& call,
                     const ptx::Function& callee) {
  if (!callee.defined) machine.refuse(op, device::feature_name(callee));
  if (!machine.code.is_decoded(callee)) machine.require_turn();
  Routine& routine = machine.code.routine(callee);
  const auto fit = [](const std::vector<Slot>& a, const std::vector<Slot>& b) {
    return std::ranges::equal(a, b, {}, &Slot::width, &Slot::width);
  };
  if (callee.is_kernel || !fit(call.arguments, routine.parameters) ||
      (!call.results.empty() && !fit(call.results, routine.results))) {
    machine.fail(op, cudaErrorLaunchFailure,
                 machine.thread_name(lowest_lane(machine.lanes)) + " calls `" + callee.name +
                     "` with the wrong parameters");
  }
  return routine;
}

Strand enter(Machine& machine, const Op* op, const Call& call, Routine& routine, LaneMask lanes) {
  machine.watch_deadline(op);
  machine.recorder.sample(machine, {machine.frame, op, lanes});
  Frame* callee = machine.enter(routine, op, lanes);
  pass(machine, *callee, routine.parameters, *machine.frame, call.arguments, lanes);
  return {callee, routine.ops.data(), lanes};
}

/// `op->immediate` is an index into `Routine::calls`.
const Op* call_directly(Machine& machine, const Op* op) {
  Call& call = machine.frame->routine->calls[op->immediate];
  if (call.routine == nullptr) {
    machine.require_turn();
    call.routine = &routine_for(machine, op, call, *call.function);
  }
  return continue_at(machine, enter(machine, op, call, *call.routine, machine.lanes));
}

const Op* call_through_pointer(Machine& machine, const Op* op) {
  const Call& call = machine.frame->routine->calls[op->immediate];
  const u64* pointers = row<u64>(machine.registers, op->slots[0]);
  for (LaneMask rest = machine.lanes; rest != 0;) {
    const unsigned leader = lowest_lane(rest);
    const ptx::Function* callee = machine.code.image().function_at(pointers[leader]);
    if (callee == nullptr) {
      machine.fail(
          op, cudaErrorInvalidPc,
          machine.thread_name(leader) + " calls through a pointer that is no device function's");
    }
    LaneMask same = 0;
    for_each_lane(rest, [&](unsigned lane) {
      same |= pointers[lane] == pointers[leader] ? lane_bits[lane] : 0;
    });
    machine.warp->ready.add(
        enter(machine, op, call, routine_for(machine, op, call, *callee), same));
    rest &= ~same;
  }
  return nullptr;
}

const Op* run_return(Machine& machine, const Op* /*op*/) {
  Frame* callee = machine.frame;
  Frame* caller = callee->caller;
  pass(machine, *caller, caller->routine->calls[callee->call->immediate].results, *callee,
       callee->routine->results, machine.lanes);
  machine.leave(callee);
  return continue_at(machine, {caller, callee->call + 1, machine.lanes});
}

const Op* run_exit(Machine& machine, const Op* op) {
  Warp& warp = *machine.warp;
  machine.recorder.event(model::EventKind::exit, warp, machine.at(op));
  for (Frame* frame = machine.frame; frame != nullptr; frame = frame->caller) machine.leave(frame);
  warp.live &= ~machine.lanes;
  settle_meetings(machine);
  settle_signals(machine);
  return nullptr;
}

/// The registers behind a call's list of arguments or results. `formals` give literals their types.
std::vector<Slot> call_slots(Decoder& decoder, const ptx::Operand& list,
                             const std::vector<ptx::Variable>& formals) {
  std::vector<Slot> slots;
  for (std::size_t index = 0; index < list.parts.size(); ++index) {
    const ptx::Operand& part = list.parts[index];
    if (decoder.registers().declaration(part.name) != nullptr) {
      std::ranges::copy(decoder.registers().all_of(part.name), std::back_inserter(slots));
    } else {
      require(index < formals.size());
      slots.push_back(decoder.read(part, type_named(formals[index].type).value_or(b64)));
    }
  }
  return slots;
}

void decode_invocation(Decoder& decoder) {
  const auto is_list = [&](std::size_t index) {
    return index < decoder.operand_count() &&
           decoder.operand(index).kind == ptx::Operand::Kind::list;
  };
  const std::size_t target = ptx::call_target(decoder.instruction());
  Call call{.function = decoder.code().image().function(decoder.operand(target).name)};
  const std::vector<ptx::Variable> unknown;
  if (is_list(target + 1)) {
    call.arguments = call_slots(decoder, decoder.operand(target + 1),
                                call.function != nullptr ? call.function->parameters : unknown);
  }
  if (is_list(0)) call.results = call_slots(decoder, decoder.operand(0), unknown);
  for (const Slot result : call.results) decoder.registers().define(result);

  Op op{.run = call_directly,
        .immediate = std::ssize(decoder.routine().calls),
        .fate = decoder.fate()};
  if (call.function == nullptr) {
    op.run = call_through_pointer;
    op.slots[0] = decoder.read(target, b64);
  } else if (const Handler handler = builtin(call)) {
    op.run = handler;
  } else {
    op.effect = Effect::call;
  }
  decoder.routine().calls.push_back(std::move(call));
  decoder.emit(op);
}

}  // namespace

bool decode_call(Decoder& decoder, std::string_view opcode) {
  if (opcode != "call" && opcode != "ret" && opcode != "exit") return false;
  decoder.take("uni");
  if (opcode == "call") {
    decode_invocation(decoder);
  } else if (opcode == "exit" || decoder.function().is_kernel) {
    decoder.emit({.run = run_exit});
  } else {
    decoder.emit({.run = run_return, .effect = Effect::call});
  }
  return true;
}

}  // namespace smemlab::sim
