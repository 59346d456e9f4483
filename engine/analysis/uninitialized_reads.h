#pragma once

#include <vector>

#include "analysis/history.h"
#include "analysis/wording.h"

namespace smemlab::analysis {

/// Finds reads of bytes that the block has not written. Such a read is only a suspect until the
/// next barrier, because a write that comes later and races with it makes it a race instead.
class UninitializedReads {
 public:
  void begin_block(const LaunchFacts& facts);

  /// Faulty stores count as written too, where they aim inside the allocation, so that their
  /// readers are not blamed.
  void add(const Step& step, const BlockLog& log);
  void acquit(std::span<const Overtaken> reads);

  /// At a barrier and at the block's end: reports the remaining suspects.
  void settle(BlockLog& log);

 private:
  /// See `chunk_size`.
  struct Chunk {
    std::uint16_t written = 0;
    /// Only atomics have written these, since the last barrier. Any of them may have come first.
    std::uint16_t updated = 0;
    std::uint32_t newest_suspect = 0;  ///< index plus one
  };
  struct Array {
    std::uint32_t written_front = 0;  ///< how many of its first bytes
    bool stored_to = false;
  };
  struct Suspect {
    Part part;
    std::uint64_t count = 0;
    std::uint32_t next = 0;
    std::uint16_t found = 0;  ///< the bytes that were unwritten
    std::uint16_t bytes = 0;  ///< those of them that no racing write explains
    bool whole_array = false;
  };
  struct Mark {
    trace::Position event = 0;
    LaneMask lanes = 0;
    std::uint32_t suspect = 0;
  };

  bool is_written_whole(trace::Id array, const LaunchFacts& facts);
  void add_faulty_stores(const Step& step);
  void suspect(const Step& step, const Spot& spot, std::uint16_t bytes, const BlockLog& log);
  void report(Suspect& read, BlockLog& log) const;

  std::vector<Chunk> chunks_;
  std::vector<Array> arrays_;
  std::vector<Suspect> suspects_;
  std::vector<Mark> marks_;
};

/// Blocks can't wait for the pointers that tell where a carved buffer has padding, so they count
/// doubtful reads cell by cell. This drops the padding among those, and merges the rest.
void settle_carved_padding(Ledger& ledger);

void describe_uninitialized_read(const Wording& words, trace::Finding& finding);

}  // namespace smemlab::analysis
