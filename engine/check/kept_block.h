#pragma once

#include <atomic>
#include <cstdint>
#include <vector>

#include "model/trace.h"

namespace smemlab::check {

/// A memory limit that all the kept blocks of a run share.
class Budget {
 public:
  explicit Budget(std::size_t bytes) : left_(bytes) {}

  [[nodiscard]] bool take(std::size_t bytes);
  void give_back(std::size_t bytes) { left_ += bytes; }

 private:
  std::atomic<std::size_t> left_;
};

/// A copy of a block's activity, from its start and for as long as there is room.
class KeptBlock {
 public:
  /// Six to ten million accesses, by how many values of variables come with them. WebAssembly
  /// has 2 GB for the block and all its copies, so it keeps an eighth.
  static constexpr std::size_t most_bytes = std::size_t{sizeof(void*) == 8 ? 256 : 32} << 20;

  KeptBlock(model::Block block, Budget& budget) : block_(std::move(block)), budget_(budget) {}
  ~KeptBlock() { budget_.give_back(borrowed_); }
  KeptBlock(const KeptBlock&) = delete;
  KeptBlock& operator=(const KeptBlock&) = delete;

  void append(const model::Activity& activity);
  void set_faults(std::vector<model::Fault> faults);

  [[nodiscard]] const model::Block& block() const { return block_; }
  [[nodiscard]] std::size_t bytes() const { return borrowed_; }

  /// Leaves the bytes spent: whoever receives the block holds them from now on.
  const model::Block& hand_over() {
    borrowed_ = 0;
    handed_over_ = true;
    return block_;
  }
  [[nodiscard]] bool is_handed_over() const { return handed_over_; }

 private:
  model::Block block_;
  Budget& budget_;
  std::size_t borrowed_ = 0;
  bool handed_over_ = false;
};

}  // namespace smemlab::check
