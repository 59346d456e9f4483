#include "runtime/core/memory.h"

#include <algorithm>
#include <cstring>

#include "runtime/core/frames.h"
#include "runtime/core/require.h"
#include "support/text.h"

namespace smemlab::runtime {
namespace {

using Kind = Allocation::Kind;

/// Fills and copies within the device go through a host buffer of at most this size.
constexpr std::uint64_t piece_size = std::uint64_t{4} << 20;

constexpr std::uint64_t widest_guard = std::uint64_t{1} << 20;

std::uint64_t whole_pages(std::uint64_t bytes) {
  return (bytes + check::page_size - 1) / check::page_size * check::page_size;
}

std::uint8_t* host_bytes(Address address) { return reinterpret_cast<std::uint8_t*>(address); }

bool is_empty(cudaExtent extent) {
  return extent.width == 0 || extent.height == 0 || extent.depth == 0;
}

/// From the first byte to the last; the largest number if that overflows.
std::uint64_t reach(Rows rows, cudaExtent extent) {
  std::uint64_t total = extent.width;
  for (const auto& [count, step] :
       {std::pair{extent.height, rows.pitch}, std::pair{extent.depth, rows.slice}}) {
    std::uint64_t more = 0;
    if (__builtin_mul_overflow(count - 1, step, &more) ||
        __builtin_add_overflow(total, more, &total)) {
      return UINT64_MAX;
    }
  }
  return total;
}

model::HostRange range_in(const Allocation* allocation, Rows rows, cudaExtent extent) {
  if (allocation == nullptr) return {.size = reach(rows, extent)};
  return {allocation->id, rows.start - allocation->start, reach(rows, extent)};
}

Address row_start(Rows rows, cudaExtent extent, std::uint64_t row) {
  return rows.start + (row / extent.height * rows.slice) + (row % extent.height * rows.pitch);
}

}  // namespace

Memory::Memory(device::Device& device, Reporter& reporter, const Setup& setup)
    : device_(device), reporter_(reporter), setup_(setup) {}

// The simulator keeps its own allocations far apart. Elsewhere, a guard keeps an overrun from being
// taken for an access to the next allocation, and gives mapped memory whole pages to protect.
void* Memory::allocate(Kind kind, std::uint64_t size) {
  if (size == 0) return nullptr;
  require(size < (std::uint64_t{1} << 48), cudaErrorMemoryAllocation, "no GPU has {}",
          counted(size, "byte"));
  Allocation allocation{.kind = kind, .size = size};
  const bool mapped = kind != Kind::device;
  if (setup_.probed || mapped) allocation.guard = whole_pages(std::min(size, widest_guard));
  const std::uint64_t guarded = size + (2 * allocation.guard);
  allocation.base = mapped ? address_of(device_.allocate_mapped(guarded + check::page_size))
                           : device_.allocate(guarded);
  allocation.start = (mapped ? whole_pages(allocation.base) : allocation.base) + allocation.guard;
  adopt(allocation);
  return host_bytes(allocation.start);
}

void Memory::map(void* pointer, std::uint64_t size) {
  device_.map(pointer, size);
  adopt({Kind::registered, address_of(pointer), size});
}

model::HostEvent Memory::event(model::HostEvent::Kind kind, model::HostRange to,
                               model::HostRange from) const {
  return {kind, queued_on.value_or(default_stream()), queued_on.has_value(), 0, to, from};
}

void Memory::adopt(const Allocation& allocation) {
  Allocation& adopted = allocations_[allocation.start];
  const model::Id known = adopted.id;
  adopted = allocation;
  adopted.id = known != model::no_id
                   ? known
                   : reporter_.host_log().add({allocation.kind, allocation.size, allocation.name,
                                               allocation.element_type, allocation.start},
                                              event(model::HostEvent::Kind::allocate));
  if (check::HostChecks* checks = reporter_.host_checks();
      checks != nullptr && allocation.kind != Kind::symbol) {
    checks->regions().add({allocation.kind, allocation.start, allocation.size, allocation.guard});
  }
}

void Memory::give_back(const Allocation& allocation) {
  ++frees;
  reporter_.host_log().add(
      event(model::HostEvent::Kind::free, {allocation.id, 0, allocation.size}));
  if (check::HostChecks* checks = reporter_.host_checks()) {
    if (!queued_on) checks->observe({model::HostEvent::Kind::wait_device});
    checks->regions().remove(allocation.start);
  }
  if (check::ElementWatch* watch = reporter_.element_watch())
    watch->freed(allocation.start, allocation.size);
  if (allocation.kind == Kind::device) device_.free(allocation.base);
  if (allocation.kind == Kind::registered) device_.unmap(host_bytes(allocation.start));
  if (allocation.kind == Kind::pinned || allocation.kind == Kind::managed)
    device_.free_mapped(host_bytes(allocation.base));
}

void Memory::release(const void* pointer, std::initializer_list<Kind> allowed) {
  if (pointer == nullptr) return;
  const auto found = allocations_.find(address_of(pointer));
  require(found != allocations_.end() && !found->second.is_variable &&
              std::ranges::count(allowed, found->second.kind) != 0,
          cudaErrorInvalidValue,
          "the pointer is not from the matching allocation function, or was freed before");
  read_back_mapped();
  give_back(allocations_.extract(found).mapped());
}

void Memory::reset() {
  ++frees;
  read_back_mapped();
  for (const auto& [start, allocation] : std::exchange(allocations_, {})) {
    if (allocation.is_variable) {
      allocations_[start] = allocation;
    } else {
      give_back(allocation);
    }
  }
}

Allocation* Memory::find(Address address) {
  auto found = allocations_.upper_bound(address);
  if (found == allocations_.begin()) return nullptr;
  --found;
  return address - found->first < found->second.size ? &found->second : nullptr;
}

const Allocation* Memory::check(Rows rows, cudaExtent extent, bool of_device,
                                std::string_view role) {
  require(rows.start != 0, cudaErrorInvalidValue, "the {} is null", role);
  const Allocation* allocation = find(rows.start);
  require(allocation != nullptr || !of_device, cudaErrorInvalidValue,
          "the {} is not device memory, or was freed", role);
  if (allocation == nullptr) return nullptr;
  const std::uint64_t room = allocation->start + allocation->size - rows.start;
  require(reach(rows, extent) <= room, cudaErrorInvalidValue, "it needs {}, but the {} has {}",
          counted(reach(rows, extent), "byte"), role, with_commas(room));
  return allocation;
}

// With unified addressing a pointer tells its own side; the direction only demands device memory.
void Memory::copy(Rows to, Rows from, cudaExtent extent, cudaMemcpyKind direction) {
  if (is_empty(extent)) return;
  const bool within_device = direction == cudaMemcpyDeviceToDevice;
  const Allocation* target =
      check(to, extent, within_device || direction == cudaMemcpyHostToDevice, "destination");
  const Allocation* source =
      check(from, extent, within_device || direction == cudaMemcpyDeviceToHost, "source");
  const bool to_device = target != nullptr && target->on_device();
  const bool from_device = source != nullptr && source->on_device();
  read_back_mapped();
  for (std::uint64_t row = 0; row < extent.height * extent.depth; ++row) {
    copy_row(row_start(to, extent, row), to_device, row_start(from, extent, row), from_device,
             extent.width);
  }
  reporter_.host_log().add(event(model::HostEvent::Kind::copy, range_in(target, to, extent),
                                 range_in(source, from, extent)));
  // CUDA runtime API, "API synchronization behavior". A copy from ordinary memory to the device is
  // only staged.
  const bool blocks = queued_on ? target == nullptr || (source == nullptr && !to_device)
                                : !(to_device && from_device);
  check_rows(to, from, extent, "the copy", blocks);
  if (!from_device || to_device) return;
  note_if_unwritten(*source, from, extent);
  read_back(*source, from.start, to, extent);
}

/// `from` starts at zero for a fill.
void Memory::check_rows(Rows to, Rows from, cudaExtent extent, std::string name, bool blocks) {
  check::HostChecks* checks = reporter_.host_checks();
  if (checks == nullptr) return;
  const model::StreamId stream = queued_on.value_or(default_stream());
  checks->begin_work(stream, std::move(name), current_stack());
  for (std::uint64_t row = 0; row < extent.height * extent.depth; ++row) {
    checks->copy(row_start(to, extent, row), row_start(from, extent, row), extent.width, !blocks);
    if (check::ElementWatch* watch = reporter_.element_watch())
      watch->host_wrote(row_start(to, extent, row), extent.width);
  }
  if (blocks) checks->observe({model::HostEvent::Kind::wait_stream, stream});
}

void Memory::note_if_unwritten(const Allocation& source, Rows from, cudaExtent extent) {
  check::HostChecks* checks = reporter_.host_checks();
  if (checks == nullptr || checks->is_written(from.start, reach(from, extent))) return;
  reporter_.note(
      fmt::format("this copies back {}, which no kernel and no copy has written",
                  source.name == Allocation().name ? source.name : "`" + source.name + "`"));
}

void Memory::copy_row(Address to, bool to_device, Address from, bool from_device,
                      std::uint64_t size) {
  if (to_device && from_device) {
    std::vector<std::uint8_t> piece;
    for (std::uint64_t done = 0; done < size; done += piece.size()) {
      piece.resize(std::min(size - done, piece_size));
      device_.read(from + done, piece);
      device_.write(to + done, piece);
    }
  } else if (to_device) {
    device_.write(to, {host_bytes(from), size});
  } else if (from_device) {
    device_.read(from, {host_bytes(to), size});
  } else {
    std::memmove(host_bytes(to), host_bytes(from), size);
  }
}

void Memory::fill(Rows to, int byte, cudaExtent extent) {
  if (is_empty(extent)) return;
  const Allocation* target = check(to, extent, true, "destination");
  const bool to_device = target->on_device();
  reporter_.host_log().add(event(model::HostEvent::Kind::fill, range_in(target, to, extent)));
  check_rows(to, {}, extent, "the `cudaMemset`",
             !queued_on && !to_device && target->kind != Kind::managed);
  const std::vector<std::uint8_t> piece(std::min(extent.width, piece_size),
                                        static_cast<std::uint8_t>(byte));
  for (std::uint64_t row = 0; row < extent.height * extent.depth; ++row) {
    for (std::uint64_t done = 0; done < extent.width; done += piece.size()) {
      copy_row(row_start(to, extent, row) + done, to_device, address_of(piece.data()), false,
               std::min(extent.width - done, piece.size()));
    }
  }
}

void Memory::read(Address from, std::span<std::uint8_t> bytes) {
  const Allocation* source = find(from);
  copy_row(address_of(bytes.data()), false, from, source == nullptr || source->on_device(),
           bytes.size());
}

void Memory::write(Address to, std::span<const std::uint8_t> bytes) {
  const Allocation* target = find(to);
  if (check::HostChecks* checks = reporter_.host_checks()) {
    if (check::Region* region = checks->regions().around(to))
      checks->regions().note_change(*region);
  }
  copy_row(to, target == nullptr || target->on_device(), address_of(bytes.data()), false,
           bytes.size());
}

std::vector<std::uint8_t> Memory::fetch(Rows from, cudaExtent extent, std::string_view role) {
  if (is_empty(extent)) return {};
  check(from, extent, true, role);
  if (from.pitch == extent.width) extent = {extent.width * extent.height, 1, 1};
  std::vector<std::uint8_t> bytes(extent.width * extent.height);
  for (std::uint64_t row = 0; row < extent.height; ++row) {
    read(row_start(from, extent, row), std::span(bytes).subspan(row * extent.width, extent.width));
  }
  return bytes;
}

void Memory::deliver(Rows to, cudaExtent extent, const void* bytes, model::StreamId stream,
                     const std::string& function) {
  if (is_empty(extent)) return;
  check(to, extent, true, "result");
  if (to.pitch == extent.width) extent = {extent.width * extent.height, 1, 1};
  for (std::uint64_t row = 0; row < extent.height; ++row) {
    write(row_start(to, extent, row),
          {static_cast<const std::uint8_t*>(bytes) + (row * extent.width), extent.width});
  }
  queued_on = stream;
  check_rows(to, {}, extent, "`" + function + "`", false);
  queued_on.reset();
}

void Memory::passed_to_kernel(Address address, const std::string& name, model::Id element_type) {
  Allocation* allocation = find(address);
  if (allocation == nullptr || allocation->kind == Kind::symbol || allocation->is_variable) return;
  allocation->name = name;
  allocation->element_type = element_type;
  reporter_.host_log().name(allocation->id, name, element_type);
  if (!allocation->on_device()) unread_mapped_.insert(allocation->start);
}

void Memory::read_back_mapped() {
  std::vector<const Allocation*> unread;
  for (const Address start : std::exchange(unread_mapped_, {})) unread.push_back(find(start));
  // Addresses differ from run to run, and the order of readbacks must not.
  std::ranges::stable_sort(unread, {}, &Allocation::name);
  for (const Allocation* allocation : unread) {
    read_back(*allocation, allocation->start, {allocation->start}, {allocation->size, 1, 1});
  }
}

void Memory::read_back(const Allocation& source, Address from, Rows host, cudaExtent extent) {
  if (setup_.readback_bytes == 0) return;
  model::Readback readback{.name = source.name,
                           .element_type = source.element_type,
                           .after_launches = launches_,
                           .size = extent.width * extent.height * extent.depth,
                           .address = extent.height * extent.depth == 1 ? from : 0};
  const std::uint64_t kept = std::min(readback.size, setup_.readback_bytes);
  for (std::uint64_t row = 0; readback.bytes.size() < kept; ++row) {
    const std::uint8_t* first = host_bytes(row_start(host, extent, row));
    readback.bytes.insert(readback.bytes.end(), first,
                          first + std::min(extent.width, kept - readback.bytes.size()));
  }
  reporter_.add(std::move(readback));
}

}  // namespace smemlab::runtime
