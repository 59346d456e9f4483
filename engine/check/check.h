#pragma once

#include <fmt/format.h>

#include <memory>
#include <span>
#include <vector>

#include "check/footprint.h"
#include "check/global/touches.h"
#include "check/history.h"
#include "check/wording.h"

/// What a file in `kinds/` implements (docs/contributing/architecture.md).
namespace smemlab::check {

/// The accesses that a check is shown: shared ones, but for the last. Asking only for what it needs
/// keeps a run fast.
enum Interest : std::uint8_t {
  all_accesses = 1,
  accesses_in_step = 2,       ///< all, until the block has passed a divergent barrier
  outside_accesses = 4,       ///< with a lane outside its array
  misaligned_accesses = 8,    ///< with a misaligned lane
  conflicting_accesses = 16,  ///< with a bank conflict
  clashing_accesses = 32,     ///< through `Check::clash`
  global_accesses = 64,       ///< through `Check::global_access`
};

/// A set of `Interest`s.
using Interests = unsigned;

struct BlockEnding {
  model::BlockEnd how = model::BlockEnd::finished;
  model::Position position = 0;
  unsigned live_threads = 0;
};

/// Sees one block's events in order, and counts what it finds in the block's log. One object serves
/// block after block, and its memory must not grow with their length.
class Check {
 public:
  virtual ~Check() = default;

  /// Forgets the last block.
  virtual Interests begin_block(const LaunchFacts& facts) = 0;

  virtual void access(const WarpAccess& /*access*/, BlockLog& /*log*/) {}

  /// Whether it needs to see no more of the block's sound accesses to an array. Asked at barriers.
  virtual bool is_done_with(model::Id /*array*/, const BlockLog& /*log*/) { return false; }

  /// Whether it must see the block make the shared accesses between two barriers once more, though
  /// it found nothing in them.
  [[nodiscard]] virtual bool needs_repeats(const BlockLog& /*log*/) const { return false; }

  /// Nothing orders the access after earlier ones to the same bytes, which `history` gives.
  virtual void clash(const WarpAccess& /*access*/, const History& /*history*/, BlockLog& /*log*/) {}

  /// Whether it must see clashes even of the `RacyLines`.
  [[nodiscard]] virtual bool awaits_clashes() const { return false; }

  /// Some lanes touch bytes that a copy has been started to and not been waited for. Of the other
  /// hooks, only `clash` sees the access.
  virtual void early_access(const WarpAccess& /*access*/, LaneMask /*lanes*/, const Part& /*copy*/,
                            BlockLog& /*log*/) {}

  virtual void global_access(const GlobalAccess& /*access*/, BlockLog& /*log*/) {}

  // These two come from what all blocks share, so they may come after `finish`, for a block that
  // ran ahead of its turn. They can rely on no state of the check.
  virtual void global_clash(const GlobalAccess& /*access*/, Manner /*manner*/,
                            const Touch& /*touch*/, std::span<const Clash> /*clashes*/,
                            BlockLog& /*log*/) {}
  /// The lanes read bytes that are not among the segment's `written` ones.
  virtual void unwritten(const GlobalAccess& /*access*/, const Touch& /*touch*/,
                         ByteMask /*written*/, BlockLog& /*log*/) {}

  /// Any event but an access.
  virtual void event(const model::Event& /*event*/, model::Position /*position*/,
                     BlockLog& /*log*/) {}

  virtual void stray(const model::StrayAccess& /*access*/, BlockLog& /*log*/) {}
  virtual void bad_value(const model::BadValue& /*value*/, BlockLog& /*log*/) {}
  virtual void bad_subscript(const model::Activity& /*activity*/, const model::Event& /*event*/,
                             model::Position /*position*/, BlockLog& /*log*/) {}
  virtual void finish(const BlockEnding& /*ending*/, BlockLog& /*log*/) {}
};

template <typename Concrete>
std::unique_ptr<Check> make_check() {
  return std::make_unique<Concrete>();
}

/// One kind of finding. If blocks show it, it has `make` and `describe`; the rest may be null.
struct CheckDefinition {
  std::unique_ptr<Check> (*make)() = nullptr;

  /// Gives the finding of one key its cause, and the facts that `Wording::common_facts` lacks.
  void (*describe)(const Wording& words, model::Finding& finding) = nullptr;

  /// After each launch, and before findings are worded: revises what blocks could not decide alone.
  void (*settle)(OccurrencesByKey& all) = nullptr;

  /// Whether a key is no finding after all, in view of the whole run.
  bool (*is_excused)(const Key& key, const OccurrencesByKey& all,
                     const ExcusedArrays& excused) = nullptr;

  /// Joins the keys that are not excused and that have one remedy.
  void (*join)(OccurrencesByKey& all) = nullptr;

  /// For a check that needs no run.
  std::vector<model::Finding> (*find_in_source)(const ProgramIndex& program_index) = nullptr;

  /// Whether the block of a first occurrence is kept for viewing.
  bool keeps_block = true;
};

#define CHECK(identifier, name, severity) extern const CheckDefinition identifier##_check;
#include "model/checks.def"
#undef CHECK

/// By `model::FindingKind`.
inline constexpr std::array all_checks{
#define CHECK(identifier, name, severity) &identifier##_check,
#include "model/checks.def"  // NOLINT(readability-duplicate-include)
#undef CHECK
};

inline const CheckDefinition& definition_of(model::FindingKind kind) {
  return *all_checks[static_cast<std::size_t>(kind)];
}

}  // namespace smemlab::check
