#pragma once

#include <unordered_map>

#include "device/saved_launch.h"

namespace smemlab::sim {

/// The bytes of a saved launch's global memory that nothing has written so far.
class UnwrittenBytes {
 public:
  explicit UnwrittenBytes(const device::SavedMemory& memory) {
    for (const device::SavedRegion& region : memory) {
      region.for_each_page([&](auto index, auto first, auto end, auto offset) {
        for (std::uint64_t group = first / group_size; group * group_size < end; ++group) {
          if (const std::uint64_t unwritten = ~region.pages[index]->written[group]; unwritten != 0)
            groups_[((region.start + offset - first) / group_size) + group] = unwritten;
        }
      });
    }
  }

  /// A bit for each of up to eight aligned bytes.
  [[nodiscard]] unsigned among(device::Address address, unsigned size) const {
    const auto found = groups_.find(address / group_size);
    return found == groups_.end() ? 0
                                  : (found->second >> (address % group_size)) & ((1U << size) - 1);
  }

  void write(device::Address address, unsigned size) {
    if (const auto found = groups_.find(address / group_size); found != groups_.end())
      found->second &= ~(((std::uint64_t{1} << size) - 1) << (address % group_size));
  }

 private:
  static constexpr std::uint64_t group_size = 64;

  std::unordered_map<std::uint64_t, std::uint64_t> groups_;
};

}  // namespace smemlab::sim
