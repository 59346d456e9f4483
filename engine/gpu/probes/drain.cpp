#include "gpu/probes/drain.h"

#include <algorithm>
#include <utility>

#include "support/vectors.h"

namespace smemlab::gpu {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;
using log::Word;

constexpr unsigned max_record_words =
    log::header_words + (model::warp_size * (1 + log::max_value_words));

/// How long a block whose threads all wait must stay silent to count as deadlocked.
constexpr auto deadlock_silence = 1s;

/// Copies the words from `first` on, as far as they have arrived, and says how many that is.
SMEMLAB_WIDE_VECTORS std::size_t fetch(const Word* ring, Word first, std::span<Word> words) {
  constexpr std::size_t stride = 64;
  // The device changes the ring at any time, a word at a time.
  std::atomic_signal_fence(std::memory_order_seq_cst);
  for (std::size_t done = 0; done < words.size();) {
    const std::size_t at = (first + done) % log::ring_words;
    const std::size_t count = std::min({words.size() - done, log::ring_words - at, stride});
    const Word stamp = ((first + done) & log::ring_words) == 0 ? log::stamp_bit : 0;
    const std::span piece = words.subspan(done, count);
    Word stale = 0;
#pragma omp simd reduction(| : stale)
    for (std::size_t index = 0; index < count; ++index) {
      const Word word = ring[at + index];
      piece[index] = word;
      stale |= word ^ stamp;
    }
    if ((stale & log::stamp_bit) != 0)
      return done + (std::ranges::find_if(
                         piece, [&](Word word) { return (word & log::stamp_bit) != stamp; }) -
                     piece.begin());
    done += count;
  }
  return words.size();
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
  // Neighbouring blocks use the same pages of global memory, so they share a thread.
  for (unsigned index = 0; index < threads; ++index) {
    workers_.emplace_back([this, index, threads] {
      try {
        work(index * rings_.size() / threads, (index + 1) * rings_.size() / threads);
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

void Drain::work(unsigned first_slot, unsigned end_slot) {
  KnownStretches known_blocks;
  std::vector<Ring> rings;
  for (unsigned slot = first_slot; slot < end_slot; ++slot)
    rings.push_back({slot, BlockReader(decoding_, known_blocks)});
  bool last_round = false;
  while (!last_round && !stops_reading_) {
    last_round = kernel_ended_;  // a round reads a whole ring, so one more gets all that is left
    const auto now = Clock::now();
    if (now > request_.deadline) std::atomic_ref(shared_.abort).store(1);
    bool busy = false;
    std::uint64_t begun_blocks = 0;
    for (Ring& ring : rings) {
      if (read(ring)) {
        busy = true;
        ring.last_record = now;
        begun_blocks += std::exchange(ring.begun_blocks, 0);
      } else if (ring.block.is_open() && now - ring.last_record > deadlock_silence &&
                 ring.block.all_waiting()) {
        hopeless_.request_stop();
      }
    }
    if (begun_blocks != 0) begun_blocks_ += begun_blocks;
    if (!busy && !last_round) std::this_thread::sleep_for(20us);
    if (!kernel_ended_ && is_too_long()) stops_reading_ = true;
  }
  for (Ring& ring : rings) {
    if (!ring.block.is_open()) continue;
    const bool stuck = hopeless_.stop_requested() && ring.block.all_waiting();
    close(ring, stuck ? model::BlockEnd::deadlocked : model::BlockEnd::stopped);
  }
  if (stops_reading_) wait_in_silence();
}

bool Drain::read(Ring& ring) {
  const std::atomic_ref tail(rings_[ring.slot].tail);
  const Word* words = rings_[ring.slot].words;
  const Word first = tail.load(std::memory_order_relaxed);
  std::array<Word, log::ring_words> buffer;
  const std::span arrived = std::span(buffer).first(fetch(words, first, buffer));
  std::span<const Word> rest = arrived;
  while (rest.size() >= log::header_words) {
    const unsigned size = record_words(rest[0], rest[1]);
    if (size > max_record_words) throw Error("the kernel overwrote the probes' log");
    if (size > rest.size()) break;
    decode(ring, rest.first(size));
    rest = rest.subspan(size);
  }
  if (rest.size() == arrived.size()) return false;
  tail.store(first + arrived.size() - rest.size(), std::memory_order_release);
  return true;
}

void Drain::decode(Ring& ring, std::span<const Word> record) {
  if (!ring.block.is_open()) {
    ring.block.begin(record);
    ++ring.begun_blocks;
  } else if (!ring.block.read(record)) {
    close(ring, model::BlockEnd::finished);
  }
}

void Drain::close(Ring& ring, model::BlockEnd end) {
  ring.block.finish(end);
  if (end != model::BlockEnd::finished) {
    const std::scoped_lock lock(mutex_);
    auto& event = end == model::BlockEnd::deadlocked ? result_.deadlock : result_.unfinished;
    if (!event || event->site == model::no_id) event = ring.block.last_event();
  }
}

}  // namespace smemlab::gpu
