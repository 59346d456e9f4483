#include "check/kept_block.h"

#include <algorithm>

namespace smemlab::check {

bool Budget::take(std::size_t bytes) {
  std::size_t left = left_.load();
  while (left >= bytes && !left_.compare_exchange_weak(left, left - bytes)) {
  }
  return left >= bytes;
}

void KeptBlock::append(const model::Activity& activity) {
  if (block_.truncated) return;
  const std::size_t bytes = activity.bytes();
  if (borrowed_ + bytes > most_bytes || !budget_.take(bytes)) {
    block_.truncated = true;
    return;
  }
  borrowed_ += bytes;
  block_.activity.append(activity);
}

void KeptBlock::set_faults(std::vector<model::Fault> faults) {
  std::ranges::stable_sort(faults, {}, [](const model::Fault& fault) {
    return std::pair(fault.event, fault.is_first_half());
  });
  for (model::Fault& fault : faults) {
    fault.lanes &= block_.activity.events[fault.event].lanes;
    model::Fault* last = block_.faults.empty() ? nullptr : &block_.faults.back();
    if (last != nullptr && last->event == fault.event && last->is_first_half()) {
      last->lanes |= fault.lanes;
    } else {
      block_.faults.push_back(fault);
    }
  }
}

}  // namespace smemlab::check
