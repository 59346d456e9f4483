#include "sim/run/logged_values.h"

#include <cstring>

namespace smemlab::sim {

LoggedValues::LoggedValues(const model::Activity& log, std::size_t threads)
    : threads_(2 * threads) {
  for (const model::Event& event : log.events) {
    if (!event.is_access()) continue;
    model::AccessId id = event.first_address;
    const auto index = static_cast<std::uint32_t>(&event - log.events.data());
    log.for_each_access(event, [&](const model::Access& access) {
      threads_.at(queue_of(access.thread, event.semantics))
          .accesses.push_back(
              {event.site, id++, index, event.has_values ? access.value.data() : nullptr});
    });
  }
}

std::uint8_t* LoggedValues::take(unsigned thread, const ptx::Instruction& access, unsigned width) {
  Queue& queue = threads_[queue_of(thread, access.semantics)];
  const std::uint8_t* value = queue.accesses[queue.next++].value;
  if (value == nullptr) return nullptr;
  return static_cast<std::uint8_t*>(std::memcpy(bytes_[thread % warp_size].data(), value, width));
}

}  // namespace smemlab::sim
