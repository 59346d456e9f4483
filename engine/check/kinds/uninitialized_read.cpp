#include <fmt/format.h>

#include <algorithm>

#include "check/check.h"
#include "check/padding.h"
#include "check/unset_variables.h"
#include "check/unwritten_globals.h"

namespace smemlab::check {
namespace {

struct UnwrittenDetail {
  std::uint16_t bytes = 0;   ///< of the 16 aligned ones around the access
  bool whole_array = false;  ///< the block is known to have written none of the array
};

/// Finds reads of bytes that the block has not written. Such a read is only a suspect until the
/// next barrier, because a write that comes later and races with it makes it a race instead.
class UninitializedReads final : public Check {
 public:
  Interests begin_block(const LaunchFacts& facts) override;

  /// Faulty stores count as written too, where they aim inside the allocation, so that their
  /// readers are not blamed.
  void access(const WarpAccess& access, BlockLog& log) override;
  bool is_done_with(model::Id array, const BlockLog& log) override {
    return is_written_whole(array, log.facts());
  }

  void clash(const WarpAccess& /*access*/, const History& history, BlockLog& /*log*/) override {
    drop_suspects(history.overtaken());
  }

  [[nodiscard]] bool awaits_clashes() const override { return !suspects_.empty(); }

  void event(const model::Event& event, model::Position /*position*/, BlockLog& log) override {
    if (event.kind == model::EventKind::release) settle(log);
  }

  void finish(const BlockEnding& /*ending*/, BlockLog& log) override { settle(log); }
  void unwritten(const GlobalAccess& access, const Touch& touch, ByteMask written,
                 BlockLog& log) override {
    report_unwritten_global(access, touch, written, log);
  }

  void bad_value(const model::BadValue& value, BlockLog& log) override {
    if (value.origin == model::BadValue::Origin::unset_variable) report_unset_variable(value, log);
  }

 private:
  void drop_suspects(std::span<const Overtaken> reads);

  /// Reports the reads of unwritten bytes that no racing store turned out to explain.
  void settle(BlockLog& log);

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
    model::Position event = 0;
    LaneMask lanes = 0;
    std::uint32_t suspect = 0;
  };

  bool is_written_whole(model::Id array, const LaunchFacts& facts);
  void add_faulty_stores(const WarpAccess& access);
  void suspect(const WarpAccess& access, const model::Spot& spot, std::uint16_t bytes,
               const BlockLog& log);
  void report(Suspect& read, BlockLog& log) const;

