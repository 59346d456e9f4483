#include "gpu/probes/log_memory.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace smemlab::gpu {

LogMemory::LogMemory(device::Device& device)
    : device_(device),
      shared_(static_cast<log::Shared*>(device.allocate_mapped(sizeof(log::Shared)))) {}

void LogMemory::grow(device::Symbol& memory, std::uint64_t bytes) {
  if (bytes <= memory.size) return;
  if (memory.size != 0) device_.free(std::exchange(memory, {}).address);
  memory = {device_.allocate(bytes), bytes};
  if (&memory == &slots_ || &memory == &marks_)
    device_.write(memory.address, std::vector<std::uint8_t>(bytes));
}

std::span<log::Ring> LogMemory::provide_slots(std::size_t count, log::Config& config) {
  if (count > rings_.size()) {
    discard_slots();
    rings_ = {static_cast<log::Ring*>(device_.allocate_mapped(count * sizeof(log::Ring))), count};
    grow(slots_, count * sizeof(log::Slot));
    grow(recollections_, count * sizeof(log::Recollection));
  }
  config.rings = rings_.data();
  config.slots = reinterpret_cast<log::Slot*>(slots_.address);
  config.recollections = reinterpret_cast<log::Recollection*>(recollections_.address);
  config.slot_mask = std::bit_ceil(count) - 1;
  return rings_.first(count);
}

void LogMemory::provide_copies(std::uint64_t threads, log::Config& config) {
  grow(copies_, threads * sizeof(log::Copies));
  config.copies = copies_.address;
}

void LogMemory::provide_marks(std::uint64_t blocks, log::Config& config) {
  grow(marks_, std::bit_ceil(blocks) * sizeof *config.marks);
  config.marks = reinterpret_cast<unsigned*>(marks_.address);
  config.mark = ++mark_;
}

void LogMemory::discard_slots() {
  if (rings_.empty()) return;
  device_.free_mapped(std::exchange(rings_, {}).data());
  device_.free(std::exchange(slots_, {}).address);
}

}  // namespace smemlab::gpu
