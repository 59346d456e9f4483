#pragma once

#include <atomic>
#include <chrono>
#include <exception>
#include <mutex>
#include <optional>
#include <stop_token>
#include <thread>
#include <vector>

#include "gpu/probes/decoder.h"

namespace smemlab::gpu {

/// Reads the rings on several threads for as long as one launch runs.
class Drain {
 public:
  struct Result {
    std::optional<model::Event> deadlock;    ///< a barrier where a block waits for ever
    std::optional<model::Event> unfinished;  ///< the last event of a block that didn't end
  };

  Drain(log::Shared& shared, const device::LaunchRequest& request, const Decoding& decoding,
        unsigned most_threads);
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
    std::optional<BlockDecoder> block;
    std::chrono::steady_clock::time_point last_record;
  };

  void work(unsigned first_slot, unsigned stride, unsigned slots);
  bool read(Ring& ring);
  void decode(Ring& ring, std::span<const log::Word> record);
  void close(Ring& ring, model::BlockEnd end);
  void join();

  log::Shared& shared_;
  const device::LaunchRequest& request_;
  const Decoding& decoding_;
  std::stop_source hopeless_;
  std::atomic<bool> kernel_ended_{false};
  std::mutex mutex_;
  Result result_;
  std::exception_ptr error_;
  std::vector<std::jthread> workers_;
};

}  // namespace smemlab::gpu
