#include "check/element_watch.h"

#include <algorithm>
#include <ranges>

namespace smemlab::check {
namespace {

using Writer = model::ElementFate::Writer;

constexpr std::size_t most_places = 16;
// A GPU's blocks end in another order than they store, so the last writer is told by its value.
constexpr std::size_t most_candidates = 4096;
constexpr std::size_t most_candidate_blocks = 8;

bool is_same(const model::Element& one, const model::Element& other) {
  return one.space == other.space && one.address == other.address && one.size == other.size;
}

bool lies_in(const model::Element& element, std::uint64_t start, std::uint64_t size) {
  return element.space == model::Space::global && element.address < start + size &&
         start < element.address + element.size;
}

}  // namespace

void ElementWatch::InBlock::observe(const model::Activity& activity) {
  accesses_ += activity.lane_accesses();
  for (auto& [element, last] : stores_) follow_stores(*program_, element, activity, last);
}

bool ElementWatch::InBlock::matters() const {
  return std::ranges::any_of(stores_, [](const auto& each) { return each.second.has_value(); });
}

void ElementWatch::begin_launch(const model::Launch& launch) {
  const std::scoped_lock lock(mutex_);
  launch_ = launch;
  launching_ = true;
  named_.reset();

  std::erase_if(places_,
                [](const Place& each) { return each.fate.element.space == model::Space::shared; });
  if (const auto element = find_element(program_, launch, name_)) name_place(*element);
}

ElementWatch::Place* ElementWatch::place_of(const model::Element& element) {
  const auto found = std::ranges::find_if(
      places_, [&](const Place& each) { return is_same(each.fate.element, element); });
  return found == places_.end() ? nullptr : &*found;
}

void ElementWatch::name_place(const model::Element& element) {
  named_ = element;
  if (place_of(element) == nullptr) places_.emplace_back().fate.element = element;
  place_of(element)->fate.element = element;
}

ElementWatch::InBlock ElementWatch::begin_block(std::uint64_t index) const {
  const std::scoped_lock lock(mutex_);
  InBlock block;
  block.program_ = &program_;
  block.index_ = index;

  for (const Place& place : places_) {
    // Each block has its own shared memory, and the first that writes there is the one meant.
    if (place.fate.element.space == model::Space::global || place.candidates.empty() ||
        index < place.candidates.back().store.moment.block)
      block.stores_.emplace_back(place.fate.element, std::nullopt);
  }
  return block;
}

bool ElementWatch::finish_block(InBlock block, const std::shared_ptr<KeptBlock>& kept) {
  const std::scoped_lock lock(mutex_);
  bool wrote = false;
  for (auto& [element, store] : block.stores_) {
    if (!store) continue;
    wrote = true;
    store->moment.launch = launch_.index;
    store->moment.block = block.index_;
    add(*place_of(element), {std::move(*store), block.accesses_, kept});
  }
  return wrote;
}

void ElementWatch::add(Place& place, Candidate candidate) {
  std::deque<Candidate>& all = place.candidates;
  if (place.fate.element.space == model::Space::shared && !all.empty()) {
    if (all.back().store.moment.block < candidate.store.moment.block) return;
    all.clear();
  }
  if (candidate.accesses > model::Replay::most_accesses) candidate.kept.reset();
  all.push_back(std::move(candidate));
  if (all.size() > most_candidate_blocks) all[all.size() - 1 - most_candidate_blocks].kept.reset();
  if (all.size() > most_candidates) all.pop_front();
}

std::shared_ptr<KeptBlock> ElementWatch::choose_writer(Place& place, const Read& read) const {
  model::ElementFate& fate = place.fate;
  const std::deque<Candidate> all = std::exchange(place.candidates, {});
  fate = {.element = fate.element, .writer = Writer::thread};
  if (fate.element.space == model::Space::global)
    fate.value = read(fate.element.address, fate.element.size);
  const auto agrees = std::ranges::find(all | std::views::reverse, fate.value,
                                        [](const Candidate& each) { return each.store.value; });
  const Candidate& last = agrees == all.rend() ? all.back() : *agrees;
  if (fate.value.empty()) fate.value = last.store.value;
  fate.store = last.store;
  fate.grid = launch_.grid;
  fate.block = launch_.block;
  fate.block_accesses = last.accesses;
  return last.kept;
}

/// For the named place, if no block was seen to write it in this launch.
void ElementWatch::look_at_unwritten(Place& place, const Read& read) {
  model::ElementFate& fate = place.fate;
  const model::Element& element = fate.element;
  if (element.space == model::Space::shared) return;
  const std::vector<std::uint8_t> value = read(element.address, element.size);
  const Region* region = host_.regions().around(element.address);
  const bool was_known = !place.is_new && fate.is_final && (value == fate.value || value.empty());
  if (was_known && fate.writer != Writer::nothing) return;
  const bool may_be_kernel =
      place.is_new && region != nullptr && written_regions_.contains(region->start);
  const bool is_written = host_.is_written(element.address, element.size);
  fate = {.element = element,
          .value = value,
          .writer = !is_written     ? Writer::nothing
                    : may_be_kernel ? Writer::unknown
                                    : Writer::host};
}

std::shared_ptr<KeptBlock> ElementWatch::settle(const Read& read) {
  const std::scoped_lock lock(mutex_);
  std::shared_ptr<KeptBlock> writer;
  if (!std::exchange(launching_, false)) return writer;  // it failed before its first block
  wrote_.resize(launch_.index + 1);
  for (Place& place : places_) {
    const model::ElementFate& fate = place.fate;
    const bool is_named = named_ && is_same(fate.element, *named_);
    const bool is_answer = answer_ && !answer_is_freed_ && is_same(fate.element, answer_->element);
    if (!place.candidates.empty()) {
      wrote_.back() = true;
      std::shared_ptr<KeptBlock> kept = choose_writer(place, read);
      if (is_named || !writer) writer = std::move(kept);
      if (is_answer && fate.element.space == model::Space::global) answer_->is_final = false;
    } else if (is_named) {
      look_at_unwritten(place, read);
      if (is_answer && fate.writer != Writer::thread && fate.element.space == model::Space::global)
        answer_->is_final = false;
    }
    place.is_new = false;
    if (is_named &&
        (fate.writer == Writer::thread || !answer_ || answer_->writer != Writer::thread)) {
      answer_ = fate;
      answer_is_freed_ = false;
    }
  }
  if (places_.size() > most_places) places_.pop_front();
  for (const auto& [start, is_written] : host_.last_regions()) {
    if (is_written) written_regions_.insert(start);
  }
  return writer;
}

void ElementWatch::host_wrote(std::uint64_t start, std::uint64_t size) {
  const std::scoped_lock lock(mutex_);
  for (Place& place : places_) place.fate.is_final &= !lies_in(place.fate.element, start, size);
  if (answer_ && !answer_is_freed_) answer_->is_final &= !lies_in(answer_->element, start, size);
}

void ElementWatch::freed(std::uint64_t start, std::uint64_t size) {
  const std::scoped_lock lock(mutex_);
  std::erase_if(places_,
                [&](const Place& each) { return lies_in(each.fate.element, start, size); });
  answer_is_freed_ |= answer_ && lies_in(answer_->element, start, size);
  written_regions_.erase(start);
}

bool ElementWatch::may_repeat(std::uint32_t earlier) const {
  const std::scoped_lock lock(mutex_);
  // Only the latest store is remembered.
  return !wrote_[earlier] ||
         std::find(wrote_.begin() + earlier + 1, wrote_.end(), true) == wrote_.end();
}

void ElementWatch::repeated(std::uint32_t earlier, std::uint32_t launch) {
  const std::scoped_lock lock(mutex_);
  const auto renew = [&](model::ElementFate& fate) {
    if (fate.writer != Writer::thread || fate.store.moment.launch != earlier) return;
    fate.repeated_in = launch;
    fate.is_final = true;
  };
  for (Place& place : places_) renew(place.fate);
  if (answer_) renew(*answer_);
}

std::optional<model::ElementFate> ElementWatch::fate() const {
  const std::scoped_lock lock(mutex_);
  return answer_;
}

}  // namespace smemlab::check
