#include "gpu/probes/drain.h"

#include <algorithm>

namespace smemlab::gpu {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;
using log::Word;

constexpr unsigned max_record_words =
    log::header_words + (model::warp_size * (1 + log::max_value_words));

/// How long a block whose threads all wait must stay silent to count as deadlocked.
constexpr auto deadlock_silence = 1s;

/// Copies `words.size()` words that start at `first`, if they have all arrived.
bool fetch(const Word* ring, Word first, std::span<Word> words) {
  const volatile Word* live = ring;
  while (!words.empty()) {
    const std::size_t at = first % log::ring_words;
    const std::size_t count = std::min<std::size_t>(words.size(), log::ring_words - at);
    const Word stamp = (first & log::ring_words) == 0 ? log::stamp_bit : 0;
    Word stale = 0;
    for (std::size_t index = 0; index < count; ++index) {
      words[index] = live[at + index];
      stale |= words[index] ^ stamp;
    }
    if ((stale & log::stamp_bit) != 0) return false;
    first += count;
    words = words.subspan(count);
  }
  return true;
}

}  // namespace

Drain::Drain(log::Shared& shared, std::span<log::Ring> rings, const device::LaunchRequest& request,
             const Decoding& decoding, unsigned most_threads)
    : shared_(shared),
      rings_(rings),
      request_(request),
      decoding_(decoding),
      stops_reading_(rings.empty()) {
  const unsigned threads = readers_ = std::clamp<std::size_t>(rings.size(), 1, most_threads);
  for (unsigned first = 0; first < threads; ++first) {
    workers_.emplace_back([this, first, threads] {
      try {
        work(first, threads);
      } catch (...) {
        const std::scoped_lock lock(mutex_);
        error_ = std::current_exception();
        hopeless_.request_stop();
      }
    });
  }
}

Drain::~Drain() { join(); }

void Drain::join() {
  kernel_ended_ = true;
  workers_.clear();
}

Drain::Result Drain::finish() {
  join();
  if (error_) std::rethrow_exception(error_);
  result_.stopped_reading = stops_reading_;
  if (stops_reading_) result_.unfinished.reset();
  return result_;
}

/// The open blocks count as if they were about to end.
device::Seconds Drain::time_for_whole() const {
  return (Clock::now() - started_) * static_cast<double>(request_.launch.grid.count()) /
         static_cast<double>(std::max<std::uint64_t>(begun_blocks_, 1));
}

bool Drain::is_too_long() const {
  const auto& allowance = request_.allowance;
  return allowance && Clock::now() - started_ > allowance->sample &&
         time_for_whole() > allowance->whole;
}

/// No ring is let go while another is still read, which could show a read without its write.
void Drain::wait_in_silence() {
  if (--readers_ != 0) return;

  result_.for_whole = time_for_whole();
  for (log::Ring& ring : rings_) std::atomic_ref(ring.tail).store(log::deaf);
  for (; !kernel_ended_; std::this_thread::sleep_for(100us)) {
    if (Clock::now() > request_.deadline) std::atomic_ref(shared_.abort).store(1);
  }
}

void Drain::work(unsigned first_slot, unsigned stride) {
  std::vector<Ring> rings;
  for (unsigned slot = first_slot; slot < rings_.size(); slot += stride)
    rings.push_back({.slot = slot});
  bool last_round = false;
  while (!last_round && !stops_reading_) {
    last_round = kernel_ended_;  // a round reads a whole ring, so one more gets all that is left
    const auto now = Clock::now();
    if (now > request_.deadline) std::atomic_ref(shared_.abort).store(1);
    bool busy = false;
    for (Ring& ring : rings) {
      if (read(ring)) {
        busy = true;
        ring.last_record = now;
      } else if (ring.block && now - ring.last_record > deadlock_silence &&
                 ring.block->all_waiting()) {
        hopeless_.request_stop();
      }
    }
    if (!busy && !last_round) std::this_thread::sleep_for(20us);
    if (!kernel_ended_ && is_too_long()) stops_reading_ = true;
  }
  for (Ring& ring : rings) {
    if (!ring.block) continue;
    const bool stuck = hopeless_.stop_requested() && ring.block->all_waiting();
    close(ring, stuck ? model::BlockEnd::deadlocked : model::BlockEnd::stopped);
  }
  if (stops_reading_) wait_in_silence();
}

bool Drain::read(Ring& ring) {
  const std::atomic_ref tail(rings_[ring.slot].tail);
  const Word* words = rings_[ring.slot].words;
  const Word first = tail.load(std::memory_order_relaxed);
  Word next = first;
  std::array<Word, max_record_words> buffer;
  const std::span header = std::span(buffer).first(log::header_words);
  while (next - first < log::ring_words && fetch(words, next, header)) {
    const unsigned size = record_words(header[0], header[1]);
    if (size > max_record_words) throw Error("the kernel overwrote the probes' log");
    const std::span record = std::span(buffer).first(size);
    if (!fetch(words, next + header.size(), record.subspan(header.size()))) break;
    decode(ring, record);
    next += size;
  }
  if (next != first) tail.store(next, std::memory_order_release);
  return next != first;
}

void Drain::decode(Ring& ring, std::span<const Word> record) {
  if (!ring.block) {
    ring.block.emplace(decoding_, record);
    ++begun_blocks_;
  } else if (!ring.block->decode(record)) {
    close(ring, model::BlockEnd::finished);
  }
}

void Drain::close(Ring& ring, model::BlockEnd end) {
  ring.block->finish(end);
  if (end != model::BlockEnd::finished) {
    const std::scoped_lock lock(mutex_);
    auto& event = end == model::BlockEnd::deadlocked ? result_.deadlock : result_.unfinished;
    if (!event || event->site == model::no_id) event = ring.block->last_event();
  }
  ring.block.reset();
}

}  // namespace smemlab::gpu
