#include "runtime/core/host_buffers.h"

#include <sys/mman.h>

#include <atomic>
#include <cstring>
#include <map>
#include <mutex>

#include "runtime/api/call.h"
#include "runtime/core/frames.h"
#include "support/files.h"

namespace smemlab::runtime {
namespace {

/// The blocks that the program's own code has from `malloc` and `new`. The linker routes those
/// calls through the toolchain's glue, which tells of them.
class HeapBlocks {
 public:
  void add(std::uint64_t start, std::uint64_t size) {
    constexpr std::size_t most_blocks = 1 << 16;
    const std::scoped_lock lock(mutex_);
    auto next = blocks_.lower_bound(start);
    if (next != blocks_.begin() && std::prev(next)->first + std::prev(next)->second.size > start)
      --next;
    next = blocks_.erase(next, blocks_.lower_bound(start + size));
    if (blocks_.size() < most_blocks)
      blocks_.emplace_hint(next, start, Block{size, header_of(start)});
  }

  /// Zero if it is not known.
  std::uint64_t size_of(std::uint64_t start) {
    const std::scoped_lock lock(mutex_);
    const auto found = blocks_.find(start);
    return found == blocks_.end() ? 0 : found->second.size;
  }

  void remove(std::uint64_t start) {
    const std::scoped_lock lock(mutex_);
    blocks_.erase(start);
  }

  std::optional<HostRoom> room_at(std::uint64_t address) {
    const std::scoped_lock lock(mutex_);
    const auto after = blocks_.upper_bound(address);
    if (after == blocks_.begin()) return std::nullopt;
    const auto& [start, block] = *std::prev(after);
    if (address - start >= block.size || !is_host_address(start) ||
        header_of(start) != block.header)
      return std::nullopt;
    return HostRoom{start + block.size - address};
  }

 private:
  struct Block {
    std::uint64_t size = 0;
    std::uint64_t header = 0;
  };

  /// The allocator's own note of a block's size, less its flags. It tells of a block that a library
  /// has freed or resized unseen.
  [[gnu::no_sanitize_address]] static std::uint64_t header_of(std::uint64_t start) {
    return start % check::page_size == 0 ? 0
                                         : *reinterpret_cast<const std::uint64_t*>(start - 8) >> 3;
  }

  std::mutex mutex_;
  std::map<std::uint64_t, Block> blocks_;
};

std::atomic<FreeListener> free_listener = nullptr;

HeapBlocks& heap_blocks() {
  static HeapBlocks& blocks = *new HeapBlocks;  // the program allocates before and after `main`
  return blocks;
}

}  // namespace

CUDA_API void* smemlab_allocated(void* block, std::size_t size) {
  if (block != nullptr && size != 0) heap_blocks().add(address_of(block), size);
  return block;
}

/// The heap holds what the checks have left there, where a program on its own would mostly find
/// zeros. A block that is larger than any which `malloc` reuses has fresh pages.
CUDA_API void* smemlab_allocated_unset(void* block, std::size_t size) {
  constexpr std::size_t largest_reused = std::size_t{64} << 20;
  if (block != nullptr && size <= largest_reused) std::memset(block, 0, size);
  return smemlab_allocated(block, size);
}

CUDA_API void* smemlab_freeing(void* block) {
  if (block == nullptr) return block;
  if (const FreeListener listener = free_listener)
    listener(address_of(block), heap_blocks().size_of(address_of(block)));
  heap_blocks().remove(address_of(block));
  return block;
}

void listen_to_frees(FreeListener listener) { free_listener = listener; }

const std::vector<toolchain::HostVariable>& HostBuffers::variables() {
  if (!file_.empty())
    variables_ = toolchain::decode_host_variables(read_file(std::exchange(file_, {})));
  return variables_;
}

std::optional<HostRoom> HostBuffers::room_at(std::uint64_t address) {
  if (auto room = heap_blocks().room_at(address)) return room;
  const StackFrame frame = frame_around(address);
  // Variables of different scopes may share a place, and the largest counts.
  std::optional<HostRoom> largest;
  for (const toolchain::HostVariable& variable : variables()) {
    const bool is_static = variable.code_end == 0;
    if (!is_static && (frame.code < variable.code_start || frame.code >= variable.code_end))
      continue;
    const std::uint64_t offset =
        address - (is_static ? executable_base() : frame.base) - variable.place;
    if (offset < variable.size && (!largest || variable.size - offset > largest->bytes))
      largest = {variable.size - offset, variable.name};
  }
  return largest;
}

std::uint64_t pointer_at(std::uint64_t address) {
  std::uint64_t pointer = 0;
  std::memcpy(&pointer, reinterpret_cast<const void*>(address), sizeof pointer);
  return pointer;
}

bool is_host_address(std::uint64_t address) {
  return msync(reinterpret_cast<void*>(address / check::page_size * check::page_size), 1,
               MS_ASYNC) == 0;
}

}  // namespace smemlab::runtime
