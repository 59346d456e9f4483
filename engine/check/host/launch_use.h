#pragma once

#include <span>
#include <vector>

#include "check/global/page.h"

namespace smemlab::check {

/// The global memory that one launch has read and written, and which block wrote what.
struct LaunchUse {
  struct Reads {
    std::uint64_t address = 0;  ///< of a page
    PageMask bytes{};
  };
  struct Writer {
    static constexpr std::uint32_t several = ~std::uint32_t{0};

    std::uint64_t address = 0;
    std::uint32_t size = 0;
    std::uint32_t block = several;
  };

  // Both are ordered by address.
  std::vector<Reads> pages;
  std::vector<Writer> writers;

  /// Pages come in order.
  void add(std::uint64_t page_address, std::span<const Segment> segments,
           std::span<const PendingUse> other_reads);

  /// Null if the launch did not write the byte.
  [[nodiscard]] const Writer* writer_of(std::uint64_t address) const;
};

}  // namespace smemlab::check