  std::vector<Chunk> chunks_;
  std::vector<Array> arrays_;
  std::vector<Suspect> suspects_;
  std::vector<Mark> marks_;
};

using model::EventKind;
using model::FindingKind;

Interests UninitializedReads::begin_block(const LaunchFacts& facts) {
  arrays_.assign(facts.program_index.program().arrays.size(), {});
  chunks_.assign((facts.launch.shared_bytes + chunk_size - 1) / chunk_size, {});
  suspects_.clear();
  marks_.clear();
  return accesses_in_step | clashing_accesses;
}

bool UninitializedReads::is_written_whole(model::Id array, const LaunchFacts& facts) {
  if (!facts.has(array)) return false;
  const Extent extent = facts.extent(array);
  std::uint32_t& front = arrays_[array].written_front;
  while (extent.begin + front < extent.end) {
    const std::uint32_t byte = extent.begin + front;
    const unsigned written = chunks_[byte / chunk_size].written >> (byte % chunk_size);
    if ((written & 1) == 0) return false;
    front += std::countr_one(written);
  }
  return true;
}

void UninitializedReads::access(const WarpAccess& access, BlockLog& log) {
  if (is_written_whole(access.footprint.array, access.facts)) return;
  const unsigned first_bytes = (1U << access.event.width) - 1;
  const model::Operation operation = access.event.semantics.operation();
  if (operation == model::Operation::keep_bits) return;
  const EventKind kind =
      operation == model::Operation::exchange ? EventKind::store : access.event.kind;
  Chunk* const chunks = chunks_.data();
  if (kind == EventKind::store) {
    if (access.footprint.array != model::no_id) arrays_[access.footprint.array].stored_to = true;
    access.footprint.for_each_spot([&](const model::Spot& spot) {
      chunks[spot.offset / chunk_size].written |= first_bytes << (spot.offset % chunk_size);
    });
  } else {
    access.footprint.for_each_spot([&](const model::Spot& spot) {
      Chunk& chunk = chunks[spot.offset / chunk_size];
      std::uint16_t missing = (first_bytes << (spot.offset % chunk_size)) & ~chunk.written;
      if (missing == 0) return;
      if (kind == EventKind::atomic) {
        chunk.updated |= missing;
      } else {
        missing &= ~chunk.updated;
      }
      if (missing != 0) suspect(access, spot, missing, log);
    });
  }
  if ((access.footprint.outside | access.footprint.misaligned) != 0 && kind != EventKind::load) {
    add_faulty_stores(access);
  }
}

void UninitializedReads::add_faulty_stores(const WarpAccess& access) {
  for_each_lane(access.footprint.outside | access.footprint.misaligned, [&](unsigned lane) {
    const std::int64_t offset = access.address(lane).offset();
    const auto end =
        std::min<std::int64_t>(offset + access.event.width, access.facts.launch.shared_bytes);
    for (auto byte = std::max<std::int64_t>(offset, 0); byte < end; ++byte) {
      chunks_[byte / chunk_size].written |= 1U << (byte % chunk_size);
    }
  });
}

void UninitializedReads::suspect(const WarpAccess& access, const model::Spot& spot,
                                 std::uint16_t bytes, const BlockLog& log) {
  std::uint32_t& newest = chunks_[spot.offset / chunk_size].newest_suspect;
  std::uint32_t at = newest;
  for (; at != 0; at = suspects_[at - 1].next) {
    const Suspect& known = suspects_[at - 1];
    if (known.found == bytes && known.part.line == access.line &&
        known.part.kind == access.event.kind) {
      break;
    }
  }
  if (at == 0) {
    suspects_.push_back({access.part(lowest_lane(spot.lanes)), 0, newest, bytes, bytes,
                         spot.array != model::no_id && !arrays_[spot.array].stored_to});
    at = newest = suspects_.size();
  }
  suspects_[at - 1].count += lane_count(spot.lanes);
  if (log.is_recorded(access.position)) marks_.push_back({access.position, spot.lanes, at - 1});
}

void UninitializedReads::drop_suspects(std::span<const Overtaken> reads) {
  if (suspects_.empty()) return;
  for (const Overtaken& read : reads) {
    for (auto at = chunks_[read.word / 4].newest_suspect; at != 0; at = suspects_[at - 1].next) {
      Suspect& known = suspects_[at - 1];
      if (known.part.line == read.line && (known.part.kind == EventKind::atomic) == read.atomic) {
        known.bytes &= ~(read.bytes << (4 * (read.word % 4)));
      }
    }
  }
}

void UninitializedReads::settle(BlockLog& log) {
  if (suspects_.empty()) return;
  for (Suspect& read : suspects_) report(read, log);
  for (const Suspect& read : suspects_) {
    Chunk& chunk = chunks_[read.part.address.offset() / chunk_size];
    chunk = {.written = static_cast<std::uint16_t>(chunk.written | chunk.updated)};
  }
  model::Fault fault{.kind = FindingKind::uninitialized_read};
  for (const Mark& mark : marks_) {
    if (suspects_[mark.suspect].bytes == 0) continue;
    if (mark.event != fault.event && fault.lanes != 0) log.mark(fault);
    fault.lanes = (mark.event == fault.event ? fault.lanes : 0) | mark.lanes;
    fault.event = mark.event;
  }
  if (fault.lanes != 0) log.mark(fault);
  suspects_.clear();
  marks_.clear();
}

/// Leaves `read.bytes` empty if the read is innocent, as far as can be told now.
void UninitializedReads::report(Suspect& read, BlockLog& log) const {
  const LaunchFacts& facts = log.facts();
  const model::Id array = read.part.address.origin();
  read.bytes = without_declared_padding(facts, read.part, read.bytes);
  if (read.bytes == 0) return;
  Key key{FindingKind::uninitialized_read, read.part.line, read.part.line,
          facts.program_index.declaration(array)};
  const bool doubtful = !facts.program_index.padded_structs().empty();
  if (doubtful) key.variant = (chunk_start(read.part) << chunk_size) | read.bytes;
  log.add(key, read.count, [&](Occurrences& first) {
    first.part = read.part;
    first.detail = UnwrittenDetail{read.bytes, read.whole_array};
  });
  if (doubtful && !marks_.empty()) {
    read.bytes = without_carved_padding(facts, read.part, read.bytes);
  }
}

/// Blocks can't wait for the pointers that tell where a carved buffer has padding, so they count
/// doubtful reads cell by cell. This drops the padding among those, and merges the rest.
void settle_carved_padding(OccurrencesByKey& by_key) {
  for (auto entry = by_key.begin(); entry != by_key.end();) {
    auto& [key, occurrences] = *entry;
    if (key.kind != FindingKind::uninitialized_read || key.variant == 0 ||
        occurrences.part.space != model::Space::shared) {
      ++entry;
      continue;
    }
    std::uint16_t& bytes = std::any_cast<UnwrittenDetail&>(occurrences.detail).bytes;
    bytes = without_carved_padding(*occurrences.facts, occurrences.part, bytes);
    if (bytes != 0) {
      by_key[{key.kind, key.line, key.other_line, key.array}].merge(std::move(occurrences));
    }
    entry = by_key.erase(entry);
  }
}

bool is_raced_read(const Key& key, const OccurrencesByKey& all, const ExcusedArrays& /*excused*/) {
  return all.at(key).part.space == model::Space::global && is_explained_by_race(key, all);
}

/// Lines that read one unwritten array have one cause.
void join_unwritten_reads(OccurrencesByKey& all) {
  join_alike(all, FindingKind::uninitialized_read,
             [](const Key& key, const Occurrences& occurrences) {
               if (key.array != model::no_id) return fmt::to_string(key.array);
               return occurrences.element.variable.empty() ? fmt::format("line {}", key.line)
                                                           : occurrences.element.variable;
             });
}

void describe_uninitialized_read(const Wording& words, model::Finding& finding) {
  const Part& read = words.occurrences().part;
  if (read.space == model::Space::global) return describe_unwritten_global(words, finding);
  if (read.space == model::Space::local) return describe_unset_variable(words, finding);
  const auto& unwritten = std::any_cast<const UnwrittenDetail&>(words.occurrences().detail);
  Part missing = read;
  missing.address = {read.address.origin(), chunk_start(read) + std::countr_zero(unwritten.bytes)};
  missing.width = std::popcount(unwritten.bytes);
  const bool in_part = words.element(missing) != words.element(read);
  finding.explain(words.is_extern_pointer(read, finding.facts) ? model::Cause::extern_pointer
                  : read.kind == EventKind::atomic || unwritten.whole_array
                      ? model::Cause::shared_never_set
                      : model::Cause::shared_partly_set,
                  {{"missing", in_part                      ? words.element(missing)
                               : missing.width < read.width ? "all of it"
                                                            : "it"},
                   {"launch", model::launch_line(words.program(), words.facts().launch)},
                   {"members", in_part ? " A copy of a struct reads all its members." : ""}});
}

}  // namespace

const CheckDefinition uninitialized_read_check{.make = make_check<UninitializedReads>,
                                               .describe = describe_uninitialized_read,
                                               .settle = settle_carved_padding,
                                               .is_excused = is_raced_read,
                                               .join = join_unwritten_reads};

}  // namespace smemlab::check
