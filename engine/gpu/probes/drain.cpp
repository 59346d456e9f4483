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

Drain::Drain(log::Shared& shared, const device::LaunchRequest& request, const Decoding& decoding,
             unsigned most_threads)
    : shared_(shared), request_(request), decoding_(decoding) {
  const auto slots =
      static_cast<unsigned>(std::min<std::uint64_t>(request.launch.grid.count(), log::slot_count));
  const unsigned threads = std::min(most_threads, slots);
  for (unsigned first = 0; first < threads; ++first) {
    workers_.emplace_back([this, first, threads, slots] {
      try {
        work(first, threads, slots);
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
  return result_;
}

void Drain::work(unsigned first_slot, unsigned stride, unsigned slots) {
  std::vector<Ring> rings;
  for (unsigned slot = first_slot; slot < slots; slot += stride) rings.push_back({.slot = slot});
  for (bool last_round = false; !last_round;) {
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
  }
  for (Ring& ring : rings) {
    if (!ring.block) continue;
    const bool stuck = hopeless_.stop_requested() && ring.block->all_waiting();
    close(ring, stuck ? model::BlockEnd::deadlocked : model::BlockEnd::stopped);
  }
}

bool Drain::read(Ring& ring) {
  const std::atomic_ref tail(shared_.tails[ring.slot].words);
  const Word* words = shared_.rings[ring.slot];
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
