#include "sim/memory.h"

#include <driver_types.h>

#include "support/text.h"

namespace smemlab::sim {
namespace {

constexpr std::uint64_t host_alignment = 256;

// The first allocations are so far apart that no 32-bit index leads from one into another.
constexpr Address wide_gap = Address{1} << 37;
constexpr Address narrow_gap = Address{1} << 20;
constexpr Address narrow_start = 0xE000'0000'0000;

}  // namespace

const Allocation& Memory::allocate(std::uint64_t size, Allocation::Kind kind,
                                   std::optional<Address> at) {
  const bool on_heap = kind == Allocation::Kind::heap;
  const bool fits = size <= std::min<std::uint64_t>(available(), SIZE_MAX / 2) &&
                    (!on_heap || size + heap_used_ < heap_capacity);
  Entry entry{{}, {fits ? std::calloc(size + host_alignment + line_size, 1) : nullptr, &std::free}};
  if (!entry.storage) {
    throw device::CudaError(cudaErrorMemoryAllocation,
                            "the simulator has no room for " + counted(size, "byte"));
  }
  const Address host = align_up(reinterpret_cast<Address>(entry.storage.get()), host_alignment);
  const Address address = at ? *at : kind == Allocation::Kind::mapped ? host : place(size);
  entry.allocation = {address, size, reinterpret_cast<std::uint8_t*>(host), kind};
  used_ += size;
  if (on_heap) heap_used_ += size;
  return entries_.emplace(address, std::move(entry)).first->second.allocation;
}

void Memory::borrow(std::uint8_t* bytes, std::uint64_t size) {
  const auto address = reinterpret_cast<Address>(bytes);
  entries_.emplace(address,
                   Entry{{address, size, bytes, Allocation::Kind::mapped}, {nullptr, &std::free}});
}

// Addresses are used again only when all have been used, so that a stale pointer stays invalid.
Address Memory::place(std::uint64_t size) {
  for (;;) {
    if (next_ + size + narrow_gap > global_end) next_ = narrow_start;
    const Address address = next_;
    const Address gap = address < narrow_start ? wide_gap : narrow_gap;
    next_ = align_up(address + size, gap) + gap;
    const auto after = entries_.lower_bound(next_);
    if (after == entries_.begin()) return address;
    const Allocation& last = std::prev(after)->second.allocation;
    if (last.address + last.size < address) return address;
    next_ = align_up(last.address + last.size, gap) + gap;
  }
}

void Memory::free(Address address, Allocation::Kind kind) {
  const auto found = entries_.find(address);
  if (found == entries_.end() || found->second.allocation.kind != kind) {
    throw device::CudaError(cudaErrorInvalidValue, "nothing was allocated at the freed address");
  }
  if (found->second.storage) used_ -= found->second.allocation.size;
  if (kind == Allocation::Kind::heap) heap_used_ -= found->second.allocation.size;
  entries_.erase(found);
}

const Allocation* Memory::nearest(Address address) const {
  const auto after = entries_.upper_bound(address);
  const Allocation* best = nullptr;
  Address distance = 0;
  if (after != entries_.begin()) {
    best = &std::prev(after)->second.allocation;
    if (address - best->address < best->size) return best;
    distance = address - best->address - best->size;
  }
  if (after != entries_.end() && (best == nullptr || after->first - address < distance)) {
    best = &after->second.allocation;
    distance = after->first - address;
  }
  if (best == nullptr) return nullptr;
  // Any host pointer is fairly close to mapped memory.
  const bool spaced = best->kind != Allocation::Kind::mapped && best->address < narrow_start;
  return distance <= (spaced ? wide_gap : narrow_gap) / 2 ? best : nullptr;
}

std::span<std::uint8_t> Memory::bytes(Address address, std::uint64_t size) const {
  if (size == 0) return {};
  const Allocation* allocation = nearest(address);
  if (allocation == nullptr || !allocation->holds(address, size)) {
    throw device::CudaError(cudaErrorInvalidValue, "the range lies outside device memory");
  }
  return {allocation->bytes + (address - allocation->address), size};
}

}  // namespace smemlab::sim
