#pragma once

#include <cstdint>
#include <string>

namespace smemlab::model {

/// How much an engine tells of a run.
struct Detail {
  /// For viewing: the values of loads, snapshots, and the variables in the first `watched_blocks`
  /// of each launch. Without it, only pointers into shared memory are sampled, in block 0's warp 0.
  bool detailed = true;
  std::uint32_t watched_blocks = 4;

  // Kept for viewing, beyond the usual blocks.
  std::uint32_t wanted_launch = 0;
  std::int64_t wanted_block = -1;  ///< of that launch
  std::string wanted_element;      ///< "out[3]": for `Trace::element`, with its last writers
};

/// What is wanted of a run's saved launches. None of it runs the host program again.
struct SecondLooks {
  bool schedules = false;  ///< after a race: for `Trace::schedule_search`

  bool blocks = false;   ///< from `Trace::saved_launches`
  bool buffers = false;  ///< from there too, with their formulas; and for `Trace::fetched`

  /// Which launches get a `Profile`. A lesson's come from a run of their own, at a real size.
  enum class Profiles : std::uint8_t { none, with_advice, all };
  Profiles profiles = Profiles::none;
  bool line_code = false;  ///< for `Profile::code`

  bool script = false;  ///< for `Trace::script`
  bool code = false;    ///< for `Script::code`
};

}  // namespace smemlab::model
