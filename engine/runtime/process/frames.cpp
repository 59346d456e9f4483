#include "runtime/core/frames.h"

#include <link.h>
#include <unwind.h>

#include <algorithm>
#include <span>

namespace smemlab::runtime {
namespace {

/// Where the program's executable lies in memory.
struct Executable {
  std::uint64_t base = 0;
  std::uint64_t start = UINT64_MAX;
  std::uint64_t end = 0;
};

const Executable& executable() {
  static const Executable found = [] {
    Executable first;
    dl_iterate_phdr(
        [](dl_phdr_info* object, std::size_t, void* result) {
          auto& range = *static_cast<Executable*>(result);
          range.base = object->dlpi_addr;
          for (const auto& segment : std::span(object->dlpi_phdr, object->dlpi_phnum)) {
            if (segment.p_type != PT_LOAD) continue;
            range.start = std::min(range.start, range.base + segment.p_vaddr);
            range.end = std::max(range.end, range.base + segment.p_vaddr + segment.p_memsz);
          }
          return 1;
        },
        &first);
    return first;
  }();
  return found;
}

_Unwind_Reason_Code add_frame(_Unwind_Context* context, void* result) {
  auto& frames = *static_cast<Frames*>(result);
  auto* free = std::ranges::find(frames, 0U);
  if (free == frames.end()) return _URC_END_OF_STACK;
  int interrupted = 0;
  std::uint64_t address = _Unwind_GetIPInfo(context, &interrupted);
  if (interrupted == 0) --address;  // from the return address back into the call
  if (address >= executable().start && address < executable().end) {
    *free = address - executable().base;
  }
  return _URC_NO_REASON;
}

}  // namespace

Frames current_frames() {
  Frames frames{};
  _Unwind_Backtrace(add_frame, &frames);
  return frames;
}

std::vector<StackFrame> active_frames() {
  std::vector<StackFrame> frames;
  // Each step gives where its frame's stack ends, which is the base of the frame before.
  _Unwind_Backtrace(
      [](_Unwind_Context* context, void* state) {
        constexpr std::size_t most_frames = 256;
        auto& found = *static_cast<std::vector<StackFrame>*>(state);
        if (!found.empty()) found.back().base = _Unwind_GetCFA(context);
        found.push_back({_Unwind_GetIP(context) - 1 - executable().base});
        return found.size() < most_frames ? _URC_NO_REASON : _URC_END_OF_STACK;
      },
      &frames);
  if (!frames.empty()) frames.pop_back();
  return frames;
}

StackFrame frame_around(std::uint64_t address) {
  for (const StackFrame& frame : active_frames()) {
    if (frame.base > address) return frame;
  }
  return {};
}

std::uint64_t executable_base() { return executable().base; }

Frames frame_before(const void* address) {
  return {reinterpret_cast<std::uint64_t>(address) - 1 - executable().base};
}

}  // namespace smemlab::runtime
