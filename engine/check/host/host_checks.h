#pragma once

#include <mutex>

#include "check/global/regions.h"
#include "check/host/overlap.h"

namespace smemlab::check {

/// Follows the host's calls: which bytes have been written, and which are in use by work that the
/// host has not waited for. One thread at a time may call it, and any may ask for `findings`.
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

  /// See `StreamOrder::observe`.
  void observe(const model::HostEvent& event) { order_.observe(event); }

  /// What follows, up to the next call, is this work's.
  void begin_work(model::StreamId stream, std::string name, model::HostStack stack);
  /// One row of a copy or a fill. Either address may be of the host's ordinary memory, or zero.
  /// `lasts` unless the call returns only when it is done.
  void copy(std::uint64_t to, std::uint64_t from, std::uint64_t size, bool lasts);
  /// Takes over what the launch did in each page.
  void end_launch();
  /// What the last launch did; nothing if that is too scattered to keep.
  [[nodiscard]] const std::optional<std::vector<PageRun>>& last_launch() const {
    return last_launch_;
  }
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

  [[nodiscard]] std::vector<model::Finding> findings() const;

 private:
  void use_range(std::uint64_t address, std::uint64_t size, model::EventKind kind, bool lasts);
  void carry_written(std::uint64_t to, std::uint64_t from, std::uint64_t size);
  void use(Region& region, std::uint64_t page_address, const PendingUse& later,
           const PageMask* changed, bool lasts);
  void drop_done(Page& page) const;
  void add_to_last_launch(const Region& region, std::uint64_t page_address, const PendingUse& use);
  void report(Region& region, std::uint64_t address, const PendingUse& earlier,
              const PendingUse& later, bool by_host);

  const ProgramIndex& program_index_;
  Regions regions_;
  StreamOrder order_;
  std::optional<std::vector<PageRun>> last_launch_;
  std::map<std::uint64_t, bool> last_regions_;
  std::shared_ptr<const Work> work_ = std::make_shared<Work>();

  mutable std::mutex mutex_;  ///< guards the findings
  std::vector<model::Finding> findings_;
  /// By what tells their causes apart: an index into `findings_`, and the work that last met it.
  std::map<std::tuple<bool, model::HostStack, std::string, model::HostStack, std::string>,
           std::pair<std::size_t, std::shared_ptr<const Work>>>
      causes_;
};

}  // namespace smemlab::check
