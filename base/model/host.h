#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "model/program.h"

/// What the host program asked of the CUDA runtime.
namespace smemlab::model {

/// Memory that the runtime knows of.
struct Allocation {
  enum class Kind : std::uint8_t {
    device,
    symbol,  ///< a `__device__` or `__constant__` variable
    pinned,
    managed,
    registered,
  };

  Kind kind = Kind::device;
  std::uint64_t size = 0;
  std::string name;  ///< of the symbol, or of the kernel parameter that last pointed into it
  Id element_type = no_id;
  std::uint64_t address = 0;  ///< as kernels see it

  bool operator==(const Allocation&) const = default;
};

/// Bytes of an allocation, from the first that a copy touches to its last.
struct HostRange {
  Id allocation = no_id;  ///< `no_id` for the host's ordinary memory
  std::uint64_t offset = 0;
  std::uint64_t size = 0;

  bool operator==(const HostRange&) const = default;
};

/// Streams and `cudaEvent_t`s are numbered in the order of their creation.
using StreamId = std::uint32_t;
inline constexpr StreamId legacy_stream = 0;
inline constexpr StreamId per_thread_stream = 1;

/// One call that succeeded.
struct HostEvent {
  enum class Kind : std::uint8_t {
    allocate,  ///< `to`
    free,      ///< `to`
    copy,      ///< `from` to `to`
    fill,      ///< `to`
    launch,    ///< `number` is its `Launch::index`
    create_stream,
    record,             ///< the `cudaEvent_t` with this `number`
    stream_wait_event,  ///< the stream waits for that event
    wait_event,         ///< the host does, or has asked and found it complete
    wait_stream,
    wait_device,
  };

  Kind kind = Kind::allocate;
  StreamId stream = legacy_stream;
  /// It was an `...Async` call or a launch; of `create_stream`, the stream is
  /// `cudaStreamNonBlocking`.
  bool asynchronous = false;
  std::uint32_t number = 0;
  HostRange to;
  HostRange from;

  bool operator==(const HostEvent&) const = default;
};

/// The host's side of a run, from its start and in order.
struct HostActivity {
  static constexpr std::size_t most_events = 1U << 14;

  std::vector<Allocation> allocations;
  std::vector<HostEvent> events;
  bool truncated = false;  ///< more events followed

  bool operator==(const HostActivity&) const = default;
};

}  // namespace smemlab::model
