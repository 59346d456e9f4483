#include "runner/saved/buffer_states.h"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "ptx/passes/reach.h"

namespace smemlab::runner {
namespace {

using device::SavedPage;
using model::BufferState;

const device::SavedRegion* region_at(const device::SavedMemory& memory, device::Address address) {
  const auto after = std::ranges::upper_bound(memory, address, {}, &device::SavedRegion::start);
  return after == memory.begin() || address - (after - 1)->start >= (after - 1)->size
             ? nullptr
             : &*(after - 1);
}

const SavedPage& page_at(const device::SavedRegion& region, device::Address address) {
  return *region.pages[(address / SavedPage::size) - (region.start / SavedPage::size)];
}

std::vector<std::uint8_t> bytes_from(const device::SavedRegion& region, device::Address start) {
  std::vector<std::uint8_t> bytes;
  bytes.reserve(region.size);
  region.for_each_page([&](auto index, auto first, auto end, auto /*offset*/) {
    const auto& page = region.pages[index]->bytes;
    bytes.insert(bytes.end(), page.begin() + first, page.begin() + end);
  });
  bytes.erase(bytes.begin(), bytes.begin() + static_cast<std::ptrdiff_t>(start - region.start));
  return bytes;
}

/// Gives a mark to each number of a page whose first byte is among `bytes`.
void mark_page(BufferState& state, device::Address page, const check::PageMask& bytes,
               BufferState::Mark mark) {
  const std::uint64_t end = state.index_from(page + SavedPage::size);
  std::uint64_t index = state.index_from(page);
  if (std::ranges::all_of(bytes, [](check::ByteMask each) { return ~each == 0; })) {
    for (; index < end; ++index) state.marks[index] |= mark;
  }
  for (; index < end && bytes != check::PageMask{}; ++index) {
    const std::uint64_t byte = state.address_of(index) - page;
    if (((bytes[byte / 64] >> (byte % 64)) & 1) != 0) state.marks[index] |= mark;
  }
}

void mark_writes(BufferState& state, const check::LaunchUse& use, std::uint64_t row) {
  constexpr std::uint32_t nobody = check::LaunchUse::Writer::several;
  std::vector<std::uint32_t> blocks;
  for (const auto& [address, size, block] : use.writers) {
    if (address + size <= state.buffer.address ||
        address >= state.buffer.address + state.buffer.size)
      continue;
    blocks.resize(state.size(), nobody);
    for (std::uint64_t index = state.index_from(address), end = state.index_from(address + size);
         index < end; ++index) {
      state.marks[index] |= BufferState::written;
      blocks[index] = block;
    }
  }
  const auto differ = [&](std::uint64_t one, std::uint64_t other) {
    return blocks[one] != blocks[other] && blocks[one] != nobody && blocks[other] != nobody;
  };
  for (std::uint64_t index = 1; index < blocks.size(); ++index) {
    if (differ(index - 1, index) && (row == 0 || index % row != 0))
      state.marks[index] |= BufferState::left_border;
    if (row != 0 && index >= row && differ(index - row, index))
      state.marks[index] |= BufferState::top_border;
  }
}

void measure(BufferState& state) {
  double lowest = HUGE_VAL;
  double highest = -HUGE_VAL;
  for (std::uint64_t index = 0; index < state.size(); ++index) {
    std::uint8_t& marks = state.marks[index];
    if ((marks & BufferState::unwritten) == 0) {
      if (const auto value = static_cast<double>(state.values[index]); std::isfinite(value)) {
        lowest = std::min(lowest, value);
        highest = std::max(highest, value);
      } else {
        marks |= BufferState::not_finite;
      }
    }
    state.any_marks |= marks;
  }
  if (lowest <= highest) std::tie(state.lowest, state.highest) = std::pair(lowest, highest);
}

void add_marks(BufferState& state, const device::SavedRegion& region, const check::LaunchUse& use,
               const model::Program& program) {
  const device::Address first_page = region.start / SavedPage::size * SavedPage::size;
  for (std::size_t index = 0; index < region.pages.size(); ++index) {
    check::PageMask unwritten;
    std::ranges::transform(region.pages[index]->written, unwritten.begin(), std::bit_not());
    mark_page(state, first_page + (index * SavedPage::size), unwritten, BufferState::unwritten);
  }
  for (const auto& [address, bytes] : use.pages) {
    if (address >= first_page && address < region.start + region.size)
      mark_page(state, address, bytes, BufferState::read);
  }
  mark_writes(state, use, state.row_numbers(program));
  measure(state);
}

/// Parameters that point into one allocation, as two halves of it do, each end where the next
/// starts.
model::Buffer own_part(model::Buffer buffer, const model::Launch& launch) {
  for (const model::Buffer& other : launch.buffers) {
    if (other.address > buffer.address)
      buffer.size = std::min(buffer.size, other.address - buffer.address);
  }
  return buffer;
}

}  // namespace

std::vector<BufferState> buffer_states(const runtime::LaunchReport& report,
                                       const ptx::Image& image) {
  const model::Program& program = image.program;
  const model::Launch& launch = report.saved.launch;
  const std::set<std::string> named =
      ptx::Reach(image.module).from(program.kernels[launch.kernel].symbol);
  std::vector<BufferState> states;
  for (const model::Buffer& whole : launch.buffers) {
    const device::SavedRegion* region = region_at(report.after, whole.address);
    if (region == nullptr || whole.type == model::no_id) continue;
    const bool is_variable = region->is_variable && whole.name == region->names.front().name;
    const std::string& symbol = region_at(report.saved.memory, whole.address)->symbol;
    if (is_variable && (program.types[whole.type].kind == model::Type::Kind::pointer ||
                        (!symbol.empty() && !named.contains(symbol))))
      continue;
    const model::Buffer buffer = own_part(whole, launch);
    std::vector<std::uint8_t> bytes = bytes_from(*region, buffer.address);
    bytes.resize(std::min<std::uint64_t>(bytes.size(), buffer.size));
    auto state = BufferState::of(program, buffer, std::move(bytes));
    if (!state) continue;
    if (state->buffer.row_length > state->values.elements())
      state->buffer.row_length = state->buffer.used_columns = 0;
    add_marks(*state, *region, report.use, program);
    states.push_back(std::move(*state));
  }
  return states;
}

std::optional<SavedValue> value_at(const device::SavedMemory& memory, device::Address address,
                                   unsigned size) {
  const device::SavedRegion* region = region_at(memory, address);
  if (region == nullptr || address + size > region->start + region->size) return std::nullopt;
  SavedValue value;
  for (unsigned byte = 0; byte < size; ++byte) {
    const SavedPage& page = page_at(*region, address + byte);
    const std::uint64_t at = (address + byte) % SavedPage::size;
    value.bits |= std::uint64_t{page.bytes[at]} << (8 * byte);
    value.is_written &= page.is_written(at);
  }
  return value;
}

}  // namespace smemlab::runner
