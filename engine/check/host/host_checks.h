#pragma once

#include "check/global/regions.h"
#include "check/host/buffer_use.h"
#include "check/host/launch_use.h"
#include "check/host/overlap.h"

namespace smemlab::check {

/// Follows the host's calls: which bytes have been written, and which are in use by work that the
/// host has not waited for. One thread at a time may call it, and any may use `findings`.
class HostChecks {
 public:
  /// Pages that the host must not write, or not touch at all, without waiting first.
  struct Busy {
    std::uint64_t start = 0;
    std::uint64_t size = 0;
    bool readable = false;
  };

  /// Neighbouring pages that one line of a launch used in the same way.
  struct PageRun {
    std::uint64_t region = 0;  ///< its start
    std::uint64_t first = 0;
    std::uint64_t end = 0;
    PendingUse use;
  };

  explicit HostChecks(const ProgramIndex& program_index)
      : program_index_(program_index), regions_(program_index) {}

  [[nodiscard]] Regions& regions() { return regions_; }

  [[nodiscard]] model::Location location(LineId line) const {
    return program_index_.location(line);
  }

  /// See `StreamOrder::observe`.
  void observe(const model::HostEvent& event) { order_.observe(event); }

  /// What follows, up to the next call, is this work's.
  void begin_work(model::StreamId stream, std::string name, model::HostStack call);
  /// The same for a launch, once `regions` has its pointers.
  void begin_launch(model::StreamId stream, const model::Launch& launch, model::HostStack call);
  [[nodiscard]] const std::shared_ptr<const Work>& work() const { return work_; }
  [[nodiscard]] const StreamOrder& order() const { return order_; }

  /// The work is a `cudaMallocAsync` of this region.
  void allocate_in_stream(Region& region) const { region.usage.allocated_in_stream = work_->turn; }
  /// Ends a region's life. `in_stream` if the work is a `cudaFreeAsync` of it.
  void free(std::uint64_t start, bool in_stream);
  /// Ends the lives of all that are left.
  void end_program();
  /// One row of a copy or a fill. Either address may be of the host's ordinary memory, or zero.
  /// `lasts` unless the call returns only when it is done.
  void copy(std::uint64_t to, std::uint64_t from, std::uint64_t size, bool lasts);
  /// After the last row.
  void end_copy(bool fills_host_buffer);
  /// Takes over what the launch did in each page.
  void end_launch();
  /// Blocks have run unchecked: all memory counts as written and as read.
  void assume_all_used();
  /// What the last launch did; nothing if that is too scattered to keep.
  [[nodiscard]] const std::optional<std::vector<PageRun>>& last_launch() const {
    return last_launch_;
  }
  /// From now on, `take_use` gives all that the last launch touched.
  void keep_uses() { last_use_.emplace(); }
  [[nodiscard]] LaunchUse take_use() { return std::exchange(last_use_.value(), {}); }
  /// The starts of the regions that it used, and whether it wrote to each.
  [[nodiscard]] const std::map<std::uint64_t, bool>& last_regions() const { return last_regions_; }
  /// The work is a launch that does the same again. Its regions must still be there.
  void repeat_launch(std::span<const PageRun> runs, bool changes_values);

  /// Whether any of the bytes has been written.
  [[nodiscard]] bool is_written(std::uint64_t address, std::uint64_t size);

  [[nodiscard]] std::vector<Busy> busy_pages();
  /// The host itself touches bytes. Returns whether that ended the watch on their region.
  bool host_access(std::uint64_t address, std::uint64_t size, bool writes,
                   const model::HostStack& stack);

  [[nodiscard]] HostFindings& findings() { return findings_; }
  [[nodiscard]] const HostFindings& findings() const { return findings_; }

 private:
  void use_range(std::uint64_t address, std::uint64_t size, model::EventKind kind, bool lasts);
  void carry_written(std::uint64_t to, std::uint64_t from, std::uint64_t size);
  void use(Region& region, std::uint64_t page_address, const PendingUse& later,
           const PageMask* changed, bool lasts);
  void note_pending(Region& region);
  void drop_done(Page& page) const;
  void add_to_last_launch(const Region& region, std::uint64_t page_address, const PendingUse& use);
  void report(Region& region, std::uint64_t address, const PendingUse& earlier,
              const PendingUse& later, model::Cause cause);
  void note_use(Region& region, std::uint64_t page_address, const PendingUse& use);
  void check_allocation(Region& region, std::uint64_t address, const PendingUse& use);
  void note_copy(std::uint64_t to, std::uint64_t from, std::uint64_t size);

  const ProgramIndex& program_index_;
  Regions regions_;
  StreamOrder order_;
  std::set<std::uint64_t>
      pending_on_host_;  ///< the starts of managed and pinned regions that may be in use
  std::optional<std::vector<PageRun>> last_launch_;
  std::map<std::uint64_t, bool> last_regions_;
  std::optional<LaunchUse> last_use_;
  std::shared_ptr<const Work> work_ = std::make_shared<Work>();

  // Of the copy under way.
  Transfers* transfers_ = nullptr;
  Region* downloaded_ = nullptr;
  std::vector<Stretch> downloaded_rows_;
  HostFindings findings_;
  std::pair<std::shared_ptr<const Work>, std::shared_ptr<const Work>> last_overlap_;
};

}  // namespace smemlab::check
