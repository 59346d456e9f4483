#pragma once

#include <deque>
#include <set>

#include "model/fetched_output.h"
#include "runtime/core/memory.h"

namespace smemlab::runtime {

/// A buffer that kernels were given, and what the host has received of it.
struct Output {
  Address start = 0;
  std::uint64_t size = 0;

  std::set<std::string> names;  ///< all that launches have had for it
  model::Id element_type = model::no_id;

  // Of its last writer.
  std::string written_as;  ///< empty if no kernel has written it
  model::Location written_at;
  model::Dim3 block;
  std::uint32_t launch = 0;
  std::uint64_t row_length = 0;

  // Of `cudaMallocPitch`.
  std::uint64_t pitch = 0;
  std::uint64_t width = 0;

  std::uint64_t last_fetch = 0;     ///< counts the run's fetches from 1
  std::uint64_t fetched_bytes = 0;  ///< by that one
  model::HostStack fetched_by;
  std::vector<std::uint8_t> received;  ///< only if it may be compared
  check::Ranges received_ranges;       ///< of offsets

  /// Without the gaps between rows.
  [[nodiscard]] std::uint64_t used_bytes() const {
    return pitch == 0 ? size : size / pitch * width;
  }
  /// All its elements, again without the gaps.
  [[nodiscard]] model::FetchedOutput elements(const std::string& name,
                                              const model::NumberLayout& layout) const;
};

/// Follows the buffers that kernels are given.
class Outputs {
 public:
  Outputs(const model::Expectations& wanted, bool keeps_all)
      : wanted_(wanted), keeps_all_(keeps_all) {}

  void passed(check::Regions& regions, const model::Launch& launch);
  /// The last launch has ended.
  void launched(check::HostChecks& checks, const model::Launch& launch);
  /// Returns the buffer, or null if no kernel was given it.
  const Output* fetched(check::Regions& regions, std::span<const ArrivedRow> rows);
  void freed(Address start);

  /// Of those with this name, the one that was fetched last, else one that was written. May be
  /// null.
  [[nodiscard]] const Output* named(const std::string& name) const;
  [[nodiscard]] std::set<std::string> written_names() const;

 private:
  /// Those that were freed lately, and then the others.
  [[nodiscard]] std::vector<const Output*> all() const;
  [[nodiscard]] bool is_expected(const Output& output) const;

  const model::Expectations& wanted_;
  bool keeps_all_;  ///< what the host receives, and not only what is expected
  std::map<Address, Output> live_;
  std::deque<Output> freed_;
  std::uint64_t fetches_ = 0;
};

}  // namespace smemlab::runtime
