#include "analysis/uninitialized_reads.h"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/padding.h"

namespace smemlab::analysis {

using trace::EventKind;
using trace::FindingKind;

void UninitializedReads::begin_block(const LaunchFacts& facts) {
  arrays_.assign(facts.catalog.program().arrays.size(), {});
  chunks_.assign((facts.launch.shared_bytes + chunk_size - 1) / chunk_size, {});
  suspects_.clear();
  marks_.clear();
}

bool UninitializedReads::is_written_whole(trace::Id array, const LaunchFacts& facts) {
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

void UninitializedReads::add(const Step& step, const BlockLog& log) {
  if (is_written_whole(step.footprint.array, step.facts)) return;
  const unsigned first_bytes = (1U << step.event.width) - 1;
  const EventKind kind = step.event.kind;
  Chunk* const chunks = chunks_.data();
  if (kind == EventKind::store) {
    if (step.footprint.array != trace::no_id) arrays_[step.footprint.array].stored_to = true;
    step.footprint.for_each_spot([&](const Spot& spot) {
      chunks[spot.offset / chunk_size].written |= first_bytes << (spot.offset % chunk_size);
    });
  } else {
    step.footprint.for_each_spot([&](const Spot& spot) {
      Chunk& chunk = chunks[spot.offset / chunk_size];
      std::uint16_t missing = (first_bytes << (spot.offset % chunk_size)) & ~chunk.written;
      if (missing == 0) return;
      if (kind == EventKind::atomic) {
        chunk.updated |= missing;
      } else {
        missing &= ~chunk.updated;
      }
      if (missing != 0) suspect(step, spot, missing, log);
    });
  }
  if ((step.footprint.outside | step.footprint.misaligned) != 0 && kind != EventKind::load) {
    add_faulty_stores(step);
  }
}

void UninitializedReads::add_faulty_stores(const Step& step) {
  for_each_lane(step.footprint.outside | step.footprint.misaligned, [&](unsigned lane) {
    const std::int64_t offset = step.address(lane).offset();
    const auto end =
        std::min<std::int64_t>(offset + step.event.width, step.facts.launch.shared_bytes);
    for (auto byte = std::max<std::int64_t>(offset, 0); byte < end; ++byte) {
      chunks_[byte / chunk_size].written |= 1U << (byte % chunk_size);
    }
  });
}

void UninitializedReads::suspect(const Step& step, const Spot& spot, std::uint16_t bytes,
                                 const BlockLog& log) {
  std::uint32_t& newest = chunks_[spot.offset / chunk_size].newest_suspect;
  std::uint32_t at = newest;
  for (; at != 0; at = suspects_[at - 1].next) {
    const Suspect& known = suspects_[at - 1];
    if (known.found == bytes && known.part.line == step.line &&
        known.part.kind == step.event.kind) {
      break;
    }
  }
  if (at == 0) {
    suspects_.push_back({step.part(lowest_lane(spot.lanes)), 0, newest, bytes, bytes,
                         spot.array != trace::no_id && !arrays_[spot.array].stored_to});
    at = newest = suspects_.size();
  }
  suspects_[at - 1].count += lane_count(spot.lanes);
  if (log.is_recorded(step.position)) marks_.push_back({step.position, spot.lanes, at - 1});
}

void UninitializedReads::acquit(std::span<const Overtaken> reads) {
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
  trace::Fault fault{.kind = FindingKind::uninitialized_read};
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
  const trace::Id array = read.part.address.origin();
  read.bytes = without_declared_padding(facts, read.part, read.bytes);
  if (read.bytes == 0) return;
  Cause cause{FindingKind::uninitialized_read, read.part.line, read.part.line,
              facts.catalog.declaration(array)};
  const bool doubtful = !facts.catalog.padded_structs().empty();
  if (doubtful) cause.variant = (chunk_start(read.part) << chunk_size) | read.bytes;
  log.add(cause, read.count, [&](Tally& first) {
    first.part = read.part;
    first.detail = Tally::Unwritten{read.bytes, read.whole_array};
  });
  if (doubtful && !marks_.empty()) {
    read.bytes = without_carved_padding(facts, read.part, read.bytes);
  }
}

void settle_carved_padding(Ledger& ledger) {
  for (auto entry = ledger.begin(); entry != ledger.end();) {
    auto& [cause, tally] = *entry;
    if (cause.kind != FindingKind::uninitialized_read || cause.variant == 0) {
      ++entry;
      continue;
    }
    std::uint16_t& bytes = std::get<Tally::Unwritten>(tally.detail).bytes;
    bytes = without_carved_padding(*tally.facts, tally.part, bytes);
    if (bytes != 0) {
      ledger[{cause.kind, cause.line, cause.other_line, cause.array}].merge(std::move(tally));
    }
    entry = ledger.erase(entry);
  }
}

void describe_uninitialized_read(const Wording& words, trace::Finding& finding) {
  const Part& read = words.tally().part;
  const auto& unwritten = std::get<Tally::Unwritten>(words.tally().detail);
  Part missing = read;
  missing.address = {read.address.origin(), chunk_start(read) + std::countr_zero(unwritten.bytes)};
  missing.width = std::popcount(unwritten.bytes);
  const bool in_part = words.element(missing) != words.element(read);
  finding.message = fmt::format("{}{}, but no thread of the block has written {}", words.where(),
                                words.action(read),
                                in_part                      ? words.element(missing)
                                : missing.width < read.width ? "all of it"
                                                             : "it");

  finding.remedy = words.pointer_declaration_remedy(read);
  if (!finding.remedy.empty()) return;
  finding.remedy = "Shared memory starts with whatever an earlier block left there, not zeros. ";
  if (read.kind == EventKind::atomic || unwritten.whole_array) {
    finding.remedy += fmt::format(
        "Have the block's threads give {} its first values, and call `__syncthreads()`, before {}.",
        words.array_name(read), words.line(read));
  } else {
    finding.remedy += fmt::format(
        "Write every cell that {} reads, with 0 where there is no data (at the edges, or in a last "
        "partial block), and call `__syncthreads()` after that.",
        words.line(read));
    if (words.element(missing).find('.') != std::string::npos) {
      finding.remedy += " A copy of a struct reads all its members.";
    }
  }
}

}  // namespace smemlab::analysis
