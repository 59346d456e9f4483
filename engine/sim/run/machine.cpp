#include "sim/run/machine.h"

#include <driver_types.h>

#include <algorithm>
#include <utility>

#include "model/values.h"
#include "sim/follow/follower.h"
#include "support/text.h"

namespace smemlab::sim {
namespace {

constexpr std::uint32_t max_call_depth = 1024;
constexpr std::uint64_t max_local_bytes = std::uint64_t{512} << 10;
constexpr unsigned deadline_check_interval = 256;
constexpr std::uint64_t overtime_ops = 1 << 20;
constexpr std::uint64_t counted_overtime_ops = 1 << 15;

}  // namespace

Machine::Machine(KernelCode& kernel_code, Frames& kernel_frames, Memory& device_memory,
                 const model::Launch& this_launch, std::span<std::uint8_t> shared_memory,
                 const model::Detail& detail, Deadline time_limit)
    : warps((this_launch.block.count() + warp_size - 1) / warp_size),
      shared(shared_memory),
      code(kernel_code),
      frames(kernel_frames),
      memory(device_memory),
      launch(this_launch),
      origins(kernel_code.image().origins()),
      recorder(detail, shared_memory),
      deadline(time_limit),
      until_deadline_check(deadline_check_interval) {
  for (unsigned thread = 0; thread < launch.block.count(); ++thread) {
    Warp& owner = warps[thread / warp_size];
    const model::Dim3 index = launch.block.at(thread);
    owner.index = thread / warp_size;
    owner.thread_index[0][thread % warp_size] = index.x;
    owner.thread_index[1][thread % warp_size] = index.y;
    owner.thread_index[2][thread % warp_size] = index.z;
  }
}

void Machine::begin_block(std::uint64_t index) {
  block_index = launch.grid.at(index);
  block = index;
  named_barriers = {};
  bad_values.begin_block();
  if (rerun.follower != nullptr) rerun.follower->begin_block(*this);
  Routine& routine = code.routine(code.entry());
  for (Warp& each : warps) {
    const auto threads = std::min<std::uint64_t>(launch.block.count() - each.thread(0), warp_size);
    warp = &each;
    each.stacks.clear();
    each.copies.clear();
    each.spin = {};
    each.last_global_read = {nullptr, 0};
    each.lonely_iterations = 0;
    frame = nullptr;
    lanes = each.live = all_lanes >> (warp_size - threads);
    frame = enter(routine, routine.ops.data(), lanes);
    each.ready.add(at(routine.ops.data()));
    watch_deadline(routine.ops.data());
  }
}

Frame* Machine::idle_frame(Routine& routine) {
  if (Frame* idle = frames.take_idle(routine)) return idle;
  Frame* fresh = frames.make(routine);
  for (const Constant& constant : routine.constants) {
    broadcast(fresh->base(), constant.slot, constant.value, all_lanes);
  }
  std::byte* const running_registers = std::exchange(registers, fresh->base());
  const LaneMask running_lanes = std::exchange(lanes, all_lanes);
  for (const Op& op : routine.setup) op.run(*this, &op);
  registers = running_registers;
  lanes = running_lanes;
  return fresh;
}

Frame* Machine::enter(Routine& routine, const Op* call, LaneMask entering) {
  std::uint64_t local_start = 0;
  if (frame != nullptr) {
    for (Frame* callee : frame->callees) {
      if (callee->call != call || callee->routine != &routine) continue;
      callee->lanes |= entering;
      return callee;
    }
    if (frame->depth == max_call_depth) {
      fail(call, cudaErrorIllegalAddress,
           thread_name(lowest_lane(entering)) + " overflowed its stack: its calls are nested " +
               with_commas(max_call_depth) + " deep");
    }
    local_start = frame->local_end;
  }
  if (routine.local_bytes != 0) {
    local_start = align_up(local_start, routine.local_alignment);
    if (local_start + routine.local_bytes > max_local_bytes) {
      fail(call, cudaErrorIllegalAddress,
           thread_name(lowest_lane(entering)) + " overflowed its stack: its local variables need " +
               counted(local_start + routine.local_bytes, "byte"));
    }
    warp->stacks.reserve(local_start + routine.local_bytes);
  }
  Frame* callee = idle_frame(routine);
  callee->caller = frame;
  callee->call = call;
  callee->lanes = entering;
  callee->local_start = static_cast<std::uint32_t>(local_start);
  callee->local_end = static_cast<std::uint32_t>(local_start + routine.local_bytes);
  callee->taints.clear_from(0);
  callee->depth = 0;
  callee->path = 0;
  if (frame != nullptr) {
    const model::Id id = call->source->call;
    callee->depth = frame->depth + 1;
    callee->path = id == model::no_id ? frame->path : model::enter_call(frame->path, id);
    frame->callees.push_back(callee);
  }
  return callee;
}

void Machine::leave(Frame* left) const {
  if (warp->was_tainted) {
    left->taints.clear_from(0, lanes);
    if (left->local_end != left->local_start)
      warp->stack_taints.clear_from(left->local_start / 4, lanes);
  }
  left->lanes &= ~lanes;
  if (left->lanes != 0) return;
  if (left->caller != nullptr) std::erase(left->caller->callees, left);
  frames.give_back(left);
}

std::string Machine::thread_name(unsigned lane) const {
  return "thread " + model::index_name(launch.block, warp->thread(lane)) + " of block " +
         model::index_name(launch.grid, block);
}

model::Location Machine::locate(const Strand& strand) const {
  const model::Location location = code.image().program().locate(
      strand.op->source->site, strand.frame != nullptr ? strand.frame->path : 0);
  return location.known() ? location : code.kernel().declared;
}

void Machine::fail(const Op* op, int error, const std::string& message) const {
  throw Stop{{error,
              {model::Problem::Kind::program_failed, "in `" + code.kernel().name + "`, " + message,
               locate(at(op))}}};
}

void Machine::give_up(const Op* op, const std::string& message, bool past_limit) const {
  throw Stop{{0, {model::Problem::Kind::not_done, message, locate(at(op)), past_limit}}};
}

void Machine::check_deadline(const Op* op) {
  until_deadline_check = deadline_check_interval;
  if (clock > speculation_ops) require_turn();
  if (rerun.stop.stop_requested() || clock - first_op >= rerun.most_ops)
    give_up(op, "it takes too long", true);
  if (!overtime_) {
    if (clock < last_clock && std::chrono::steady_clock::now() < deadline) return;
    require_turn();
    overtime_ = {.end = clock + (clock < last_clock ? overtime_ops : counted_overtime_ops)};
  }
  // An inner loop may end and start again, so the one to blame is the outermost that goes round.
  until_deadline_check = 1;
  const bool loops =
      op->source->opcode == "bra" && code.image().program().locate(op->source->site, 0).known();
  const std::pair extent(-std::int64_t{frame->depth}, -op->immediate);
  if (loops && (!overtime_->loop.known() || extent > overtime_->extent))
    overtime_ = {overtime_->end, locate(at(op)), extent, thread_name(lowest_lane(lanes))};
  if (clock < overtime_->end) return;
  const std::string start = clock - counted_overtime_ops >= last_clock
                                ? "it was stopped for doing far more work than is allowed, while "
                                : "the time limit ran out while ";
  if (!overtime_->loop.known())
    give_up(op,
            start + thread_name(lowest_lane(lanes)) + " was running `" + code.kernel().name + "`",
            true);
  throw Stop{{0,
              {model::Problem::Kind::not_done,
               start + overtime_->thread + " was in the loop at line " +
                   std::to_string(overtime_->loop.line) + " of `" + code.kernel().name + "`",
               overtime_->loop, true}}};
}

}  // namespace smemlab::sim
