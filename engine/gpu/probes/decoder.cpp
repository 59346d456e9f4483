#include "gpu/probes/decoder.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "model/lanes.h"
#include "support/vectors.h"

namespace smemlab::gpu {
namespace {

using log::Word;
using model::EventKind;

/// The checks are quickest on a batch that ends at a barrier, so it may grow until one comes.
constexpr std::size_t usual_batch_events = 112;
constexpr std::size_t most_batch_events = 2048;
constexpr std::size_t most_batch_samples = 16384;

unsigned loads_made_in(std::span<const Word> record) {
  return static_cast<std::uint16_t>(record[1] >> log::loads_shift);
}

bool is_known_load_in(std::span<const Word> record) {
  return (record[0] & log::is_plain_load) != 0 && (record[0] & log::is_regular) != 0;
}

/// Of a regular record.
model::Pattern pattern_of(Word steps, unsigned row_bits) {
  return {static_cast<std::int64_t>(log::regular_key(0, steps, 1, 5)),
          static_cast<std::int64_t>(log::regular_key(0, steps, 1, 0)), row_bits};
}

/// Of a regular record: no step carries into the pointer's tag.
bool stays_in_array(Word first, Word steps, unsigned row_bits) {
  const unsigned row = (1U << row_bits) - 1;
  const auto moved = [&](unsigned lane) {
    return log::regular_key(first, steps, lane, row_bits) ^ first;
  };
  return (moved(row) | moved(31 - row) | moved(31)) >> log::tag_shift == 0;
}

model::MemoryAddress address_of(Word key, bool is_global) {
  // `unknown_origin` + 1 wraps round to `no_id` + 1.
  const Word after = is_global ? 0 : ((key >> log::tag_shift) + 1) & log::unknown_origin;
  return {static_cast<model::Id>(after - 1), static_cast<std::int64_t>(key)};
}

model::MemoryAddress shared_address(Word place) { return address_of(place, false); }

/// What a lane passed to a shuffle.
struct ShuffleKey {
  explicit ShuffleKey(Word key)
      : mask(static_cast<LaneMask>(key >> log::shuffle_mask_shift)),
        kind(static_cast<Shuffle>((key >> log::shuffle_kind_shift) & 3)),
        b(static_cast<unsigned>((key & 31) | (((key >> log::shuffle_far_shift) & 1) << 5))),
        c(static_cast<unsigned>(key >> log::shuffle_c_shift)) {}

  [[nodiscard]] bool is_whole() const { return mask == all_lanes && !shuffles_too_far(kind, b, c); }

  LaneMask mask;
  Shuffle kind;
  unsigned b;
  unsigned c;
};

SMEMLAB_WIDE_VECTORS void to_addresses(std::span<const Word> keys, bool is_global,
                                       model::MemoryAddress* addresses) {
#pragma omp simd
  for (std::size_t rank = 0; rank < keys.size(); ++rank)
    addresses[rank] = address_of(keys[rank], is_global);
}

}  // namespace

struct BlockDecoder::Record {
  explicit Record(std::span<const Word> words)
      : kind(static_cast<log::Record>(words[0])),
        event{.path = words[2] & ~log::stamp_bit,
              .site = static_cast<model::Id>(words[0] >> log::site_shift),
              .lanes = static_cast<LaneMask>(words[1]),
              .warp = static_cast<std::uint8_t>((words[0] >> log::warp_shift) % model::warp_size),
              .width = static_cast<std::uint8_t>((words[0] >> log::width_shift) % 64)},
        is_global((words[0] & log::is_global) != 0),
        is_known_load(is_known_load_in(words)),
        count(event.lane_count()),
        value_words(value_words_of(words[0])),
        is_regular((words[0] & log::is_regular) != 0),
        row_bits((words[1] >> log::row_bits_shift) % 8),
        loads_made(loads_made_in(words)),
        keys(words.subspan(log::header_words, is_regular ? log::regular_words : count)),
        values(words.subspan(log::header_words + keys.size())) {}

  /// A lane's place among those that wrote the record.
  [[nodiscard]] unsigned rank_of(unsigned lane) const {
    return lane_count(event.lanes & (lane_bit(lane) - 1));
  }

  [[nodiscard]] Word key(unsigned rank) const {
    return (is_regular ? log::regular_key(keys[0], keys[1], rank, row_bits) : keys[rank]) &
           ~log::stamp_bit;
  }

