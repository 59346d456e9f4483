#pragma once

#include <cstdint>
#include <cstdlib>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "sim/addresses.h"

namespace smemlab::sim {

struct Allocation {
  enum class Kind : std::uint8_t { global, constant, mapped, heap };

  Address address = 0;
  std::uint64_t size = 0;
  std::uint8_t* bytes = nullptr;
  Kind kind = Kind::global;
  /// The latest launch that has written to it so far: see `Speculation`.
  mutable std::optional<std::uint32_t> written_in;

  [[nodiscard]] bool holds(Address start, std::uint64_t length) const {
    return length <= size && start - address <= size - length;
  }
};

/// Everything that kernels reach by address, other than shared and local memory.
class Memory {
 public:
  static constexpr std::uint64_t capacity = std::uint64_t{8} << 30;

  /// The bytes of an allocation start on such a line, and their last one can be read whole.
  static constexpr std::size_t line_size = 64;

  /// Zeroed, and backed only as it is touched. Throws a `CudaError` if it doesn't fit. `at`
  /// must be free.
  const Allocation& allocate(std::uint64_t size, Allocation::Kind kind,
                             std::optional<Address> at = std::nullopt);
  /// Makes the host's own bytes a mapped allocation.
  void borrow(std::uint8_t* bytes, std::uint64_t size);

  /// Throws a `CudaError` unless an allocation of that kind starts there.
  void free(Address address, Allocation::Kind kind);

  /// The allocation that `address` is in or closest to; null if none is near.
  [[nodiscard]] const Allocation* nearest(Address address) const;

  /// Throws a `CudaError` unless the range lies within one allocation.
  [[nodiscard]] std::span<std::uint8_t> bytes(Address address, std::uint64_t size) const;

  [[nodiscard]] std::uint64_t available() const { return capacity - used_; }

  std::uint64_t heap_capacity = device::default_heap_bytes;  ///< for `malloc` in kernels

 private:
  struct Entry {
    Allocation allocation;
    std::unique_ptr<void, decltype(&std::free)> storage;
  };

  Address place(std::uint64_t size);

  std::map<Address, Entry> entries_;
  Address next_ = global_start;
  std::uint64_t used_ = 0;
  std::uint64_t heap_used_ = 0;
};

/// `alignment` need not be a power of two.
constexpr std::uint64_t align_up(std::uint64_t value, std::uint64_t alignment) {
  return alignment <= 1 ? value : (value + alignment - 1) / alignment * alignment;
}

}  // namespace smemlab::sim
