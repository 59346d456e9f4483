#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

#include "model/detail.h"
#include "model/observer.h"
#include "model/trace.h"
#include "ptx/link.h"
#include "support/error.h"

/// What the CUDA runtime needs of an engine. Every call has finished when it returns.
namespace smemlab::device {

using Address = std::uint64_t;

/// A call that failed as it would have in CUDA. `code` is the `cudaError_t`.
class CudaError : public Error {
 public:
  CudaError(int code, const std::string& message) : Error(message), code_(code) {}
  [[nodiscard]] int code() const { return code_; }

 private:
  int code_;
};

/// While a kernel runs, a generic pointer to shared memory carries the array that it came from in
/// its top 16 bits: `origin_tag_base` plus the array's id. Each use strips them.
inline constexpr unsigned origin_tag_shift = 48;
inline constexpr std::uint64_t origin_tag_base = 0x5000;

using Seconds = std::chrono::duration<double>;

/// How long the checks of a launch may take, on a device that can also run blocks without them.
struct Allowance {
  Seconds whole{};   ///< if it would take longer, only some blocks are checked
  Seconds sample{};  ///< for those; with none, the launch is not checked at all
};

/// What became of an `Allowance`.
struct Checking {
  bool is_whole = true;
  Seconds for_whole{};  ///< that its checks take, at least; zero if there were none
  Seconds unchecked{};  ///< that the other blocks took
};

struct LaunchRequest {
  model::Launch launch;  ///< valid for the device; it fills in `shared_bytes` and `placements`
  std::vector<std::vector<std::uint8_t>> arguments;
  std::chrono::steady_clock::time_point deadline = std::chrono::steady_clock::time_point::max();
  std::stop_token abandon;             ///< the kernel can never end: don't wait for the deadline
  std::optional<Allowance> allowance;  ///< without one, every block is checked

  [[nodiscard]] bool is_unchecked() const { return allowance && allowance->sample.count() == 0; }
};

/// Why a kernel did not run to its end.
struct LaunchFailure {
  int code = 0;  ///< the sticky `cudaError_t` for a `program_failed` problem
  model::Problem problem;
  std::optional<double> seconds_needed;  ///< for the whole launch, if it was given up as too long
};

/// What kernels can take with `malloc`, unless the program asks for more.
inline constexpr std::uint64_t default_heap_bytes = std::uint64_t{8} << 20;

struct Symbol {
  Address address = 0;
  std::uint64_t size = 0;
};

struct MemoryInfo {
  std::uint64_t free = 0;
  std::uint64_t total = 0;
};

/// What a launch finds of earlier ones, beyond global memory.
struct Leftovers {
  std::vector<std::uint8_t> shared;
  std::uint64_t clock = 0;
};

class Device;

/// Runs a block again, with each load giving what it gave in another engine's run. That shows what
/// the block's threads did with their values, which no log holds.
class BlockReplayer {
 public:
  virtual ~BlockReplayer() = default;
  /// `log` is the block's whole activity on `origin`, with the values of its loads. Tells
  /// `observer` of each `BadValue` from a shuffle. Returns false if the block could not be followed
  /// to its end.
  virtual bool replay(const LaunchRequest& request, std::uint64_t block, const model::Activity& log,
                      Device& origin, model::BlockObserver& observer) = 0;

  /// Gives a kept block of a launch its `replay`, and all its threads' variables. `request.launch`
  /// has the placements that it had on `origin`.
  virtual void explain(const LaunchRequest& request, model::Block& block, Device& origin) = 0;
};

class Device {
 public:
  virtual ~Device() = default;

  [[nodiscard]] virtual model::Provenance provenance() const = 0;

  /// A `cudaDeviceAttr`, whose numbers are also the driver's; nothing for an unknown one.
  [[nodiscard]] virtual std::optional<int> attribute(int which) const = 0;
  [[nodiscard]] virtual MemoryInfo memory() const = 0;
  /// A `cudaLimit`, whose numbers are also the driver's.
  virtual void set_limit(int limit, std::uint64_t value) = 0;
  /// At most so many blocks of `threads` threads run at once, and so can wait for each other.
  [[nodiscard]] virtual std::uint64_t resident_blocks(std::uint64_t threads) const = 0;

  virtual Address allocate(std::uint64_t size) = 0;
  virtual void free(Address address) = 0;

  /// Zeroed host memory that kernels reach at the same address.
  virtual void* allocate_mapped(std::uint64_t size) = 0;
  virtual void free_mapped(void* memory) = 0;
  /// Lets kernels reach the program's own memory, at the same address.
  virtual void map(void* memory, std::uint64_t size) = 0;
  virtual void unmap(void* memory) = 0;

  // The caller has checked that the range lies within one allocation or symbol.
  virtual void write(Address to, std::span<const std::uint8_t> bytes) = 0;
  virtual void read(Address from, std::span<std::uint8_t> bytes) = 0;

  /// Replaces the device code, and gives its variables their initial values.
  virtual void load(std::shared_ptr<const ptx::Image> image) = 0;
  [[nodiscard]] virtual std::optional<Symbol> symbol(const std::string& name) = 0;

  /// Whether the last launch called `printf`, if the device can see inside.
  [[nodiscard]] virtual bool has_printed() const { return false; }

  [[nodiscard]] virtual Checking last_checking() const { return {}; }

  /// Only the simulator knows them.
  [[nodiscard]] virtual Leftovers leftovers() const { return {}; }

  /// Runs a kernel, and tells `observer` of it if the device can see inside.
  virtual std::optional<LaunchFailure> launch(const LaunchRequest& request,
                                              model::Observer& observer) = 0;
};

}  // namespace smemlab::device
