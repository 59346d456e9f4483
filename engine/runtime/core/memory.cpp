#include "runtime/core/memory.h"

#include <algorithm>
#include <cstring>

#include "runtime/core/call_failure.h"
#include "runtime/core/frames.h"
#include "runtime/core/require.h"
#include "support/text.h"

namespace smemlab::runtime {
namespace {

using Kind = Allocation::Kind;
using Call = model::ScriptCall::Kind;

/// Fills and copies within the device go through a host buffer of at most this size.
constexpr std::uint64_t piece_size = std::uint64_t{4} << 20;

constexpr std::uint64_t widest_guard = std::uint64_t{1} << 20;

constexpr std::size_t remembered_frees = 256;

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

/// Four equal bytes, as in 0x3f3f3f3f, show that whoever wrote them knows what a fill does.
void check_fill_value(Reporter& reporter, int value) {
  const auto filled = static_cast<int>((value & 0xFFU) * 0x0101'0101U);
  if ((value >= -128 && value <= 255) || value == filled) return;
  reporter.add(check::finding_at(current_stack(), model::Cause::memset_as_fill,
                                 {{"value", fmt::to_string(value)},
                                  {"type", "word of 4 bytes"},
                                  {"result", fmt::to_string(filled)}}));
}

}  // namespace

Memory::Memory(device::Device& device, Reporter& reporter, const Setup& setup,
               const model::Program& program)
    : device_(device), reporter_(reporter), setup_(setup), program_(program) {}

Address Memory::allocate(Kind kind, std::uint64_t size) {
  const Address start = allocate_unrecorded(kind, size);
  if (start != 0)
    reporter_.record({.kind = Call::allocate, .to = start, .size = size, .stream = queued_on});
  return start;
}

// The simulator keeps its own allocations far apart. Elsewhere, a guard keeps an overrun from being
// taken for an access to the next allocation, and gives mapped memory whole pages to protect.
Address Memory::allocate_unrecorded(Kind kind, std::uint64_t size) {
  if (size == 0) return 0;
  require(size < (std::uint64_t{1} << 48), cudaErrorMemoryAllocation, "no GPU has {}",
          counted(size, "byte"));
  Allocation allocation{.kind = kind, .size = size, .call = current_stack()};
  const bool mapped = kind != Kind::device;
  if (setup_.probed || mapped) allocation.guard = whole_pages(std::min(size, widest_guard));
  const std::uint64_t guarded = size + (2 * allocation.guard);
  allocation.base = mapped ? address_of(device_.allocate_mapped(guarded + check::page_size))
                           : allocate_on_device(guarded);
  allocation.start = (mapped ? whole_pages(allocation.base) : allocation.base) + allocation.guard;
  adopt(allocation);
  return allocation.start;
}

Address Memory::allocate_on_device(std::uint64_t size) {
  try {
    return device_.allocate(size);
  } catch (const device::CudaError&) {
    if (held_back_.empty()) throw;
  }
  for (const Allocation& old : std::exchange(held_back_, {})) device_.free(old.base);
  held_back_bytes_ = 0;
  return device_.allocate(size);
}

void Memory::free_on_device(const Allocation& allocation) {
  constexpr std::uint64_t most_held_bytes = std::uint64_t{256} << 20;
  if (!setup_.probed) return device_.free(allocation.base);
  held_back_.push_back(allocation);
  held_back_bytes_ += allocation.size;
  for (; held_back_.size() > remembered_frees || held_back_bytes_ > most_held_bytes;
       held_back_.pop_front()) {
    held_back_bytes_ -= held_back_.front().size;
    device_.free(held_back_.front().base);
  }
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
  if (!allocation.on_device()) reporter_.spoil_script("managed or pinned memory");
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
    checks->regions().add({.kind = allocation.kind,
                           .start = allocation.start,
                           .size = allocation.size,
                           .guard = allocation.guard,
                           .usage = {.allocated = allocation.call}});
    if (!queued_on) return;
    checks->begin_work(*queued_on, "", allocation.call);
    checks->allocate_in_stream(*checks->regions().around(allocation.start));
  }
}

void Memory::give_back(const Allocation& allocation) {
  ++frees;
  reporter_.host_log().add(
      event(model::HostEvent::Kind::free, {allocation.id, 0, allocation.size}));
  if (freed_.size() == remembered_frees) freed_.pop_back();
  freed_.emplace_front(allocation).call = current_stack();
  if (check::HostChecks* checks = reporter_.host_checks()) {
    if (queued_on) {
      checks->begin_work(*queued_on, "", freed_.front().call);
    } else {
      checks->observe({model::HostEvent::Kind::wait_device});
    }
    // A variable's region comes and goes with the code.
    if (allocation.kind != Kind::symbol) checks->free(allocation.start, queued_on.has_value());
  }
  if (check::ElementWatch* watch = reporter_.element_watch())
    watch->freed(allocation.start, allocation.size);
  if (allocation.kind == Kind::device) free_on_device(allocation);
  if (allocation.kind == Kind::registered) device_.unmap(host_bytes(allocation.start));
  if (allocation.kind == Kind::pinned || allocation.kind == Kind::managed)
    device_.free_mapped(host_bytes(allocation.base));
}

void Memory::release(Address start, std::initializer_list<Kind> allowed) {
  if (start == 0) return;
  const auto found = allocations_.find(start);
  if (found == allocations_.end() || found->second.is_variable ||
      std::ranges::count(allowed, found->second.kind) == 0)
    fail_for_pointer(start, "the pointer is not from the matching allocation function");
  read_back_mapped();
  reporter_.record({.kind = Call::free, .to = start, .stream = queued_on});
  if (on_release) on_release(found->second);
  give_back(allocations_.extract(found).mapped());
}

void Memory::reset() {
  ++frees;
  read_back_mapped();
  for (const auto& [start, allocation] : allocations_) {
    if (on_release && !allocation.is_variable) on_release(allocation);
  }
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
  if (allocation == nullptr && of_device) fail_for_host_side(rows.start, role);
  if (allocation == nullptr) return nullptr;
  const std::uint64_t room = allocation->start + allocation->size - rows.start;
  if (reach(rows, extent) <= room) return allocation;
  const std::string reason =
      fmt::format("it needs {}, but the {} has {}", counted(reach(rows, extent), "byte"), role,
                  with_commas(room));
  if (allocation->call.empty()) throw device::CudaError(cudaErrorInvalidValue, reason);
  throw CallFailure(cudaErrorInvalidValue, reason, model::Cause::copy_too_large, {},
                    {{"allocated", allocation->call, model::HostPlace::Role::last_location}});
}

// With unified addressing a pointer tells its own side; the direction only demands device memory.
void Memory::copy(Rows to, Rows from, cudaExtent extent, cudaMemcpyKind direction) {
  if (is_empty(extent)) return;
  check_direction(to.start, from.start, direction);
  const bool within_device = direction == cudaMemcpyDeviceToDevice;
  const Allocation* target =
      check(to, extent, within_device || direction == cudaMemcpyHostToDevice, "destination");
  const Allocation* source =
      check(from, extent, within_device || direction == cudaMemcpyDeviceToHost, "source");
  const bool to_device = target != nullptr && target->on_device();
  const bool from_device = source != nullptr && source->on_device();
  // What lies beyond a buffer of the host's is left out, as a kernel's stray access is.
  const std::uint64_t to_room = target == nullptr ? check_host_side(to, extent, true) : UINT64_MAX;
  const std::uint64_t from_room =
      source == nullptr ? check_host_side(from, extent, false) : UINT64_MAX;
  const auto bytes_of_row = [&](std::uint64_t row) {
    const auto left = [&](Rows rows, std::uint64_t room) {
      return room - std::min(room, row_start(rows, extent, row) - rows.start);
    };
    return std::min<std::uint64_t>({extent.width, left(to, to_room), left(from, from_room)});
  };
  read_back_mapped();
  for (std::uint64_t row = 0; row < extent.height * extent.depth; ++row) {
    if (bytes_of_row(row) != 0)
      copy_row(row_start(to, extent, row), to_device, row_start(from, extent, row), from_device,
               bytes_of_row(row));
  }
  if (reporter_.wants_script()) record_copy(to, from, extent, std::min(to_room, from_room));
  reporter_.host_log().add(event(model::HostEvent::Kind::copy, range_in(target, to, extent),
                                 range_in(source, from, extent)));
  // CUDA runtime API, "API synchronization behavior". A copy from ordinary memory to the device is
  // only staged.
  const bool blocks = queued_on ? target == nullptr || (source == nullptr && !to_device)
                                : !(to_device && from_device);
  check_rows(to, from, extent, "the copy", blocks,
             to_room == reach(to, extent) || from_room == reach(from, extent));
  if (on_upload && target != nullptr && !from_device) on_upload(from.start);
  if (!from_device || to_device || to_room < reach(to, extent)) return;
  std::vector<ArrivedRow> arrived;
  for (std::uint64_t row = 0; on_arrival && row < extent.height * extent.depth; ++row)
    arrived.push_back(
        {row_start(from, extent, row), {host_bytes(row_start(to, extent, row)), extent.width}});
  if (on_arrival) on_arrival(arrived);
  check::HostChecks* checks = reporter_.host_checks();
  if (launches_ != 0 || checks == nullptr || checks->is_written(from.start, reach(from, extent)))
    read_back(*source, from.start, to, extent);
}

void Memory::record_copy(Rows to, Rows from, cudaExtent extent, std::uint64_t host_room) {
  if (extent.height * extent.depth != 1) return reporter_.spoil_script("a copy of several rows");
  if (host_room < extent.width) return reporter_.spoil_script("a copy beyond the host's buffer");
  const Allocation* target = find(to.start);
  const Allocation* source = find(from.start);
  if (target == nullptr && source == nullptr) return;
  model::ScriptCall call{.kind = source == nullptr   ? Call::upload
                                 : target == nullptr ? Call::fetch
                                                     : Call::copy,
                         .to = target == nullptr ? 0 : to.start,
                         .from = source == nullptr ? 0 : from.start,
                         .size = extent.width,
                         .is_whole_buffer = host_room == extent.width,
                         .stream = queued_on};
  if (call.kind != Call::copy) {
    const std::uint8_t* first = host_bytes(source == nullptr ? from.start : to.start);
    call.bytes.assign(first, first + extent.width);
  }
  if (call.kind == Call::fetch) {
    call.name = source->name;
    call.layout = model::NumberLayout::of(program_, source->element_type);
  }
  reporter_.record(std::move(call));
}

/// Gives the bytes that the host's buffer has from there, or the largest number if that is not
/// known.
std::uint64_t Memory::check_host_side(Rows rows, cudaExtent extent, bool is_written) {
  const auto room = setup_.checked ? host_buffers_.room_at(rows.start) : std::nullopt;
  if (!room) return UINT64_MAX;
  if (reach(rows, extent) > room->bytes) {
    const bool is_pointer =
        !room->name.empty() &&
        (room->bytes == sizeof(void*) || room->bytes == sizeof(std::vector<char>)) &&
        is_host_address(pointer_at(rows.start));
    reporter_.add(check::finding_at(
        current_stack(),
        is_pointer ? model::Cause::address_of_host_pointer : model::Cause::host_buffer_too_small,
        {{"verb", is_written ? "writes" : "reads"},
         {"size", counted(reach(rows, extent), "byte")},
         {"buffer", room->name.empty() ? "that block of the heap" : "`" + room->name + "`"},
         {"room", with_commas(room->bytes)}}));
  }
  return room->bytes;
}

/// `from` starts at zero for a fill.
void Memory::check_rows(Rows to, Rows from, cudaExtent extent, std::string name, bool blocks,
                        bool fills_host_buffer) {
  check::HostChecks* checks = reporter_.host_checks();
  if (checks == nullptr) return;
  const model::StreamId stream = queued_on.value_or(default_stream());
  checks->begin_work(stream, std::move(name), current_stack());
  for (std::uint64_t row = 0; row < extent.height * extent.depth; ++row) {
    checks->copy(row_start(to, extent, row), row_start(from, extent, row), extent.width, !blocks);
    if (check::ElementWatch* watch = reporter_.element_watch())
      watch->host_wrote(row_start(to, extent, row), extent.width);
  }
  checks->end_copy(fills_host_buffer);
  if (blocks) checks->observe({model::HostEvent::Kind::wait_stream, stream});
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
  check_fill_value(reporter_, byte);
  if (extent.height * extent.depth != 1) reporter_.spoil_script("a fill of several rows");
  reporter_.record({.kind = Call::fill,
                    .to = to.start,
                    .size = extent.width,
                    .value = byte,
                    .stream = queued_on});
  if (check::Usage* usage = usage_at(to.start); usage != nullptr && byte >= 1 && byte <= 9)
    usage->small_fill = {byte, current_stack()};
  const bool to_device = target->on_device();
  reporter_.host_log().add(event(model::HostEvent::Kind::fill, range_in(target, to, extent)));
  check_rows(to, {}, extent, "the `cudaMemset`",
             !queued_on && !to_device && target->kind != Kind::managed);
  const std::vector<std::uint8_t> piece(std::min<std::uint64_t>(extent.width, piece_size),
                                        static_cast<std::uint8_t>(byte));
  for (std::uint64_t row = 0; row < extent.height * extent.depth; ++row) {
    for (std::uint64_t done = 0; done < extent.width; done += piece.size()) {
      copy_row(row_start(to, extent, row) + done, to_device, address_of(piece.data()), false,
               std::min<std::uint64_t>(extent.width - done, piece.size()));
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
  reporter_.spoil_script("a library");
  check(from, extent, true, role);
  if (check::Usage* usage = usage_at(from.start)) usage->is_used_elsewhere = true;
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
  reporter_.spoil_script("a library");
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
    // Looking costs a pass over all of it, which only a launch that wrote a fair part is worth.
    if (const check::Usage* usage = usage_at(allocation->start);
        on_arrival && usage->last_writer && *usage->last_writer->launch >= mapped_since_ &&
        (usage->stored_bytes >= allocation->size / 16 || !setup_.expectations.list.empty()))
      on_arrival(std::array{
          ArrivedRow{allocation->start, {host_bytes(allocation->start), allocation->size}}});
    read_back(*allocation, allocation->start, {allocation->start}, {allocation->size, 1, 1});
  }
  mapped_since_ = launches_;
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
    readback.bytes.insert(
        readback.bytes.end(), first,
        first + std::min<std::uint64_t>(extent.width, kept - readback.bytes.size()));
  }
  reporter_.add(std::move(readback));
}

}  // namespace smemlab::runtime
