#include "check/host/host_checks.h"

namespace smemlab::check {
namespace {

using model::EventKind;

constexpr std::size_t most_host_findings = 64;

bool is_empty(const PageMask& bytes) {
  return std::ranges::all_of(bytes, [](ByteMask each) { return each == 0; });
}

/// The offset of the first byte that both have.
std::optional<unsigned> first_common(const PageMask& one, const PageMask& other) {
  for (unsigned segment = 0; segment < one.size(); ++segment) {
    const ByteMask both = one[segment] & other[segment];
    if (both != 0) return (segment * segment_size) + std::countr_zero(both);
  }
  return std::nullopt;
}

/// Calls `visit(address, PageMask)` for each page that a range has bytes in.
template <typename Visitor>
void for_each_page(std::uint64_t address, std::uint64_t size, Visitor&& visit) {
  for (const std::uint64_t end = address + size; address < end;) {
    const std::uint64_t page = address / page_size * page_size;
    const std::uint64_t count = std::min(page + page_size, end) - address;
    PageMask bytes{};
    for_each_segment(address, count, [&](std::uint64_t segment, ByteMask some) {
      bytes[segment_in_page(segment)] = some;
    });
    visit(page, bytes);
    address += count;
  }
}

ByteMask written_in(Region& region, std::uint64_t segment) {
  if (region.all_written) return ~ByteMask{0};
  const Page* page =
      segment < region.start + region.size ? region.page_slot(segment).get() : nullptr;
  return page == nullptr ? 0 : page->written[segment_in_page(segment)];
}

/// The state of the 64 bytes from any address on, which may lie just before the region.
ByteMask written_from(Region& region, std::uint64_t address) {
  const unsigned shift = address % segment_size;
  const std::uint64_t segment = address - shift;
  const ByteMask low =
      segment + segment_size > region.start ? written_in(region, segment) >> shift : 0;
  return shift == 0 ? low
                    : low | (written_in(region, segment + segment_size) << (segment_size - shift));
}

/// A kernel tells the host through such a store that its results are there.
bool is_flag(Manner manner) {
  return manner.strength == Strength::flag || manner.strength == Strength::atomic_release;
}

}  // namespace

void HostChecks::begin_work(model::StreamId stream, std::string name, model::HostStack stack) {
  work_ = std::make_shared<Work>(Work{order_.queue(stream), std::move(name), std::move(stack)});
}

void HostChecks::copy(std::uint64_t to, std::uint64_t from, std::uint64_t size, bool lasts) {
  use_range(from, size, EventKind::load, lasts);
  use_range(to, size, EventKind::store, lasts);
  carry_written(to, from, size);
}

void HostChecks::carry_written(std::uint64_t to, std::uint64_t from, std::uint64_t size) {
  Region* target = regions_.around(to);
  Region* source = regions_.around(from);
  if (target == nullptr || target->kind != model::Allocation::Kind::device) return;
  target->was_copied_to = true;
  regions_.note_change(*target);
  const bool from_written = source == nullptr || source->all_written;
  if (from_written && (target->all_written || size == target->size)) {
    target->all_written = true;
    return;
  }
  if (std::exchange(target->all_written, false)) {
    for_each_page(target->start, target->size, [&](std::uint64_t page, const PageMask& all) {
      target->page(page).written = all;
    });
  }
  for_each_segment(to, size, [&](std::uint64_t segment, ByteMask bytes) {
    const ByteMask carried =
        from_written ? bytes : bytes & written_from(*source, segment - to + from);
    ByteMask& written = target->page(segment).written[segment_in_page(segment)];
    written = (written & ~bytes) | carried;
  });
}

bool HostChecks::is_written(std::uint64_t address, std::uint64_t size) {
  Region* region = regions_.around(address);
  if (region == nullptr || region->all_written) return true;
  bool written = false;
  for_each_segment(address, size, [&](std::uint64_t segment, ByteMask bytes) {
    written = written || (written_in(*region, segment) & bytes) != 0;
  });
  return written;
}

void HostChecks::use_range(std::uint64_t address, std::uint64_t size, EventKind kind, bool lasts) {
  Region* region = regions_.around(address);
  if (region == nullptr || !region->holds(address, size) || (!lasts && !region->has_pending))
    return;
  for_each_page(address, size, [&](std::uint64_t page, const PageMask& bytes) {
    if (lasts || region->page_slot(page))
      use(*region, page, {work_, {kind}, 0, bytes}, nullptr, lasts);
  });
}

void HostChecks::add_to_last_launch(const Region& region, std::uint64_t page_address,
                                    const PendingUse& use) {
  constexpr std::size_t most_runs = 4096;
  constexpr std::size_t reach = 32;
  if (!last_launch_) return;
  for (PageRun& run : std::span(*last_launch_).last(std::min(last_launch_->size(), reach))) {
    if (run.end == page_address && run.region == region.start && run.use.line == use.line &&
        run.use.manner == use.manner && run.use.bytes == use.bytes) {
      run.end += page_size;
      return;
    }
  }
  last_launch_->push_back({region.start, page_address, page_address + page_size, use});
  if (last_launch_->size() > most_runs) last_launch_.reset();
}

void HostChecks::repeat_launch(std::span<const PageRun> runs, bool changes_values) {
  const PageMask unchanged{};
  for (PageRun run : runs) {
    run.use.work = work_;
    Region& region = *regions_.around(run.region);
    for (; run.first < run.end; run.first += page_size)
      use(region, run.first, run.use, changes_values ? nullptr : &unchanged, true);
  }
}

void HostChecks::end_launch() {
  last_launch_.emplace();
  last_regions_.clear();
  std::vector<PendingUse> uses;
  for (const auto& [address, region] : regions_.take_visited()) {
    const auto segments = std::move(region->page(address).segments);
    PageMask changed{};
    uses.clear();
    for (std::size_t at = 0; at < segments->size(); ++at) {
      changed[at] = (*segments)[at].changed;
      for (const Visit& visit : (*segments)[at].visits) {
        const auto line = static_cast<LineId>(visit.line);
        auto same = std::ranges::find_if(uses, [&](const PendingUse& each) {
          return each.line == line && each.manner == visit.manner;
        });
        if (same == uses.end()) same = uses.insert(same, {work_, visit.manner, line});
        same->bytes[at] |= visit.bytes;
      }
    }
    const bool writes =
        std::ranges::any_of(uses, [](const PendingUse& each) { return each.manner.writes(); });
    last_regions_[region->start] |= writes;
    if (writes) regions_.note_change(*region);
    for (const PendingUse& each : uses) {
      use(*region, address, each, &changed, true);
      add_to_last_launch(*region, address, each);
    }
  }
}

void HostChecks::drop_done(Page& page) const {
  std::erase_if(page.pending, [&](const PendingUse& each) {
    return order_.is_done(each.work->turn) || is_empty(each.bytes);
  });
}

/// `changed` is null for a copy, whose values are not known.
void HostChecks::use(Region& region, std::uint64_t page_address, const PendingUse& later,
                     const PageMask* changed, bool lasts) {
  Page& page = region.page(page_address);
  PendingUse* same = nullptr;
  drop_done(page);
  for (PendingUse& earlier : page.pending) {
    if (earlier.work == work_) {
      if (earlier.manner == later.manner && earlier.line == later.line) same = &earlier;
    } else if (order_.precedes(earlier.work->turn, work_->turn.stream)) {
      if (!(earlier.manner == later.manner)) continue;
      for (std::size_t at = 0; at < later.bytes.size(); ++at) earlier.bytes[at] &= ~later.bytes[at];
    } else if (conflict(earlier.manner, later.manner, false)) {
      PageMask bytes = later.bytes;
      if (changed != nullptr && earlier.work->stack.empty() &&
          earlier.manner.kind == EventKind::store && later.manner.kind == EventKind::store) {
        for (std::size_t at = 0; at < bytes.size(); ++at) bytes[at] &= (*changed)[at];
      }
      if (const auto byte = first_common(earlier.bytes, bytes))
        report(region, page_address + *byte, earlier, later, false);
    }
  }
  if (!lasts) return;
  region.has_pending = true;
  if (same == nullptr) return page.pending.push_back(later);
  for (std::size_t at = 0; at < later.bytes.size(); ++at) same->bytes[at] |= later.bytes[at];
}

std::vector<HostChecks::Busy> HostChecks::busy_pages() {
  std::vector<Busy> all;
  for (Region* region : regions_.on_host()) {
    if (!std::exchange(region->has_pending, false)) continue;
    for (std::uint64_t address = region->start / page_size * page_size;
         address < region->start + region->size; address += page_size) {
      Page* page = region->page_slot(address).get();
      if (page != nullptr) drop_done(*page);
      if (page == nullptr || page->pending.empty()) continue;
      region->has_pending = true;
      // The rest of the page must be the region's too, and not someone's stack or heap.
      if (address + region->guard < region->start ||
          address + page_size > region->start + region->size + region->guard)
        continue;
      const bool readable = std::ranges::none_of(
          page->pending, [](const PendingUse& each) { return each.manner.writes(); });
      if (!all.empty() && all.back().start + all.back().size == address &&
          all.back().readable == readable) {
        all.back().size += page_size;
      } else {
        all.push_back({address, page_size, readable});
      }
    }
  }
  return all;
}

bool HostChecks::host_access(std::uint64_t address, std::uint64_t size, bool writes,
                             const model::HostStack& stack) {
  Region* region = regions_.around(address);
  if (region == nullptr || !region->holds(address, 1)) return false;
  PendingUse host{std::make_shared<Work>(Work{.stack = stack}),
                  {writes ? EventKind::store : EventKind::load}};
  bool ended = false;
  for_each_page(
      address, std::min(size, region->start + region->size - address),
      [&](std::uint64_t page, const PageMask& bytes) {
        if (ended || !region->page_slot(page)) return;
        for (const PendingUse& earlier : region->page(page).pending) {
          const auto byte = first_common(earlier.bytes, bytes);
          if (ended || !byte || order_.is_done(earlier.work->turn) ||
              !conflict(earlier.manner, host.manner, false))
            continue;
          ended = true;
          if (!writes && is_flag(earlier.manner)) {
            order_.observe({model::HostEvent::Kind::wait_stream, earlier.work->turn.stream});
            return;
          }
          report(*region, page + *byte, earlier, host, true);
          // What the host goes on to do there has the same cause.
          for (const auto& each : region->pages) {
            if (each) each->pending.clear();
          }
          return;
        }
      });
  return ended;
}

void HostChecks::report(Region& region, std::uint64_t address, const PendingUse& earlier,
                        const PendingUse& later, bool by_host) {
  const std::scoped_lock lock(mutex_);
  // One missing wait is one cause, wherever the host then uses the memory.
  const std::tuple cause(by_host, earlier.work->stack, earlier.work->name,
                         by_host ? model::HostStack() : later.work->stack, later.work->name);
  if (const auto known = causes_.find(cause); known != causes_.end()) {
    auto& [index, work] = known->second;
    if (std::exchange(work, later.work) != later.work) ++findings_[index].count;
    return;
  }
  if (findings_.size() == most_host_findings) return;
  const auto side = [&](const PendingUse& use) {
    return Overlap::Side{*use.work, use.manner.kind, program_index_.location(use.line)};
  };
  const Overlap overlap{
      side(earlier), side(later),
      regions_.name(region, address, 0,
                    program_index_.location(later.line != 0 ? later.line : earlier.line))};
  causes_[cause] = {findings_.size(), later.work};
  findings_.push_back(
      (by_host ? describe_missing_sync : describe_stream_race)(overlap, program_index_.program()));
}

std::vector<model::Finding> HostChecks::findings() const {
  const std::scoped_lock lock(mutex_);
  return findings_;
}

}  // namespace smemlab::check
