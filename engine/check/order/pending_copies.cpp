#include "check/order/pending_copies.h"

namespace smemlab::check {
namespace {

/// Some lanes of an event with addresses, as an activity of its own.
model::Activity part_of(const model::Activity& activity, const model::Event& event,
                        LaneMask lanes) {
  model::Activity part{.events = {event}};
  part.events[0].lanes = lanes;
  part.events[0].first_address = part.events[0].first_value = 0;
  part.events[0].is_regular = false;
  activity.for_each_access(event, [&](const model::Access& access) {
    if (!has_lane(lanes, access.thread % model::warp_size)) return;
    part.addresses.push_back(access.address);
    part.values.insert(part.values.end(), access.value.begin(), access.value.end());
  });
  return part;
}

Part start_of(const model::Access& access, const model::Event& event, model::Position position,
              LineId line) {
  return {position,    access.address,         line, static_cast<std::uint16_t>(access.thread),
          event.width, model::EventKind::store};
}

}  // namespace

void PendingCopies::begin_block(const model::Launch& launch) {
  shared_bytes_ = launch.shared_bytes;
  if (!std::exchange(was_used_, false)) return;
  for (auto& warp : warps_) warp.clear();
  words_.clear();
  pending_words_ = 0;
  at_barriers_.clear();
}

void PendingCopies::for_each_word(const Part& part, auto&& visit) {
  if (!model::takes_place(part.address.offset(), part.width, shared_bytes_)) return;
  words_.resize(shared_bytes_ / 4);
  for (Part& word : std::span(words_).subspan(part.address.offset() / 4, part.width / 4))
    visit(word);
}

void PendingCopies::end(const Part& part) {
  for_each_word(part, [&](Part& word) {
    if (word.width == 0 || word.event != part.event) return;
    word.width = 0;
    --pending_words_;
  });
}

std::vector<PendingCopies::Completion> PendingCopies::observe(const model::Activity& activity,
                                                              const model::Event& event,
                                                              model::Position position,
                                                              LineId line) {
  was_used_ = true;
  model::CopyGroups<Copy>& groups = warps_[event.warp];
  std::vector<Completion> completions;
  const auto complete = [&](const Copy& copy, LaneMask lanes, auto&& visit) {
    model::Activity store = part_of(copy.start, copy.start.events[0], lanes);
    store.events[0].kind = model::EventKind::store;
    store.for_each_access(store.events[0], [&](const model::Access& access) {
      visit(start_of(access, store.events[0], copy.start.start, copy.line));
    });
    completions.push_back({std::move(store), copy.line});
  };
  if (event.kind == model::EventKind::async_copy) {
    Copy& copy = groups.add(event.lanes) = {part_of(activity, event, event.lanes), line};
    copy.start.start = position;
    complete(copy, event.lanes, [&](const Part& part) {
      for_each_word(part, [&](Part& word) {
        pending_words_ += std::exchange(word, part).width == 0 ? 1 : 0;
      });
    });
  } else if (event.kind == model::EventKind::async_commit) {
    groups.commit(event.lanes);
  } else if (event.kind == model::EventKind::async_wait) {
    groups.wait(event.lanes, event.semantics.number, [&](const Copy& copy, LaneMask lanes) {
      complete(copy, lanes, [&](const Part& part) { end(part); });
    });
    // `cp.async.wait_all` also covers what the lanes have left to an `mbarrier`.
    for (const auto& [offset, parts] : at_barriers_) {
      for (const Part& part : parts) {
        const bool own = part.thread / model::warp_size == event.warp &&
                         has_lane(event.lanes, part.thread % model::warp_size);
        if (own && event.semantics.number == 0) end(part);
      }
    }
  } else if (event.semantics.operation() == model::Operation::arrival_of_copies) {
    groups.take_all(event.lanes, [&](const Copy& copy, LaneMask lanes) {
      complete(copy, lanes, [&](const Part& part) {
        const unsigned rank =
            lane_count(event.lanes & (lane_bit(part.thread % model::warp_size) - 1));
        at_barriers_[activity.address(event, rank).offset()].push_back(part);
      });
    });
  } else {
    activity.for_each_access(event, [&](const model::Access& access) {
      if (const auto ended = at_barriers_.extract(access.address.offset())) {
        for (const Part& part : ended.mapped()) end(part);
      }
    });
  }
  return completions;
}

const Part* PendingCopies::writing(std::int64_t offset, unsigned width) const {
  if (offset < 0) return nullptr;
  for (std::uint64_t word = offset / 4;
       word < words_.size() && std::cmp_less(4 * word, offset + width); ++word) {
    if (words_[word].width != 0) return &words_[word];
  }
  return nullptr;
}

}  // namespace smemlab::check
