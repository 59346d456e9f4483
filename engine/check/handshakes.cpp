#include "check/handshakes.h"

namespace smemlab::check {
namespace {

Handshake::Kind follow_phases(const model::Event& event, std::int64_t barrier, BlockLog& log) {
  std::array<LaneMask, model::warp_size>& waited = log.waited_since_arrival[barrier];
  if (event.semantics.operation() != model::Operation::end_of_phase) {
    waited = {};
    return Handshake::Kind::none;
  }
  const bool is_again = (waited[event.warp] & event.lanes) != 0;
  waited[event.warp] |= event.lanes;
  return is_again ? Handshake::Kind::stale_phase : Handshake::Kind::phase;
}

Handshake::Kind handshake_of(const model::Activity& activity, const model::Event& event,
                             BlockLog& log) {
  using Result = model::Site::Result;
  if (event.kind == model::EventKind::signal) return Handshake::Kind::named_barrier;
  if (!event.is_access() || event.lanes == 0) return Handshake::Kind::none;
  const model::Operation operation = event.semantics.operation();
  if (operation >= model::Operation::arrival)
    return follow_phases(event, activity.addresses[event.first_address].offset(), log);
  const Result result = log.facts().program_index.result(event.site, event.path);
  if (event.kind == model::EventKind::store || result == Result::unused)
    return Handshake::Kind::none;
  if (result == Result::ends_loop) {
    return operation == model::Operation::compare_and_swap ||
                   operation == model::Operation::exchange
               ? Handshake::Kind::lock
               : Handshake::Kind::flag;
  }
  return operation == model::Operation::count && event.is_global_access() ? Handshake::Kind::counter
                                                                          : Handshake::Kind::none;
}

}  // namespace

void note_handshake(const model::Activity& activity, const model::Event& event, LineId line,
                    BlockLog& log) {
  const Handshake::Kind kind = handshake_of(activity, event, log);
  if (kind != Handshake::Kind::none && kind >= log.handshake.kind) log.handshake = {kind, line};
}

}  // namespace smemlab::check
