#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "toolchain/host_variables.h"

namespace smemlab::runtime {

/// What is left of one of the host's own buffers, from some address on.
struct HostRoom {
  std::uint64_t bytes = 0;
  std::string name;  ///< of a variable; empty on the heap
};

/// Knows the sizes of the program's variables, and of what its own code took from the heap.
class HostBuffers {
 public:
  /// `variables` is the build's file of them, and may be empty.
  explicit HostBuffers(std::filesystem::path variables) : file_(std::move(variables)) {}

  /// Nothing for other memory, such as a mapped file or another thread's stack.
  std::optional<HostRoom> room_at(std::uint64_t address);

  const std::vector<toolchain::HostVariable>& variables();

 private:
  std::filesystem::path file_;  ///< until it has been read
  std::vector<toolchain::HostVariable> variables_;
};

/// Is told of each block of the heap before the program frees it, on the thread that does.
using FreeListener = void (*)(std::uint64_t start, std::uint64_t size);
void listen_to_frees(FreeListener listener);

/// What the eight bytes there hold, as an address.
std::uint64_t pointer_at(std::uint64_t address);

/// Whether the process has anything at that address.
bool is_host_address(std::uint64_t address);

}  // namespace smemlab::runtime
