#pragma once

#include <map>
#include <set>

#include "model/host.h"

namespace smemlab::check {

/// One launch, copy, fill or record: the `number`th of its stream.
struct Turn {
  model::StreamId stream = model::legacy_stream;
  std::uint64_t number = 0;

  bool operator==(const Turn&) const = default;
};

/// The order that streams, events and the host's waits put launches and copies in.
class StreamOrder {
 public:
  /// Takes what creates a stream, records an event or waits. Other events change nothing.
  void observe(const model::HostEvent& event);

  Turn queue(model::StreamId stream);

  /// Whether the host has waited for it, and so all that follows is ordered after it.
  [[nodiscard]] bool is_done(Turn turn) const { return has(done_, turn); }
  /// The same for the last record of a `cudaEvent_t`.
  [[nodiscard]] bool is_done(std::uint32_t event) const {
    const auto record = records_.find(event);
    return record == records_.end() || is_done(record->second);
  }
  /// Whether it is ordered before what was last queued on a stream.
  [[nodiscard]] bool precedes(Turn turn, model::StreamId stream) const {
    return is_done(turn) || has(streams_.at(stream), turn);
  }

 private:
  /// By stream, how many of its turns lie before.
  using Clock = std::map<model::StreamId, std::uint64_t>;

  static bool has(const Clock& clock, Turn turn);
  void join(Clock& into, const Clock& more) const;
  Clock& catch_up(model::StreamId stream);
  void publish(model::StreamId stream);

  std::map<model::StreamId, Clock> streams_;
  std::map<model::StreamId, std::uint64_t> turns_;
  std::set<model::StreamId> non_blocking_;
  Clock blocking_;  ///< all that the legacy stream waits for
  Clock queued_;    ///< since the host last waited for the device
  Clock done_;
  std::map<std::uint32_t, Clock> events_;
  std::map<std::uint32_t, Turn> records_;
};

}  // namespace smemlab::check
