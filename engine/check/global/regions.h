#pragma once

#include <algorithm>
#include <atomic>
#include <functional>
#include <map>
#include <mutex>
#include <set>

#include "check/element_name.h"
#include "check/global/page.h"
#include "check/global/usage.h"
#include "model/host.h"
#include "model/launch.h"
#include "support/spin_lock.h"

namespace smemlab::check {

/// A kernel's pointer parameter, or a variable: a name and a type for the memory at an address.
struct Handle {
  std::uint64_t address = 0;
  std::string name;
  model::Id type = model::no_id;
};

/// One allocation or variable that kernels can reach.
struct Region {
  model::Allocation::Kind kind = model::Allocation::Kind::device;
  std::uint64_t start = 0;
  std::uint64_t size = 0;
  std::uint64_t guard = 0;  ///< unused bytes on either side, where an overrun does no harm
  bool is_constant = false;
  bool is_variable = false;
  std::vector<Handle> handles;  ///< the variable, or what the latest launch that got it called it

  std::optional<Handle> written_through;  ///< by the latest launch that wrote to it

  bool all_written = kind != model::Allocation::Kind::device;
  Usage usage;
  std::uint64_t version = 0;                 ///< see `Regions::note_change`
  bool has_pending = false;                  ///< some page may have
  std::vector<std::unique_ptr<Page>> pages;  ///< from the one that holds `start`
  std::vector<Page*> visited;  ///< the same, but null unless the launch under way has used it

  [[nodiscard]] bool holds(std::uint64_t address, std::uint64_t width) const {
    return address - start < size && width <= size - (address - start);
  }
  [[nodiscard]] std::unique_ptr<Page>& page_slot(std::uint64_t address) {
    return pages[(address / page_size) - (start / page_size)];
  }
  Page& page(std::uint64_t address);
  /// Needs no lock.
  [[nodiscard]] std::atomic_ref<Page*> visited_slot(std::uint64_t address) {
    return std::atomic_ref(visited[(address / page_size) - (start / page_size)]);
  }
};

/// Calls `visit(address, ByteMask)` for each segment that a range has bytes in.
template <typename Visitor>
void for_each_segment(std::uint64_t address, std::uint64_t size, Visitor&& visit) {
  for (const std::uint64_t end = address + size; address < end;) {
    const unsigned first = address % segment_size;
    const unsigned count = std::min<std::uint64_t>(segment_size - first, end - address);
    visit(address - first, byte_mask(first, count));
    address += count;
  }
}

constexpr std::size_t segment_in_page(std::uint64_t address) {
  return address % page_size / segment_size;
}

inline bool is_empty(const PageMask& bytes) {
  ByteMask any = 0;
  for (const ByteMask each : bytes) any |= each;
  return any == 0;
}

/// Calls `visit(address, PageMask)` for each page that a range has bytes in.
template <typename Visitor>
void for_each_page(std::uint64_t address, std::uint64_t size, Visitor&& visit) {
  for (const std::uint64_t end = address + size; address < end;) {
    const std::uint64_t page = address / page_size * page_size;
    const std::uint64_t count = std::min(page + page_size, end) - address;
    PageMask bytes;
    bytes.fill(count == page_size ? ~ByteMask{0} : 0);
    for_each_segment(address, count % page_size, [&](std::uint64_t segment, ByteMask some) {
      bytes[segment_in_page(segment)] = some;
    });
    visit(page, bytes);
    address += count;
  }
}

/// The program's global memory. Regions come and go only between launches. During one, any thread
/// may look them up, and use a page while it holds that page's lock.
class Regions {
 public:
  explicit Regions(const ProgramIndex& program_index) : program_index_(program_index) {}

  void add(Region region);
  void remove(std::uint64_t start);
  /// Makes the region at the handle's address that variable.
  void name_variable(const Handle& variable);
  /// The next launch gets these pointers.
  void pass(std::span<const Handle> pointers);

  /// That launch writes only through these addresses, and to variables.
  void limit_writes(std::span<const std::uint64_t> addresses);
  [[nodiscard]] bool is_only_read(const Region& region) const {
    return writable_ && !region.is_variable && region.kind != model::Allocation::Kind::symbol &&
           std::ranges::count(*writable_, &region) == 0;
  }

  [[nodiscard]] bool is_passed(std::uint64_t start) const {
    return std::ranges::count(passed_, start) != 0;
  }

  [[nodiscard]] const std::vector<std::uint64_t>& passed() const { return passed_; }

  /// What that launch can name.
  [[nodiscard]] std::vector<model::Buffer> buffers() const;

  /// The region that has the address in it or in its guard, or null.
  [[nodiscard]] Region* around(std::uint64_t address);
  /// The pointer of the launch that an address outside all regions probably came from, or null. It
  /// may itself lead to no region.
  [[nodiscard]] const Handle* meant(std::uint64_t address, model::Location line) const;
  /// The starts of those in constant memory, whose reads no check sees.
  [[nodiscard]] std::vector<std::uint64_t> constants() const;

  [[nodiscard]] const std::map<std::uint64_t, Region>& all() const { return regions_; }
  /// Gives a region whose bytes may have changed a version that none has had.
  void note_change(Region& region) { region.version = ++versions_; }

  /// The handle that a line probably reaches an address through, or null.
  [[nodiscard]] const Handle* handle(const Region& region, std::uint64_t address,
                                     model::Location line) const;
  /// A `width` of zero is an unknown one.
  [[nodiscard]] ElementName name(const Region& region, std::uint64_t address, unsigned width,
                                 model::Location line) const;
  /// What a handle's memory is a row of.
  /// What its last writer called it, or else the latest launch; may be null.
  [[nodiscard]] const Handle* result_handle(const Region& region) const;
  [[nodiscard]] model::Id element_type(const Handle& handle) const;

  [[nodiscard]] SpinLock& lock_of(std::uint64_t address) {
    return locks_[address / page_size % locks_.size()].mutex;
  }
  /// The page around an address, which the launch uses.
  Page& visited_page(Region& region, std::uint64_t address) {
    Page* page = region.visited_slot(address).load(std::memory_order_relaxed);
    return page != nullptr ? *page : visit(region, address);
  }
  /// The pages that have been visited since the last call, in order, with their addresses.
  std::vector<std::pair<std::uint64_t, Region*>> take_visited();

  /// Set when a kernel touches memory of its own, such as the device's heap.
  std::atomic<bool> met_unknown_memory = false;
  /// May be empty, and is called from any thread of a launch.
  std::function<PointerHistory(std::uint64_t address)> history;

 private:
  struct alignas(64) Lock {
    SpinLock mutex;
  };

  Page& visit(Region& region, std::uint64_t address);

  const ProgramIndex& program_index_;
  std::map<std::uint64_t, Region> regions_;

  std::set<std::uint64_t> variables_;
  std::vector<std::uint64_t> passed_;
  std::vector<Handle> pointers_;  ///< of the last launch
  std::optional<std::vector<const Region*>> writable_;
  std::uint64_t versions_ = 0;
  std::array<Lock, 251> locks_;
  SpinLock visited_mutex_;
  std::vector<std::pair<std::uint64_t, Region*>> visited_;
};

}  // namespace smemlab::check
