#pragma once

#include <unordered_map>

#include "gpu/probes/decoder.h"

namespace smemlab::gpu {

/// The tallies of stretches that the checks have seen, by a hash of their records.
class KnownStretches {
 public:
  struct Known {
    std::shared_ptr<const model::Tally> tally;
    std::uint64_t repeats = 0;
  };

  /// Null if it is new.
  Known* find(log::Word hash);
  void add(log::Word hash, std::shared_ptr<const model::Tally> tally);
  /// False once looking has mostly been in vain, as where addresses depend on the data.
  [[nodiscard]] bool is_worth_asking() const { return !is_given_up_ && misses_ < patience + hits_; }
  void give_up() { is_given_up_ = true; }
  /// Tells the observer of the repeats, and forgets all.
  void hand_over(model::BlockObserver& observer);

 private:
  static constexpr std::uint64_t patience = 32;
  static constexpr std::size_t capacity = 256;

  std::unordered_map<log::Word, Known> known_;
  std::uint64_t hits_ = 0;
  std::uint64_t misses_ = 0;
  bool is_given_up_ = false;
};

/// Reads the blocks of one ring, and spares the checks what they have seen before.
///
/// Most kernels do the same in shared memory in every block, and tiled ones in every round. So the
/// records of a stretch are held back and hashed: those of a whole block if it is short, and else
/// those between two barriers. Of a known stretch only the global accesses are checked, and its
/// tally stands for the rest.
class BlockReader {
 public:
  /// `known_blocks` may be shared with other readers on the same thread.
  BlockReader(const Decoding& decoding, KnownStretches& known_blocks);

  [[nodiscard]] bool is_open() const { return is_open_; }
  /// `record` is the block's first.
  void begin(std::span<const log::Word> record);
  /// Returns false on the block's last record.
  bool read(std::span<const log::Word> record);
  void finish(model::BlockEnd end);

  /// Whether every live thread waits at a barrier that can't complete.
  [[nodiscard]] bool all_waiting();
  /// Of a block that was finished before its end.
  [[nodiscard]] const model::Event& last_event() const { return decoder_.last_event(); }

 private:
  enum class Holding : std::uint8_t { nothing, round, block };

  void start_holding(Holding what);
  /// Returns false for a record that has to be checked each time.
  bool add_to_hash(std::span<const log::Word> record);
  [[nodiscard]] log::Word hash() const;
  /// Counts arrivals and exits.
  bool ends_round(std::span<const log::Word> record);
  void end_round();
  /// Returns the stretch, if it is known and so has only been skimmed. Else a tally has begun.
  KnownStretches::Known* decode_unless_known(KnownStretches& known);
  void decode_held(bool is_known = false);

  const Decoding& decoding_;
  KnownStretches& known_blocks_;
  KnownStretches known_rounds_;  ///< of this block
  BlockDecoder decoder_{decoding_};
  const bool may_skip_;
  bool is_open_ = false;
  Holding holding_ = Holding::nothing;
  std::vector<log::Word> held_;
  std::vector<log::Word> hashes_;  ///< by warp, since warps come in another order each time
  unsigned live_threads_ = 0;
  unsigned waiting_threads_ = 0;
};

}  // namespace smemlab::gpu
