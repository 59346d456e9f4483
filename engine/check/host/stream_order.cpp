#include "check/host/stream_order.h"

#include <utility>

namespace smemlab::check {

bool StreamOrder::has(const Clock& clock, Turn turn) {
  const auto found = clock.find(turn.stream);
  return found != clock.end() && found->second >= turn.number;
}

/// What is done needs no entry, so clocks stay short however many streams there have been.
void StreamOrder::join(Clock& into, const Clock& more) const {
  for (const auto& [stream, number] : more) into[stream] = std::max(into[stream], number);
  if (&into == &done_) return;
  std::erase_if(into, [&](const auto& entry) { return is_done({entry.first, entry.second}); });
}

StreamOrder::Clock& StreamOrder::catch_up(model::StreamId stream) {
  Clock& clock = streams_[stream];
  if (stream == model::legacy_stream) {
    join(clock, blocking_);
  } else if (!non_blocking_.contains(stream)) {
    join(clock, streams_[model::legacy_stream]);
  }
  return clock;
}

void StreamOrder::publish(model::StreamId stream) {
  if (!non_blocking_.contains(stream)) join(blocking_, streams_[stream]);
}

Turn StreamOrder::queue(model::StreamId stream) {
  const Turn turn{stream, ++turns_[stream]};
  catch_up(stream)[stream] = queued_[stream] = turn.number;
  publish(stream);
  return turn;
}

void StreamOrder::observe(const model::HostEvent& event) {
  using enum model::HostEvent::Kind;
  if (event.kind == create_stream && event.asynchronous) non_blocking_.insert(event.stream);
  if (event.kind == record) {
    records_[event.number] = queue(event.stream);
    events_[event.number] = streams_[event.stream];
  }
  if (event.kind == stream_wait_event) {
    join(catch_up(event.stream), events_[event.number]);
    publish(event.stream);
  }
  if (event.kind == wait_event) join(done_, events_[event.number]);
  if (event.kind == wait_stream) join(done_, catch_up(event.stream));
  if (event.kind == wait_device) join(done_, std::exchange(queued_, {}));
}

}  // namespace smemlab::check
