#pragma once

#include <driver_types.h>

#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <string>

#include "device/device.h"
#include "runtime/core/host_buffers.h"
#include "runtime/core/reporter.h"

namespace smemlab::runtime {

using device::Address;

inline Address address_of(const void* pointer) { return reinterpret_cast<Address>(pointer); }
inline void* pointer_to(Address address) { return reinterpret_cast<void*>(address); }

struct Allocation {
  /// Pinned and managed memory is mapped host memory: real managed memory is never used.
  using Kind = model::Allocation::Kind;
  Kind kind = Kind::device;
  Address start = 0;
  std::uint64_t size = 0;
  std::string name = "device memory";
  model::Id element_type = model::no_id;
  model::Id id = model::no_id;  ///< in the `HostLog`
  std::uint64_t guard = 0;      ///< spare bytes on either side
  Address base = 0;             ///< what the device gave, guards included
  bool is_variable = false;     ///< a `__managed__` one, which lasts as long as the program
  model::HostStack call;        ///< that made it

  [[nodiscard]] bool on_device() const { return kind <= Kind::symbol; }
};

/// The stream of a call that names none: the legacy one, unless the program was compiled with
/// `--default-stream per-thread`.
model::StreamId default_stream();

/// One side of a copy: rows `pitch` bytes apart, in slices `slice` bytes apart.
struct Rows {
  Address start = 0;
  std::uint64_t pitch = 0;
  std::uint64_t slice = 0;
};

/// Device bytes that have reached the host.
struct ArrivedRow {
  Address from = 0;
  std::span<const std::uint8_t> bytes;
};

/// The memory that the program got from the runtime. Calls throw `device::CudaError`.
class Memory {
 public:
  Memory(device::Device& device, Reporter& reporter, const Setup& setup,
         const model::Program& program);

  /// Zero for no bytes.
  Address allocate(Allocation::Kind kind, std::uint64_t size);
  /// For the runtime's own use, which is no part of a script.
  Address allocate_unrecorded(Allocation::Kind kind, std::uint64_t size);
  void release(Address start, std::initializer_list<Allocation::Kind> allowed);
  /// Lets kernels reach the program's own memory.
  void map(void* pointer, std::uint64_t size);
  /// Makes memory known that came from elsewhere.
  void adopt(const Allocation& allocation);
  /// Releases all but the `__managed__` variables.
  void reset();

  /// The allocation around `address`, or null.
  [[nodiscard]] Allocation* find(Address address);

  [[nodiscard]] const std::map<Address, Allocation>& allocations() const { return allocations_; }

  /// Null outside the allocations, and in a run that is not checked.
  [[nodiscard]] check::Usage* usage_at(Address address);
  /// Of an address outside the allocations. Any thread may ask during a launch.
  [[nodiscard]] check::PointerHistory history_of(Address address) const;
  /// Reports the calls that have made many allocations which are still there.
  void check_leaks();

  /// Is told of the rows of one allocation that a call has brought to the host.
  std::function<void(std::span<const ArrivedRow>)> on_arrival;
  /// Is told where in the host's memory a copy to the device starts.
  std::function<void(Address)> on_upload;
  /// Is told of an allocation that is about to be freed.
  std::function<void(const Allocation&)> on_release;
  [[nodiscard]] HostBuffers& host_buffers() { return host_buffers_; }
  /// Where the host has the stand-ins of `__constant__` and `__device__` variables.
  std::set<Address> variable_stand_ins;

  void copy(Rows to, Rows from, cudaExtent extent, cudaMemcpyKind direction);
  void fill(Rows to, int byte, cudaExtent extent);

  // These two pass the checks by. The bytes lie in one allocation or variable.
  void read(Address from, std::span<std::uint8_t> bytes);
  void write(Address to, std::span<const std::uint8_t> bytes);

  // For a library that works on the host. `role` names the argument.
  /// Gives the rows without their gaps.
  std::vector<std::uint8_t> fetch(Rows from, cudaExtent extent, std::string_view role);
  /// The rows count as written by work on `stream` that the host has not waited for.
  void deliver(Rows to, cudaExtent extent, const void* bytes, model::StreamId stream,
               const std::string& function);

  std::uint64_t frees = 0;  ///< so far

  /// A launch got `address` through a parameter, whose name and type its allocation takes.
  void passed_to_kernel(Address address, const std::string& name, model::Id element_type);
  /// The stream of the `...Async` call that is being served; nothing during any other call.
  std::optional<model::StreamId> queued_on;

  void count_launch() { ++launches_; }
  /// The host reads mapped memory in place, so its readbacks are taken when it waits for kernels.
  void read_back_mapped();

 private:
  const Allocation* check(Rows rows, cudaExtent extent, bool of_device, std::string_view role);
  void copy_row(Address to, bool to_device, Address from, bool from_device, std::uint64_t size);
  void read_back(const Allocation& source, Address from, Rows host, cudaExtent extent);
  void record_copy(Rows to, Rows from, cudaExtent extent, std::uint64_t host_room);
  void give_back(const Allocation& allocation);
  void check_rows(Rows to, Rows from, cudaExtent extent, std::string name, bool blocks,
                  bool fills_host_buffer = false);
  void check_direction(Address to, Address from, cudaMemcpyKind direction);
  std::uint64_t check_host_side(Rows rows, cudaExtent extent, bool is_written);
  [[noreturn]] void fail_for_pointer(Address address, const std::string& reason) const;
  [[noreturn]] void fail_for_host_side(Address address, std::string_view role);
  Address allocate_on_device(std::uint64_t size);
  void free_on_device(const Allocation& allocation);
  [[nodiscard]] model::HostEvent event(model::HostEvent::Kind kind, model::HostRange to = {},
                                       model::HostRange from = {}) const;

  device::Device& device_;
  Reporter& reporter_;
  const Setup& setup_;
  const model::Program& program_;
  std::map<Address, Allocation> allocations_;
  std::set<Address> unread_mapped_;
  HostBuffers host_buffers_{setup_.host_variables};
  std::deque<Allocation> freed_;  ///< the latest first, each with the call that freed it
  /// A GPU would hand freed addresses out again at once, and a stale pointer would then look right.
  std::deque<Allocation> held_back_;
  std::uint64_t held_back_bytes_ = 0;
  std::uint32_t launches_ = 0;
  std::uint32_t mapped_since_ = 0;  ///< the first launch after mapped memory was last read back
};

}  // namespace smemlab::runtime
