#pragma once

#include "check/global/regions.h"
#include "check/host/host_findings.h"

/// Whether what is copied matches what kernels use.
namespace smemlab::check {

/// Neighbouring bytes, or once they are measured in those, elements.
struct Stretch {
  std::uint64_t begin = 0;
  std::uint64_t end = 0;

  bool operator==(const Stretch&) const = default;
};

/// A region as the user's kernels last knew it.
class BufferUse {
 public:
  BufferUse(const ProgramIndex& program_index, const Regions& regions, Region& region);

  /// The `unwritten-output` of a copy of these rows to the host.
  void check_download(std::span<const Stretch> rows, const model::HostStack& call,
                      HostFindings& findings) const;
  /// What only the end of the region's life shows: `unread-data`, and sizes in elements.
  void check_life(HostFindings& findings) const;

 private:
  /// The whole elements in these bytes that `choose(address, Page, PageMask&)` leaves of each page.
  template <typename Choose>
  void find_elements(Stretch bytes, Choose choose, std::vector<Stretch>& found) const;
  [[nodiscard]] std::string name() const;
  [[nodiscard]] std::string element(std::uint64_t index) const;
  [[nodiscard]] std::string describe(std::span<const Stretch> elements) const;
  [[nodiscard]] std::optional<std::string> describe_pattern(std::span<const Stretch> elements,
                                                            std::uint64_t among) const;
  void check_fill(HostFindings& findings) const;
  bool check_size(const Transfers& transfers, HostFindings& findings) const;
  template <typename Unused>
  void check_rest(model::Cause cause, const Transfers& transfers, LineId line, std::uint64_t bytes,
                  Unused unused, HostFindings& findings) const;

  const ProgramIndex& program_index_;
  Region& region_;
  const Handle* handle_;  ///< may be null
  model::Id type_ = model::no_id;
  std::uint64_t stride_ = 1;
};

}  // namespace smemlab::check
