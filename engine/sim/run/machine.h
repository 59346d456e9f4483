#pragma once

#include <chrono>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "sim/follow/bad_values.h"
#include "sim/kernel_code.h"
#include "sim/run/recorder.h"
#include "sim/run/rows.h"
#include "sim/run/speculation.h"
#include "sim/simulator.h"

namespace smemlab::sim {

/// Thrown by an op to end the launch.
struct Stop {
  device::LaunchFailure failure;
};

class LoggedValues;

/// A barrier with a count of threads.
struct NamedBarrier {
  unsigned warps = 0;  ///< that have arrived
  std::vector<std::pair<Warp*, Strand>> waiting;
};

/// The one strand of a warp that runs abreast of others.
struct Member {
  std::byte* registers;
  LaneMask lanes;
  Frame* frame;
  Warp* warp;
};

/// The state of a launch: the current block, and the strand of it that is running.
struct Machine {
  using Deadline = std::chrono::steady_clock::time_point;

  /// A turn lasts this many iterations of loops. An access uses up `access_cost` of them.
  static constexpr int turn_length = 1 << 16;

  Machine(KernelCode& kernel_code, Frames& kernel_frames, Memory& device_memory,
          const model::Launch& this_launch, std::span<std::uint8_t> shared_memory,
          const model::Detail& detail, Deadline time_limit);

  Machine(const Machine&) = delete;
  Machine& operator=(const Machine&) = delete;

  // The running strand.
  std::byte* registers = nullptr;
  LaneMask lanes = 0;
  std::uintptr_t limit = 0;  ///< it stops before an op at or above this address
  Frame* frame = nullptr;
  Warp* warp = nullptr;
  /// Warps that have the running op next. A handler may run it for the first few, and take them
  /// out.
  std::span<const Member> others;
  bool is_before_turn = false;  ///< so an access that others could see returns its own op, undone
  bool is_followed = false;     ///< by `bad_values`
  bool runs_free = false;       ///< it doesn't wait for strands that are behind it
  int turn_left = 0;
  int access_cost = 0;
  bool copies_land_at_once = false;
  std::uint64_t clock = 0;  ///< counts ops

  // The block.
  std::uint64_t block = 0;
  model::Dim3 block_index;
  std::vector<Warp> warps;
  std::span<std::uint8_t> shared;
  Row<model::MemoryAddress> shared_addresses;  ///< of the access that is being recorded
  Row<model::MemoryAddress> global_addresses;
  std::array<NamedBarrier, 16> named_barriers;
  bool woke_warps =
      false;  ///< one of those has let warps go on that the scheduler took for waiting
  BadValues bad_values{*this};
  Strand last_arrival;
  Warp* last_arrival_warp = nullptr;
  unsigned last_barrier_number = 0;

  // The launch.
  KernelCode& code;
  Frames& frames;
  Memory& memory;
  const model::Launch& launch;
  model::Id origins;
  Recorder recorder;
  Deadline deadline;
  std::uint64_t last_clock = ~std::uint64_t{0};  ///< a deadline by counted work
  unsigned until_deadline_check = 1;
  bool printed = false;
  Rerun rerun;
  std::uint64_t first_op = 0;      ///< of the launch, by `clock`
  LoggedValues* logged = nullptr;  ///< stands in for shared and global memory, in a replay

  // For blocks that take turns with others.
  bool paused = false;
  bool wrote_global = false;
  std::int64_t patience = 0;         ///< runs out while the block finds global memory unchanged
  std::uint64_t slice_left = ~0ULL;  ///< global accesses until it pauses anyway

  /// After so many of its global atomics, it lets the other blocks catch up: each of two atomics is
  /// safe, and yet another block's may come between them.
  unsigned atomics_to_wait_at = 0;
  unsigned turns_to_wait = 0;  ///< for them, at most
  static constexpr unsigned most_turns_at_an_atomic = 256;

  // For blocks that run ahead of their turn.
  Speculation* speculation = nullptr;
  std::uint64_t speculation_ops = 0;  ///< beyond so many, they may be waiting for an earlier block

  /// Comes before whatever depends on all earlier blocks, or can't be taken back.
  void require_turn() const {
    if (speculation != nullptr) throw OutOfTurn{};
  }

  /// Makes all threads of a block ready at the kernel's start. Of what earlier blocks did, they
  /// can see only the clock, and device and shared memory.
  void begin_block(std::uint64_t index);

  [[nodiscard]] Strand at(const Op* op) const { return {frame, op, lanes}; }

  void switch_to(Frame* other) {
    frame = other;
    registers = other->base();
  }

  void switch_to(const Member& member) {
    registers = member.registers;
    lanes = member.lanes;
    frame = member.frame;
    warp = member.warp;
  }

  void end_turn() {
    turn_left = 0;
    limit = 0;
  }

  void count_access() {
    turn_left -= access_cost;
    if (turn_left <= 0) end_turn();
  }

  /// Lets other blocks run, once the running op is done.
  void pause() {
    require_turn();
    paused = true;
    end_turn();
  }
  [[nodiscard]] bool seems_to_wait() const { return patience <= 0; }
  void renew_patience() { patience = std::ssize(warps) * (std::int64_t{1} << 14); }
  /// `polls`: the read asks to see other threads' writes, so the block may well be waiting for one.
  void read_global(const Op* op, std::uint64_t address, bool polls) {
    const std::pair read(op, address);
    const bool repeated = std::exchange(warp->last_global_read, read) == read;
    patience -= repeated && polls ? 256 : int{repeated || polls};
    if (seems_to_wait()) pause();
  }
  /// To be called wherever a kernel could go on for ever.
  void watch_deadline(const Op* op) {
    if (--until_deadline_check == 0) check_deadline(op);
  }

  /// The frame in which `entering` lanes run `routine`, called by `call` of the running frame.
  Frame* enter(Routine& routine, const Op* call, LaneMask entering);

  /// The running lanes leave `left`.
  void leave(Frame* left) const;

  /// "thread 3 of block (1, 0)"
  [[nodiscard]] std::string thread_name(unsigned lane) const;
  [[nodiscard]] model::Location locate(const Strand& strand) const;

  /// Ends the launch as a fault would on a GPU, with a `cudaError_t`.
  [[noreturn]] void fail(const Op* op, int error, const std::string& message) const;

  /// Ends the launch because the simulator can't go on.
  [[noreturn]] void give_up(const Op* op, const std::string& message,
                            bool past_limit = false) const;

  [[noreturn]] void refuse(const Op* op, const std::string& feature) const {
    give_up(op, "the simulator doesn't support " + feature);
  }

 private:
  /// The short while after the time limit in which the launch shows which loop it is in.
  struct Overtime {
    std::uint64_t end = 0;  ///< by `clock`
    model::Location loop;
    std::pair<std::int64_t, std::int64_t> extent;  ///< greater for an outer one
    std::string thread;
  };

  void check_deadline(const Op* op);
  Frame* idle_frame(Routine& routine);

  std::optional<Overtime> overtime_;
};

}  // namespace smemlab::sim
