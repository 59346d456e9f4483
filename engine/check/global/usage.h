#pragma once

#include <map>
#include <memory>
#include <optional>

#include "check/global/page.h"
#include "check/host/stream_order.h"
#include "model/finding.h"

namespace smemlab::check {

/// A set of addresses, as stretches that don't touch.
class Ranges {
 public:
  void add(std::uint64_t start, std::uint64_t size);
  [[nodiscard]] bool holds(std::uint64_t start, std::uint64_t size) const;
  [[nodiscard]] PageMask in_page(std::uint64_t page) const;
  [[nodiscard]] std::uint64_t bytes() const { return bytes_; }

 private:
  std::map<std::uint64_t, std::uint64_t> ends_;  ///< by start
  std::uint64_t bytes_ = 0;
};

/// The copies between the host and one region, in one direction.
struct Transfers {
  Ranges ranges;
  model::HostStack call;           ///< the latest
  bool fills_host_buffer = false;  ///< any of them
};

/// The history of one region.
struct Usage {
  model::HostStack allocated;
  std::optional<Turn> allocated_in_stream;
  // Of `cudaMallocPitch`.
  std::uint64_t pitch = 0;
  std::uint64_t width = 0;

  /// The latest `cudaMemset` with a digit other than 0, and its call.
  std::pair<std::uint8_t, model::HostStack> small_fill;
  Transfers uploads;
  Transfers downloads;
  Ranges set;                               ///< by any copy or fill
  std::uint64_t stored_bytes = 0;           ///< by kernels
  std::shared_ptr<const Work> last_launch;  ///< that was given it, or wrote to it
  std::shared_ptr<const Work> last_writer;
  LineId read_line = 0;
  LineId write_line = 0;
  /// A library or a copy within the device has used it, so the user's kernels don't tell the whole.
  bool is_used_elsewhere = false;
};

/// What is known of an address that lies in no region.
struct PointerHistory {
  enum class Kind : std::uint8_t { unknown, on_host, freed };

  Kind kind = Kind::unknown;
  model::HostStack freed;
};

}  // namespace smemlab::check
