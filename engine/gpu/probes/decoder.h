#pragma once

#include <array>
#include <map>
#include <memory>
#include <span>

#include "device/device.h"
#include "gpu/probes/log.h"
#include "gpu/probes/needs.h"
#include "gpu/probes/shuffle_suspects.h"
#include "model/lanes.h"

namespace smemlab::gpu {

inline unsigned value_words_of(log::Word header) { return (header >> log::value_words_shift) & 7; }

/// The number of words in a record without its values, from its first two.
inline unsigned words_before_values(log::Word header, log::Word lanes) {
  return log::header_words + ((header & log::is_regular) != 0
                                  ? log::regular_words
                                  : lane_count(static_cast<LaneMask>(lanes)));
}

/// The same with them.
inline unsigned record_words(log::Word header, log::Word lanes) {
  return words_before_values(header, lanes) +
         (lane_count(static_cast<LaneMask>(lanes)) * value_words_of(header));
}

/// One more word in a hash.
inline log::Word mixed(log::Word hash, log::Word word) {
  hash = (hash ^ word) * 0x9E3779B97F4A7C15;
  return (hash ^ (hash >> 32)) + 1;
}

/// What the blocks of a launch are decoded with.
struct Decoding {
  const model::Launch& launch;
  bool detailed = false;
  std::span<const model::Semantics> semantics;  ///< by site
  ProbeNeeds needs;
  model::Observer& observer;
  ShuffleSuspects& suspects;
};

/// Turns the records of one block after another into activity. The probes log only arrivals at
/// barriers; this works out when each barrier completed.
class BlockDecoder {
 public:
  explicit BlockDecoder(const Decoding& decoding);

  /// With the block's first record.
  void begin(std::span<const log::Word> words);
  /// Takes any record between its first and its last. The words may still have their stamps.
  void decode(std::span<const log::Word> words);
  /// The same, but it passes on only what `model::BlockObserver::repeat` names.
  void skim(std::span<const log::Word> words);
  /// Shows the observer all that has been decoded.
  void hand_over();
  [[nodiscard]] model::BlockObserver& observer() { return *observer_; }

  /// Stands for the loads that a warp's next records may repeat.
  [[nodiscard]] log::Word hash_of_known_loads(unsigned warp) const {
    return mixed(warps_[warp].hash, warps_[warp].loads_made);
  }

  /// Whether every live thread waits at a barrier that can't complete.
  [[nodiscard]] bool all_waiting() const;

  /// The last event, if there was one.
  [[nodiscard]] const model::Event& last_event() const { return last_; }

  /// Returns the observer, unless its block is held back for a suspect shuffle.
  std::unique_ptr<model::BlockObserver> finish(model::BlockEnd end);

 private:
  /// One of `log::Loads`.
  struct KnownLoad {
    model::Event event;
    model::MemoryAddress first;
    model::Pattern pattern{0};
    log::Word hash = 0;
  };
  struct Warp {
    std::vector<KnownLoad> known_loads;
    log::Word hash = 0;  ///< the sum of theirs
    unsigned loads_made = 0;
    model::LaneMask live = 0;
    model::LaneMask at_barrier = 0;
    model::LaneMask at_warp_sync = 0;
    std::array<model::LaneMask, model::warp_size> members{};  ///< of each lane's `__syncwarp`
    model::Event last_warp_sync;
  };
  struct Record;

  [[nodiscard]] bool is_batch_full() const;
  void repeat_loads(Warp& warp, unsigned made);
  void remember_load(const Record& record);
  void add_event(const Record& record);
  [[nodiscard]] Record record_of(std::span<const log::Word> words) const;
  void add_access(const Record& record);
  void add_shuffle(const Record& record);
  void add_lanes_addresses(const Record& record);
  void add_caller_outside_mask(const model::Event& event, unsigned lane, model::LaneMask mask);
  void note_arrival(Warp& warp, model::LaneMask lanes, unsigned barrier);
  void add_snapshot_piece(const Record& record);
  void add_samples(const Record& record);
  void add_warp_sync(const Record& record);
  void complete_warp_syncs(Warp& warp);
  void complete_barrier();
  void expect_snapshot();

  const Decoding& decoding_;
  const model::Launch& launch_ = decoding_.launch;
  std::uint64_t block_ = 0;
  std::unique_ptr<model::BlockObserver> observer_;
  model::Activity activity_;
  model::WarpAddresses addresses_;  ///< of the record at hand
  ShuffleLog shuffles_;
  bool has_skimmed_ = false;
  std::set<std::pair<model::Id, model::CallPath>> wrong_masks_;
  std::uint16_t barriers_awaited_ = 0;  ///< a bit for each number
  std::vector<Warp> warps_;
  unsigned complete_warps_ = 0;  ///< the first so many have no lane that has yet to arrive
  model::Event last_;
  model::Event last_arrival_;
  std::int64_t snapshot_bytes_due_ = 0;
  std::map<std::tuple<model::Id, unsigned, unsigned>, std::pair<std::uint64_t, bool>> sampled_;
};

}  // namespace smemlab::gpu
