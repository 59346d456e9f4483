#include "check/host/host_checks.h"

namespace smemlab::check {
namespace {

using model::EventKind;

/// The offset of the first byte that both have.
std::optional<unsigned> first_common(const PageMask& one, const PageMask& other) {
  for (unsigned segment = 0; segment < one.size(); ++segment) {
    const ByteMask both = one[segment] & other[segment];
    if (both != 0) return (segment * segment_size) + std::countr_zero(both);
  }
  return std::nullopt;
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

void HostChecks::begin_work(model::StreamId stream, std::string name, model::HostStack call) {
  work_ = std::make_shared<Work>(Work{order_.queue(stream), std::move(name), std::move(call)});
}

void HostChecks::begin_launch(model::StreamId stream, const model::Launch& launch,
                              model::HostStack call) {
  const model::Kernel& kernel = program_index_.program().kernels[launch.kernel];
  work_ = std::make_shared<Work>(Work{
      order_.queue(stream), "`" + kernel.name + "`", std::move(call), launch.index,
      launch.grid.count() * launch.block.count(), launch.block.count(), !kernel.declared.known()});
  for (const std::uint64_t start : regions_.passed())
    regions_.around(start)->usage.last_launch = work_;
  findings_.count_launch();
}

void HostChecks::free(std::uint64_t start, bool in_stream) {
  Region& region = *regions_.around(start);
  BufferUse(program_index_, regions_, region).check_life(findings_);
  for (std::size_t index = 0; in_stream && index < region.pages.size(); ++index) {
    if (!region.pages[index]) continue;
    for (const PendingUse& use : region.pages[index]->pending) {
      const auto byte = first_common(use.bytes, use.bytes);
      if (!byte || order_.precedes(use.work->turn, work_->turn.stream)) continue;
      report(region, (((start / page_size) + index) * page_size) + *byte, use, {work_},
             model::Cause::freed_too_early);
    }
  }
  regions_.remove(start);
}

void HostChecks::end_program() {
  for (const auto& [start, region] : regions_.all())
    BufferUse(program_index_, regions_, *regions_.around(start)).check_life(findings_);
}

void HostChecks::copy(std::uint64_t to, std::uint64_t from, std::uint64_t size, bool lasts) {
  use_range(from, size, EventKind::load, lasts);
  use_range(to, size, EventKind::store, lasts);
  note_copy(to, from, size);
  carry_written(to, from, size);
}

void HostChecks::note_copy(std::uint64_t to, std::uint64_t from, std::uint64_t size) {
  const auto on_device = [&](std::uint64_t address) {
    Region* region = regions_.around(address);
    return region != nullptr && region->kind <= model::Allocation::Kind::symbol ? region : nullptr;
  };
  Region* target = on_device(to);
  Region* source = on_device(from);
  if (target != nullptr) target->usage.set.add(to, size);
  if (from == 0) return;
  if (target != nullptr && source != nullptr) {
    source->usage.is_used_elsewhere = true;
  } else if (target != nullptr) {
    transfers_ = &target->usage.uploads;
    transfers_->ranges.add(to, size);
  } else if (source != nullptr) {
    transfers_ = &source->usage.downloads;
    transfers_->ranges.add(from, size);
    downloaded_ = source;
    downloaded_rows_.push_back({from, from + size});
  }
}

void HostChecks::end_copy(bool fills_host_buffer) {
  if (Transfers* transfers = std::exchange(transfers_, nullptr)) {
    transfers->call = work_->call;
    transfers->fills_host_buffer |= fills_host_buffer;
  }
  if (Region* source = std::exchange(downloaded_, nullptr))
    BufferUse(program_index_, regions_, *source)
        .check_download(downloaded_rows_, work_->call, findings_);
  downloaded_rows_.clear();
}

void HostChecks::carry_written(std::uint64_t to, std::uint64_t from, std::uint64_t size) {
  Region* target = regions_.around(to);
  Region* source = regions_.around(from);
  if (target == nullptr || target->kind != model::Allocation::Kind::device) return;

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
  if (region == nullptr || !region->holds(address, size)) return;
  check_allocation(*region, address, {work_, {kind}});
  if (!lasts && !region->has_pending) return;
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
  if (last_use_) last_use_.emplace();
  std::vector<PendingUse> uses;
  for (const auto& [address, region] : regions_.take_visited()) {
    Page& page = region->page(address);
    const auto held = std::move(page.segments);
    const auto segments = held ? std::span<const Segment>(held->all) : std::span<const Segment>();
    uses = page.reads.take();
    std::ranges::stable_sort(uses, {}, &PendingUse::line);  // in whatever order the blocks ran
    for (PendingUse& each : uses) each.work = work_;
    if (last_use_) last_use_->add(address, segments, uses);
    PageMask changed{};
    for (std::size_t at = 0; at < segments.size(); ++at) {
      changed[at] = segments[at].changed;
      for (const Visit& visit : segments[at].visits) {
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
      note_use(*region, address, each);
      use(*region, address, each, &changed, true);
      add_to_last_launch(*region, address, each);
    }
  }
}

void HostChecks::assume_all_used() {
  for (const auto& [start, known] : regions_.all()) {
    if (known.is_constant) continue;
    Region& region = *regions_.around(start);
    region.all_written = region.usage.is_used_elsewhere = true;
    regions_.note_change(region);
  }
}

void HostChecks::note_use(Region& region, std::uint64_t page_address, const PendingUse& use) {
  Page& page = region.page(page_address);
  Usage& usage = region.usage;
  check_allocation(region, page_address + first_common(use.bytes, use.bytes).value_or(0), use);
  usage.is_used_elsewhere |= work_->is_librarys;
  if (use.manner.kind != EventKind::store) {
    for (std::size_t at = 0; at < use.bytes.size(); ++at) page.read[at] |= use.bytes[at];
    // Bins and totals, which only atomics touch, are no input.
    if (usage.read_line == 0 && use.manner.kind == EventKind::load) usage.read_line = use.line;
  }
  if (!use.manner.writes()) return;
  for (std::size_t at = 0; at < use.bytes.size(); ++at) {
    usage.stored_bytes += std::popcount(use.bytes[at] & ~page.stored[at]);
    page.stored[at] |= use.bytes[at];
  }
  usage.write_line = use.line;
  if (usage.last_writer != work_) {
    const Handle* handle = regions_.handle(region, region.start, program_index_.location(use.line));
    if (handle != nullptr) region.written_through = *handle;
  }
  usage.last_launch = usage.last_writer = work_;
}

void HostChecks::check_allocation(Region& region, std::uint64_t address, const PendingUse& use) {
  std::optional<Turn>& turn = region.usage.allocated_in_stream;
  if (!turn || order_.precedes(*turn, work_->turn.stream)) return;
  const PendingUse allocation{std::make_shared<Work>(Work{*turn, "", region.usage.allocated})};
  turn.reset();
  report(region, address, allocation, use, model::Cause::allocation_not_awaited);
}

void HostChecks::note_pending(Region& region) {
  if (!std::exchange(region.has_pending, true) && region.kind > model::Allocation::Kind::symbol)
    pending_on_host_.insert(region.start);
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
      if (changed != nullptr && earlier.work->launch && earlier.manner.kind == EventKind::store &&
          later.manner.kind == EventKind::store) {
        for (std::size_t at = 0; at < bytes.size(); ++at) bytes[at] &= (*changed)[at];
      }
      if (const auto byte = first_common(earlier.bytes, bytes))
        report(region, page_address + *byte, earlier, later, model::Cause::streams_unordered);
    }
  }
  if (!lasts) return;
  note_pending(region);
  if (same == nullptr) return page.pending.push_back(later);
  for (std::size_t at = 0; at < later.bytes.size(); ++at) same->bytes[at] |= later.bytes[at];
}

std::vector<HostChecks::Busy> HostChecks::busy_pages() {
  std::vector<Busy> all;
  for (const std::uint64_t start : std::exchange(pending_on_host_, {})) {
    Region* region = regions_.around(start);
    if (region == nullptr || region->kind <= model::Allocation::Kind::symbol ||
        !std::exchange(region->has_pending, false))
      continue;
    for (std::uint64_t address = region->start / page_size * page_size;
         address < region->start + region->size; address += page_size) {
      Page* page = region->page_slot(address).get();
      if (page != nullptr) drop_done(*page);
      if (page == nullptr || page->pending.empty()) continue;
      note_pending(*region);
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
  PendingUse host{std::make_shared<Work>(Work{.call = stack}),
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
          report(*region, page + *byte, earlier, host, model::Cause::host_did_not_wait);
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
                        const PendingUse& later, model::Cause cause) {
  // One missing wait is one finding, wherever the host then uses the memory, and a kernel is one
  // wherever it is launched.
  const bool by_host = cause == model::Cause::host_did_not_wait;
  const auto identity = [](const Work& work) {
    return model::HostPlace{work.name, work.launch ? model::HostStack() : work.call};
  };
  std::vector who{identity(*earlier.work)};
  if (!by_host) who.push_back(identity(*later.work));
  if (!by_host && last_overlap_ == std::pair(earlier.work, later.work)) return;
  last_overlap_ = {earlier.work, later.work};
  const auto side = [&](const PendingUse& use) {
    return Overlap::Side{*use.work, use.manner.kind, program_index_.location(use.line)};
  };
  const Overlap overlap{
      side(earlier), side(later),
      regions_.name(region, address, 0,
                    program_index_.location(later.line != 0 ? later.line : earlier.line))};
  findings_.add(describe_overlap(overlap, cause, program_index_.program()), std::move(who),
                by_host ? std::nullopt : std::optional(later.work->turn));
}

}  // namespace smemlab::check
