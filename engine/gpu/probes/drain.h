#pragma once

#include <atomic>
#include <chrono>
#include <exception>
#include <mutex>
#include <optional>
#include <stop_token>
#include <thread>
#include <vector>

#include "gpu/probes/block_reader.h"

namespace smemlab::gpu {

/// Reads the rings on several threads for as long as one launch runs.
class Drain {
 public:
  struct Result {
    std::optional<model::Event> deadlock;    ///< a barrier where a block waits for ever
    std::optional<model::Event> unfinished;  ///< the last event of a block that didn't end
    bool stopped_reading = false;
    device::Seconds for_whole{};  ///< that reading all blocks would take, at least
  };

  /// It stops reading, and so silences the probes, once the launch proves too long for the
  /// request's allowance.
  Drain(log::Shared& shared, std::span<log::Ring> rings, const device::LaunchRequest& request,
        const Decoding& decoding, unsigned most_threads);
  ~Drain();
  Drain(const Drain&) = delete;
  Drain& operator=(const Drain&) = delete;

  /// Is requested when the kernel can never end, and is not worth waiting for.
  [[nodiscard]] std::stop_token hopeless() const { return hopeless_.get_token(); }

  /// Call once the launch has returned. Reads what is left, and rethrows an observer's exception.
  Result finish();

 private:
  struct Ring {
    unsigned slot = 0;
    BlockReader block;
    std::chrono::steady_clock::time_point last_record;
    unsigned begun_blocks = 0;  ///< that are not yet counted
  };

  void work(unsigned first_slot, unsigned end_slot);
  [[nodiscard]] device::Seconds time_for_whole() const;
  [[nodiscard]] bool is_too_long() const;
  void wait_in_silence();
  bool read(Ring& ring);
  void decode(Ring& ring, std::span<const log::Word> record);
  void close(Ring& ring, model::BlockEnd end);
  void join();

  log::Shared& shared_;
  std::span<log::Ring> rings_;
  const device::LaunchRequest& request_;
  const Decoding& decoding_;
  std::stop_source hopeless_;
  std::atomic<bool> kernel_ended_{false};
  const std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
  std::atomic<std::uint64_t> begun_blocks_ = 0;
  std::atomic<bool> stops_reading_ = false;
  std::atomic<unsigned> readers_ = 0;
  std::mutex mutex_;
  Result result_;
  std::exception_ptr error_;
  std::vector<std::jthread> workers_;
};

}  // namespace smemlab::gpu
