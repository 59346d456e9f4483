#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "device/device.h"
#include "model/observer.h"
#include "sim/run/warp.h"

namespace smemlab::sim {

/// Collects a block's activity and hands it to the block's observer in batches.
class Recorder {
 public:
  Recorder(const model::Detail& detail, std::span<const std::uint8_t> shared)
      : detail_(detail), shared_(shared) {}

  void begin(std::uint64_t block, model::BlockObserver& observer);
  void finish(model::BlockEnd end);

  [[nodiscard]] const model::Detail& detail() const { return detail_; }
  [[nodiscard]] bool detailed() const { return detail_.detailed; }

  /// Whether the block's variables are sampled.
  [[nodiscard]] bool watches(std::uint64_t block) const {
    return block < (detailed() ? detail_.watched_blocks : std::min(detail_.watched_blocks, 1U));
  }

  /// Adds an event that is no access.
  model::Event& event(model::EventKind kind, const Warp& warp, const Strand& strand);

  /// Adds an access. Returns where its values go, which is null if they are not recorded.
  std::uint8_t* access(model::EventKind kind, const Warp& warp, const Strand& strand,
                       unsigned width, const model::MemoryAddress* addresses);

  /// The same for an event that is whole but for its addresses and values.
  std::uint8_t* access(const model::Event& whole, const model::MemoryAddress* addresses);
  /// The same in global memory.
  std::uint8_t* global_access(model::EventKind kind, const Warp& warp, const Strand& strand,
                              unsigned width, const model::MemoryAddress* addresses,
                              bool with_values);
  /// What all of an op's accesses by a whole warp have in common.
  [[nodiscard]] model::Event regular(model::EventKind kind, model::Space space, const Op* op,
                                     unsigned width) const {
    model::Event access{.site = op->source->site,
                        .lanes = all_lanes,
                        .kind = kind,
                        .width = static_cast<std::uint8_t>(width),
                        .has_values = records_values(kind),
                        .semantics = op->source->semantics};
    access.semantics.space = space;
    return access;
  }
  /// Adds one of those, like `access`.
  std::uint8_t* add(const model::Event& regular, const Warp& warp, const Frame& frame,
                    model::MemoryAddress first, model::Pattern pattern) {
    if (is_full()) flush();
    model::Event& access = activity_.events.emplace_back(regular);
    access.path = frame.path;
    access.first_address = activity_.addresses.size();
    access.first_value = activity_.values.size();
    access.warp = warp.index;
    activity_.add_addresses(first, pattern);
    return regular.has_values ? add_values(access) : nullptr;
  }
  /// Of the last access. It waits for `tell_strays`, by when that access has its values.
  void stray(model::StrayAccess access);
  void tell_strays();
  void tell(const model::BadValue& value) { observer_->observe(value); }
  [[nodiscard]] model::Position position() const { return activity_.end(); }
  /// Hands over what has been collected.
  void flush();
  /// After its `release`. The checks are quickest on a batch that ends there.
  void pass_barrier();

  /// Those that have not been handed over.
  [[nodiscard]] std::vector<model::Sample>& samples() { return activity_.samples; }

  [[nodiscard]] bool samples_at(const Op* op) const {
    return watched_warps_ != 0 && op->watch_count != 0;
  }
  /// Records the variables that the strand's op can see, where they have changed.
  void sample(Machine& machine, const Strand& strand) {
    if (samples_at(strand.op)) sample_watches(machine, strand);
  }

 private:
  static constexpr std::size_t batch_events = 2048;

  /// What was last recorded of one piece of a variable, in one warp.
  struct Known {
    Row<std::uint64_t> bits{};
    LaneMask lanes = 0;
  };

  /// The checks need only the values of stores.
  [[nodiscard]] bool records_values(model::EventKind kind) const {
    return detailed() || kind == model::EventKind::store;
  }
  [[nodiscard]] bool is_full() const {
    return activity_.events.size() >= batch_events || has_many_snapshots_;
  }
  std::uint8_t* add_lanes(model::Event& access, const model::MemoryAddress* addresses);
  std::uint8_t* add_values(const model::Event& access);
  void snapshot();
  void sample_watches(Machine& machine, const Strand& strand);

  model::Detail detail_;
  std::span<const std::uint8_t> shared_;
  model::BlockObserver* observer_ = nullptr;
  model::Activity activity_;
  bool has_many_snapshots_ = false;
  std::vector<model::StrayAccess> strays_;
  unsigned watched_warps_ = 0;
  std::array<std::vector<Known>, warp_size> known_;  ///< by warp and `Watch::key`
};

}  // namespace smemlab::sim