  void copy_value(unsigned rank, void* to, unsigned size) const {
    std::array<std::uint32_t, log::max_value_words> value{};
    for (unsigned word = 0; word < value_words; ++word) {
      value[word] = static_cast<std::uint32_t>(values[(word * count) + rank]);
    }
    std::memcpy(to, value.data(), size);
  }

  /// All lanes' values, one after the other. With constant sizes, no copy is a call.
  void copy_values(std::uint8_t* to, unsigned size) const {
    const auto copy_pieces = [&]<typename Piece>(Piece /*type*/) {
      const unsigned lanes = count;
      const unsigned words = std::min<unsigned>(size / sizeof(Piece), value_words);
      for (unsigned word = 0; word < words; ++word) {
        const Word* from = values.data() + (word * lanes);
        std::uint8_t* const first = to + (word * sizeof(Piece));
        for (unsigned rank = 0; rank < lanes; ++rank) {
          const auto piece = static_cast<Piece>(from[rank]);
          std::memcpy(first + (rank * size), &piece, sizeof piece);
        }
      }
    };
    if (size == 1) return copy_pieces(std::uint8_t{});
    if (size == 2) return copy_pieces(std::uint16_t{});
    copy_pieces(std::uint32_t{});
  }

  [[nodiscard]] model::Event as(EventKind event_kind) const {
    model::Event result = event;
    result.kind = event_kind;
    return result;
  }

