#pragma once

#include <atomic>

#include "sim/instructions/lanes.h"
#include "sim/run/logged_values.h"

/// State spaces (PTX ISA, "State Spaces"). An access in any of them is decoded as a generic one.
namespace smemlab::sim {

enum class Space : u8 { shared, local, global, constant, parameter, generic };

Space take_space(Decoder& decoder);

/// What turns an address in `space` into a generic one.
Address window_of(const Decoder& decoder, Space space);

/// Gives `op` a generic address: the register `slots[0]` plus `immediate`.
void decode_address(Decoder& decoder, const ptx::Operand& address, Space space, Op& op);

/// Takes the modifiers about scope, ordering and caches, which can't matter where every access
/// takes effect at once. Returns whether they ask to see other threads' writes.
bool take_ordering(Decoder& decoder);

/// What each running lane's access reaches.
struct Targets {
  Row<u8*> bytes;       ///< null for an access that doesn't take place
  LaneMask shared = 0;  ///< the lanes of the event in shared memory
  LaneMask global = 0;  ///< and in global memory, where one that strays has the address 0
  LaneMask stray = 0;
  bool is_sound = false;      ///< all of them take place
  bool lacks_values = false;  ///< of a replayed atomic: the log doesn't say what it found
  LaneMask speculative =
      0;                 ///< those whose bytes in device memory belong in the machine's speculation
  u8* values = nullptr;  ///< where the event's values go, if it has any
  std::optional<model::Pattern> pattern;
};

/// Finds the targets of an op with a decoded address, and records the access but for its values.
/// It redirects the `speculative` lanes, unless the access is an atomic.
void find_targets(Machine& machine, const Op* op, model::EventKind kind, unsigned width,
                  Targets& targets);

/// The allocation that an address is in or near, if an access can go straight to its bytes.
const Allocation* plain_allocation(Machine& machine, Address address, model::EventKind kind);

/// After each access to global memory. It keeps track of whether the block seems to wait for
/// others.
void note_global(Machine& machine, const Op* op, model::EventKind kind, Address first);

/// Where in its own stack each running lane's access is, if that is one sound place for all of
/// them, as for most of a debug build's variables. Otherwise negative.
i64 place_in_stacks(const Machine& machine, const Op* op, unsigned width);

/// The bytes at a generic address, without recording anything; null if they are not all there.
const u8* peek(Machine& machine, unsigned lane, Address address, unsigned size);

/// Tells the warp that `op` found memory as it was; see `SpinDetector`.
inline void note_poll(Machine& machine, const Op* op) {
  machine.warp->spin.polled(op,
                            row<u64>(machine.registers, op->slots[0])[lowest_lane(machine.lanes)]);
}

// A host thread may be using mapped memory, so each element is one access.
template <typename T>
T load_element(u8* bytes) {
  return std::atomic_ref(*reinterpret_cast<T*>(bytes)).load(std::memory_order_relaxed);
}

template <typename T>
void store_element(u8* bytes, T value) {
  std::atomic_ref(*reinterpret_cast<T*>(bytes)).store(value, std::memory_order_relaxed);
}

}  // namespace smemlab::sim
