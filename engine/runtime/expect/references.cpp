#include "runtime/expect/references.h"

#include <algorithm>

#include "runtime/core/frames.h"

namespace smemlab::runtime {
namespace {

using Holds = toolchain::HostVariable::Holds;

constexpr std::size_t most_copied_addresses = 1 << 12;
/// Of a buffer, as much is searched for something else than zeros.
constexpr std::uint64_t searched_bytes = 1 << 16;

}  // namespace

bool References::is_expected(const std::string& name) const {
  return std::ranges::count(wanted_.list, name, &model::Expectation::reference) != 0;
}

bool References::is_declared_in(std::uint64_t code) {
  return std::ranges::any_of(memory_.host_buffers().variables(), [&](const auto& variable) {
    return variable.code_start == code && is_expected(variable.name);
  });
}

bool References::has_one_at(Address start) const {
  return std::ranges::any_of(seen_, [&](const auto& entry) {
    return entry.second.start == start && !entry.second.is_freed;
  });
}

void References::note_copy(Address address) {
  if (copied_.size() < most_copied_addresses) copied_.insert(address);
}

void References::look() {
  ++looks_;
  const std::vector<StackFrame> frames = active_frames();
  for (const toolchain::HostVariable& variable : memory_.host_buffers().variables()) {
    if (variable.layout.numbers.empty()) continue;
    if (variable.code_end == 0) look_at(variable, executable_base() + variable.place);
    const auto frame = std::ranges::find_if(frames, [&](const StackFrame& each) {
      return each.code >= variable.code_start && each.code < variable.code_end;
    });
    if (frame != frames.end()) look_at(variable, frame->base + variable.place);
  }
}

/// A variable that has not been set yet may lead anywhere, so only known buffers are read.
void References::look_at(const toolchain::HostVariable& variable, Address place) {
  Address start = place;
  std::uint64_t bytes = variable.size;
  if (variable.holds != Holds::values) {
    start = pointer_at(place);
    const Allocation* allocation = memory_.find(start);

    const std::uint64_t room =
        allocation == nullptr     ? memory_.host_buffers().room_at(start).value_or(HostRoom{}).bytes
        : allocation->on_device() ? 0
                                  : allocation->start + allocation->size - start;
    bytes = variable.holds == Holds::vector ? pointer_at(place + sizeof(void*)) - start : room;
    if (bytes > room) return;
  }
  if (bytes < variable.layout.stride || watch_.protects(start, bytes)) return;
  Reference& known = seen_[&variable];
  // A pointer stays as it is when its block is freed, and another block may take that place.
  if (known.is_freed && known.start == start && start != being_freed_) return;
  const std::span content(reinterpret_cast<const std::uint8_t*>(start), bytes);
  const auto is_set = [](std::uint8_t byte) { return byte != 0; };
  const std::uint64_t searched = std::min(bytes, searched_bytes);
  const auto copy = copied_.lower_bound(start);
  const check::Usage* usage = memory_.usage_at(start);
  const bool is_copied =
      (copy != copied_.end() && *copy < start + bytes) || (usage != nullptr && usage->last_launch);
  known = {.variable = &variable,
           .start = start,
           .bytes = bytes,
           .last_look = looks_,
           .is_freed = start == being_freed_,
           // A function may fill its array after the last look.
           .is_filled = (variable.code_end != 0 && start != being_freed_) ||
                        std::ranges::any_of(content.first(searched), is_set) ||
                        std::ranges::any_of(content.last(searched), is_set),
           .is_copied = is_copied};
  if (is_expected(variable.name))
    known.values = {variable.layout, {content.begin(), content.end()}};
}

void References::look_before_free(Address start) {
  being_freed_ = start;
  look();
  being_freed_ = 0;
}

void References::forget_copies(Address start, std::uint64_t size) {
  copied_.erase(copied_.lower_bound(start), copied_.lower_bound(start + size));
}

std::vector<const Reference*> References::all() const {
  std::vector<const Reference*> found;
  for (const auto& [variable, reference] : seen_) {
    if (reference.variable != nullptr) found.push_back(&reference);
  }
  return found;
}

}  // namespace smemlab::runtime
