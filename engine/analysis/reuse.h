#pragma once

#include <atomic>
#include <vector>

#include "analysis/footprint.h"
#include "analysis/wording.h"

namespace smemlab::analysis {

/// The declarations that can no longer be a `no-reuse` finding. All blocks share it, so that each
/// stops looking at an array once any has seen it reused.
class ClearedArrays {
 public:
  explicit ClearedArrays(const Catalog& catalog)
      : catalog_(catalog), cleared_(catalog.program().arrays.size()) {}
  ClearedArrays(const ClearedArrays& other) : ClearedArrays(other.catalog_) {
    for (trace::Id array = 0; array < cleared_.size(); ++array) {
      if (other.has(array)) add(array);
    }
  }

  bool operator==(const ClearedArrays& other) const { return cleared_ == other.cleared_; }

  [[nodiscard]] bool has(trace::Id array) const {
    return array == trace::no_id ||
           cleared_[catalog_.declaration(array)].load(std::memory_order_relaxed);
  }
  void add(trace::Id array) {
    if (!has(array)) cleared_[catalog_.declaration(array)].store(true, std::memory_order_relaxed);
  }

 private:
  const Catalog& catalog_;
  std::vector<std::atomic<bool>> cleared_;
};

/// Looks for a thread that reads a byte whose last writer is another thread. Every array that is
/// touched gets a tally, which is a finding only if the array is never cleared.
class Reuse {
 public:
  void begin_block() { writers_.clear(); }
  void add(const Step& step, ClearedArrays& cleared, BlockLog& log);

 private:
  std::vector<std::uint16_t> writers_;  ///< by byte: the thread plus one
};

void describe_no_reuse(const Wording& words, trace::Finding& finding);

}  // namespace smemlab::analysis