  log::Record kind;
  model::Event event;
  bool is_global;
  bool is_known_load;  ///< from now on: see `log::Loads`
  unsigned count;
  unsigned value_words;
  bool is_regular;
  unsigned row_bits;
  unsigned loads_made;
  std::span<const Word> keys;
  std::span<const Word> values;
};

BlockDecoder::BlockDecoder(const Decoding& decoding)
    : decoding_(decoding),
      warps_((launch_.block.count() + model::warp_size - 1) / model::warp_size) {}

// What has room keeps it, since most blocks are short.
void BlockDecoder::begin(std::span<const Word> words) {
  const Record record(words);
  std::uint32_t processor = 0;
  record.copy_value(0, &processor, sizeof processor);
  block_ = record.key(0);
  observer_ = decoding_.observer.begin_block(block_, processor);
  for (unsigned index = 0; Warp& warp : warps_) {
    warp.known_loads.clear();
    warp.hash = warp.loads_made = warp.at_barrier = warp.at_warp_sync = 0;
    warp.live = launched_lanes(launch_.block.count(), index++);
  }
  shuffles_.places.clear();
  shuffles_.activity.advance();
  shuffles_.activity.start = activity_.start = 0;
  shuffles_.certain = has_skimmed_ = false;
  wrong_masks_.clear();
  sampled_.clear();
  barriers_awaited_ = complete_warps_ = 0;
  last_ = {};
  expect_snapshot();
}

void BlockDecoder::hand_over() {
  observer_->observe(activity_);
  if (decoding_.needs.shuffles && !has_skimmed_ &&
      shuffles_.activity.bytes() < ShuffleLog::most_bytes) {
    shuffles_.activity.append(activity_);
  }
  activity_.advance();
}

bool BlockDecoder::is_batch_full() const {
  const std::size_t events = activity_.events.size();
  if (events >= most_batch_events || activity_.samples.size() >= most_batch_samples ||
      activity_.snapshots.size() > 1)
    return true;
  return events >= usual_batch_events &&
         (launch_.shared_bytes == 0 || activity_.events.back().kind == EventKind::release);
}

void BlockDecoder::remember_load(const Record& record) {
  Warp& warp = warps_[record.event.warp];
  if (warp.loads_made == log::most_loads(launch_.block.count())) return;
  if (warp.loads_made == warp.known_loads.size()) warp.known_loads.emplace_back();
  KnownLoad& known = warp.known_loads[warp.loads_made++];
  Word hash = mixed(warp.loads_made, (Word{record.event.site} << 8) | record.row_bits);
  for (const Word word : {Word{record.event.path}, record.keys[0], record.keys[1]})
    hash = mixed(hash, word & ~log::stamp_bit);
  warp.hash += hash - known.hash;
  known = {record.event, shared_address(record.key(0)), pattern_of(record.keys[1], record.row_bits),
           hash};
  known.event.is_regular = true;
}

void BlockDecoder::repeat_loads(Warp& warp, unsigned made) {
  if (made > warp.known_loads.size()) throw Error("the GPU's log repeats a load that it never had");
  if (is_batch_full()) hand_over();
  const std::span loads = std::span(warp.known_loads).first(made).subspan(warp.loads_made);
  auto address = static_cast<std::uint32_t>(activity_.addresses.size());
  activity_.addresses.resize(address + (2 * loads.size()));
  activity_.regular_events += loads.size();
  model::MemoryAddress* const addresses = activity_.addresses.data();
  const auto first_value = static_cast<std::uint32_t>(activity_.values.size());
  for (const KnownLoad& load : loads) {
    model::Event& event = activity_.events.emplace_back(load.event);
    event.first_address = address;
    event.first_value = first_value;
    addresses[address++] = load.first;
    addresses[address++] = std::bit_cast<model::MemoryAddress>(load.pattern);
  }
  warp.loads_made = made;
  warp.at_warp_sync = 0;
  last_ = loads.back().event;
}

inline BlockDecoder::Record BlockDecoder::record_of(std::span<const Word> words) const {
  Record record(words);
  if (record.event.site < decoding_.semantics.size() && record.kind != log::Record::bypass) {
    record.event.semantics = decoding_.semantics[record.event.site];
  }
  return record;
}

void BlockDecoder::decode(std::span<const Word> words) {
  const Record record = record_of(words);
  if (record.kind == log::Record::snapshot) return add_snapshot_piece(record);
  Warp& warp = warps_.at(record.event.warp);
  if (record.loads_made > warp.loads_made) repeat_loads(warp, record.loads_made);
  if (is_batch_full()) hand_over();
  // The hardware lets some mismatched masks through: lanes that go on are waiting no longer.
  warp.at_warp_sync &= ~record.event.lanes;
  if (record.kind == log::Record::sample) return add_samples(record);
  if (record.kind == log::Record::exit) {
    activity_.events.push_back(record.as(EventKind::exit));
    warp.live &= ~record.event.lanes;
    complete_warp_syncs(warp);
    return complete_barrier();
  }
  add_event(record);
  if (record.is_known_load) remember_load(record);
  if (record.kind != log::Record::bypass) last_ = record.event;
  if ((words[0] & log::is_awaited) != 0) hand_over();
}

void BlockDecoder::skim(std::span<const Word> words) {
  const auto kind = static_cast<log::Record>(words[0]);
  const auto lanes = static_cast<LaneMask>(words[1]);
  Warp& warp = warps_.at((words[0] >> log::warp_shift) % model::warp_size);
  has_skimmed_ = true;
  warp.loads_made = std::max(warp.loads_made, loads_made_in(words));
  if ((words[0] & log::is_global) != 0 || kind == log::Record::exit ||
      kind == log::Record::warp_sync)
    return decode(words);
  warp.at_warp_sync &= ~lanes;
  if (is_known_load_in(words)) remember_load(record_of(words));
  if (kind != log::Record::arrive) return;
  note_arrival(warp, lanes, words[log::header_words] % 16);
  last_arrival_.site = static_cast<model::Id>(words[0] >> log::site_shift);
  last_arrival_.path = words[2] & ~log::stamp_bit;
  if (last_arrival_.site < decoding_.semantics.size())
    last_arrival_.semantics = decoding_.semantics[last_arrival_.site];
  last_arrival_.semantics.number = words[log::header_words] % 16;
  complete_barrier();
}

void BlockDecoder::add_event(const Record& record) {
  switch (record.kind) {
    case log::Record::warp_sync:
      add_warp_sync(record);
      break;
    case log::Record::fence:
      activity_.events.push_back(record.as(EventKind::fence));
      break;
    case log::Record::exchange:
      activity_.events.push_back(record.as(EventKind::exchange));
      break;
    case log::Record::async_copy:
      add_access(record);
      activity_.events.back().kind = EventKind::async_copy;
      break;
    case log::Record::async_commit:
      activity_.events.push_back(record.as(EventKind::async_commit));
      break;
    case log::Record::async_wait:
      activity_.events.push_back(record.as(EventKind::async_wait));
      break;

    case log::Record::arrive:
      last_arrival_ = record.as(EventKind::arrive);
      last_arrival_.semantics.number = record.key(0) % 16;
      activity_.events.push_back(last_arrival_);
      note_arrival(warps_[record.event.warp], record.event.lanes, last_arrival_.semantics.number);
      complete_barrier();
      break;
    case log::Record::shuffle:
      add_shuffle(record);
      break;
    case log::Record::signal: {
      model::Semantics& said =
          activity_.events.emplace_back(record.as(EventKind::signal)).semantics;
      said.number = record.key(0) % 16;
      said.warps = std::clamp<Word>((record.key(0) >> 32) / model::warp_size, 1, model::warp_size);
      break;
    }
    case log::Record::bypass:
      activity_.events.push_back(record.as(EventKind::bypass));
      break;
    default:
      add_access(record);
  }
}

void BlockDecoder::note_arrival(Warp& warp, LaneMask lanes, unsigned barrier) {
  warp.at_barrier |= lanes;
  if (lanes == all_lanes) warp.loads_made = 0;
  barriers_awaited_ |= 1U << barrier;
}

void BlockDecoder::add_caller_outside_mask(const model::Event& event, unsigned lane,
                                           LaneMask mask) {
  if (!wrong_masks_.emplace(event.site, event.path).second) return;
  observer_->observe(model::BadValue{.origin = model::BadValue::Origin::caller_outside_mask,
                                     .site = event.site,
                                     .path = event.path,
                                     .position = activity_.end(),
                                     .thread = (event.warp * model::warp_size) + lane,
                                     .mask = mask});
}

void BlockDecoder::add_shuffle(const Record& record) {
  const model::Event& event = activity_.events.emplace_back(record.as(EventKind::exchange));
  // Most shuffles have one `b` and a full mask, so that every source is there.
  if (record.is_regular && (record.keys[1] & ~log::stamp_bit) == 0 &&
      ShuffleKey(record.key(0)).is_whole())
    return;
  LaneMask suspects = 0;
  unsigned rank = 0;
  for_each_lane(event.lanes, [&](unsigned lane) {
    const auto [mask, kind, b, c] = ShuffleKey(record.key(rank++));
    if (!has_lane(mask, lane)) return add_caller_outside_mask(event, lane, mask);
    const LaneMask needed = lane_bit(shuffle_source(kind, lane, b, c).value_or(lane));
    const bool is_too_far = shuffles_too_far(kind, b, c);
    if (is_too_far || (needed & ~(mask & event.lanes)) != 0) suspects |= lane_bit(lane);
    shuffles_.certain |= is_too_far || (needed & ~(mask & warps_[event.warp].live)) != 0;
  });
  if (suspects != 0) shuffles_.places.emplace(event.site, event.path, suspects);
}

void BlockDecoder::add_access(const Record& record) {
  static_assert(static_cast<int>(log::Record::store) == static_cast<int>(EventKind::store));
  static_assert(static_cast<int>(log::Record::atomic) == static_cast<int>(EventKind::atomic));
  const bool is_access = record.kind != log::Record::bad_subscript;
  model::Event& event = activity_.events.emplace_back(
      record.as(is_access ? static_cast<EventKind>(record.kind) : EventKind::bad_subscript));
  if (record.is_global) event.semantics.space = model::Space::global;
  event.semantics.early =
      decoding_.needs.releases && event.semantics.order != model::MemoryOrder::weak &&
      (event.kind == EventKind::atomic || (event.kind == EventKind::load && record.is_global));
  event.has_values = record.value_words != 0;
  event.first_address = static_cast<std::uint32_t>(activity_.addresses.size());
  event.first_value = static_cast<std::uint32_t>(activity_.values.size());
  if (!is_access) {
    addresses_.fill({static_cast<model::Id>(record.key(0)), 0});
    activity_.add_addresses(addresses_.data(), record.count);
  } else if (record.is_regular && stays_in_array(record.key(0), record.keys[1], record.row_bits)) {
    activity_.add_addresses(address_of(record.key(0), record.is_global),
                            pattern_of(record.keys[1], record.row_bits));
  } else {
    add_lanes_addresses(record);
  }
  const unsigned size = event.value_size();
  if (size == 0) return;
  activity_.values.resize(event.first_value + (record.count * size));
  record.copy_values(&activity_.values[event.first_value], size);
}

void BlockDecoder::add_lanes_addresses(const Record& record) {
  if (record.is_regular) {
    for (unsigned rank = 0; rank < record.count; ++rank)
      addresses_[rank] = address_of(record.key(rank), record.is_global);
  } else {
    to_addresses(record.keys, record.is_global, addresses_.data());
  }
  activity_.add_addresses(addresses_.data(), record.count);
}

void BlockDecoder::expect_snapshot() {
  if (!decoding_.detailed) return;
  activity_.snapshots.push_back({activity_.end(), std::vector<std::uint8_t>(launch_.shared_bytes)});
  snapshot_bytes_due_ = launch_.shared_bytes;
}

void BlockDecoder::add_snapshot_piece(const Record& record) {
  if (activity_.snapshots.empty()) throw Error("the GPU's log has a snapshot out of place");
  std::vector<std::uint8_t>& bytes = activity_.snapshots.back().bytes;
  for (unsigned rank = 0; rank < record.count; ++rank) {
    const Word offset = record.key(rank);
    const auto size = static_cast<unsigned>(std::min<Word>(16, bytes.size() - offset));
    record.copy_value(rank, &bytes.at(offset), size);
    snapshot_bytes_due_ -= size;
  }
}

void BlockDecoder::add_samples(const Record& record) {
  for_each_lane(record.event.lanes, [&](unsigned lane) {
    const unsigned rank = record.rank_of(lane);
    const Word key = record.key(rank);
    model::Sample sample{
        .position = activity_.end(),
        .variable = record.event.site,
        .thread = static_cast<std::uint16_t>((record.event.warp * model::warp_size) + lane),
        .offset = static_cast<std::uint8_t>(key),
        .points_to_shared = (key & log::sample_is_place) != 0};
    record.copy_value(rank, &sample.bits, record.event.width);
    if (sample.points_to_shared)
      sample.bits = std::bit_cast<std::uint64_t>(shared_address(sample.bits));
    const std::pair value(sample.bits, sample.points_to_shared);
    const auto [known, fresh] =
        sampled_.try_emplace({sample.variable, sample.thread, sample.offset}, value);
    if (fresh || std::exchange(known->second, value) != value) activity_.samples.push_back(sample);
  });
}

void BlockDecoder::add_warp_sync(const Record& record) {
  Warp& warp = warps_[record.event.warp];
  for_each_lane(record.event.lanes, [&](unsigned lane) {
    warp.members[lane] = static_cast<LaneMask>(record.key(record.rank_of(lane)));
    warp.at_warp_sync |= warp.members[lane] & lane_bit(lane);
    if (!has_lane(warp.members[lane], lane))
      add_caller_outside_mask(record.event, lane, warp.members[lane]);
  });
  warp.last_warp_sync = record.as(EventKind::warp_sync);
  complete_warp_syncs(warp);
}

void BlockDecoder::complete_warp_syncs(Warp& warp) {
  for_each_lane(warp.at_warp_sync, [&](unsigned lane) {
    const LaneMask members = warp.members[lane] & warp.live;
    if ((members & ~warp.at_warp_sync) != 0) return;
    warp.at_warp_sync &= ~members;
    activity_.events.emplace_back(warp.last_warp_sync).lanes =
        warp.members[lane] & launched_lanes(launch_.block.count(), warp.last_warp_sync.warp);
  });
}

void BlockDecoder::complete_barrier() {
  if (several(barriers_awaited_)) return;
  for (; complete_warps_ < warps_.size(); ++complete_warps_) {
    if (warps_[complete_warps_].at_barrier != warps_[complete_warps_].live) return;
  }
  complete_warps_ = 0;
  if (std::ranges::any_of(warps_, [](const Warp& warp) { return warp.live != 0; })) {
    activity_.events.push_back({.path = last_arrival_.path,
                                .site = last_arrival_.site,
                                .kind = EventKind::release,
                                .semantics = last_arrival_.semantics});
  }
  for (Warp& warp : warps_) warp.at_barrier = 0;
  barriers_awaited_ = 0;
  expect_snapshot();  // of the barrier, or of the block's end
}

bool BlockDecoder::all_waiting() const {
  return std::ranges::any_of(warps_, [](const Warp& warp) { return warp.live != 0; }) &&
         std::ranges::all_of(warps_, [](const Warp& warp) {
           return (warp.at_barrier | warp.at_warp_sync) == warp.live;
         });
}

std::unique_ptr<model::BlockObserver> BlockDecoder::finish(model::BlockEnd end) {
  if (snapshot_bytes_due_ > 0 && !activity_.snapshots.empty()) activity_.snapshots.pop_back();
  hand_over();
  if (end == model::BlockEnd::finished && !shuffles_.places.empty()) {
    decoding_.suspects.add(block_, std::exchange(shuffles_, {}), std::move(observer_));
    return nullptr;
  }
  observer_->finish(end);
  return std::move(observer_);
}

}  // namespace smemlab::gpu
