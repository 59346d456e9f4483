#include "gpu/probes/block_reader.h"

#include <utility>

#include "model/lanes.h"

namespace smemlab::gpu {
namespace {

using log::Record;
using log::Word;

constexpr std::size_t most_held_words = 16384;

}  // namespace

KnownStretches::Known* KnownStretches::find(Word hash) {
  const auto found = known_.find(hash);
  ++(found == known_.end() ? misses_ : hits_);
  return found == known_.end() ? nullptr : &found->second;
}

void KnownStretches::add(Word hash, std::shared_ptr<const model::Tally> tally) {
  if (tally && known_.size() < capacity) known_[hash] = {std::move(tally)};
}

void KnownStretches::hand_over(model::BlockObserver& observer) {
  for (const auto& [hash, known] : known_) observer.repeat(*known.tally, known.repeats);
  known_.clear();
  hits_ = misses_ = 0;
}

BlockReader::BlockReader(const Decoding& decoding, KnownStretches& known_blocks)
    : decoding_(decoding),
      known_blocks_(known_blocks),
      may_skip_(!decoding.detailed && !decoding.needs.releases && !decoding.needs.copies &&
                (decoding.launch.shared_bytes != 0 || decoding.needs.shuffles)),
      hashes_((decoding.launch.block.count() + model::warp_size - 1) / model::warp_size) {}

void BlockReader::begin(std::span<const Word> record) {
  decoder_.begin(record);
  is_open_ = true;
  live_threads_ = decoding_.launch.block.count();
  waiting_threads_ = 0;
  if (may_skip_ && known_blocks_.is_worth_asking()) start_holding(Holding::block);
}

void BlockReader::start_holding(Holding what) {
  holding_ = what;
  for (unsigned warp = 0; warp < hashes_.size(); ++warp)
    hashes_[warp] = decoder_.hash_of_known_loads(warp);
}

bool BlockReader::add_to_hash(std::span<const Word> record) {
  const Word header = record[0];
  if ((header & log::is_global) != 0) return true;
  switch (static_cast<Record>(header)) {
    case Record::load:
    case Record::store:
    case Record::arrive:
    case Record::bypass:
    case Record::exit:
    case Record::warp_sync:
    case Record::exchange:
    case Record::shuffle:
      break;
    default:
      return false;
  }
  Word& hash = hashes_.at((header >> log::warp_shift) % model::warp_size);
  for (const Word word : record.first(words_before_values(header, record[1])))
    hash = mixed(hash, word & ~log::stamp_bit);
  return true;
}

Word BlockReader::hash() const {
  Word all = 0;
  for (const Word each : hashes_) all = mixed(all, each);
  return all;
}

bool BlockReader::ends_round(std::span<const Word> record) {
  const auto kind = static_cast<Record>(record[0]);
  if (kind != Record::arrive && kind != Record::exit) return false;
  const unsigned lanes = lane_count(static_cast<LaneMask>(record[1]));
  if (kind == Record::exit) {
    live_threads_ -= lanes;
  } else {
    waiting_threads_ += lanes;
  }
  if (waiting_threads_ == 0 || waiting_threads_ < live_threads_) return false;
  waiting_threads_ = 0;
  return true;
}

bool BlockReader::read(std::span<const Word> record) {
  if (static_cast<Record>(record[0]) == Record::end) return false;
  if (holding_ != Holding::nothing && (held_.size() > most_held_words || !add_to_hash(record))) {
    // One long block tells that the others are long too.
    if (holding_ == Holding::block && held_.size() > most_held_words) known_blocks_.give_up();
    decode_held();
  }
  if (holding_ == Holding::nothing) {
    decoder_.decode(record);
  } else {
    held_.insert(held_.end(), record.begin(), record.end());
  }
  if (may_skip_ && ends_round(record) && holding_ != Holding::block) end_round();
  return true;
}

void BlockReader::end_round() {
  if (holding_ == Holding::round) {
    if (KnownStretches::Known* known = decode_unless_known(known_rounds_)) {
      ++known->repeats;
    } else {
      known_rounds_.add(hash(), decoder_.observer().end_tally());
    }
  }
  // A suspect shuffle is replayed from all that its block has done.
  if (!decoding_.needs.shuffles && known_rounds_.is_worth_asking()) start_holding(Holding::round);
}

KnownStretches::Known* BlockReader::decode_unless_known(KnownStretches& known) {
  if (KnownStretches::Known* found = known.find(hash())) {
    decode_held(true);
    return found;
  }
  decoder_.hand_over();
  decoder_.observer().begin_tally();
  decode_held();
  decoder_.hand_over();
  return nullptr;
}

void BlockReader::decode_held(bool is_known) {
  for (std::span<const Word> rest = held_; !rest.empty();) {
    const unsigned size = record_words(rest[0], rest[1]);
    is_known ? decoder_.skim(rest.first(size)) : decoder_.decode(rest.first(size));
    rest = rest.subspan(size);
  }
  held_.clear();
  holding_ = Holding::nothing;
}

bool BlockReader::all_waiting() {
  decode_held();
  return decoder_.all_waiting();
}

void BlockReader::finish(model::BlockEnd end) {
  is_open_ = false;
  known_rounds_.hand_over(decoder_.observer());
  bool is_tallied = holding_ == Holding::block && end == model::BlockEnd::finished;
  if (!is_tallied) {
    decode_held();
  } else if (const KnownStretches::Known* known = decode_unless_known(known_blocks_)) {
    decoder_.observer().repeat(*known->tally, 1);
    is_tallied = false;
  }
  const std::unique_ptr<model::BlockObserver> observer = decoder_.finish(end);
  if (is_tallied && observer) known_blocks_.add(hash(), observer->end_tally());
}

}  // namespace smemlab::gpu
