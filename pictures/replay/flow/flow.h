#pragma once

#include <unordered_map>
#include <vector>

#include "model/trace.h"
#include "replay/flow/area.h"
#include "replay/layout.h"

namespace smemlab::replay {

/// An index into `Flow::accesses`.
using AccessId = std::uint32_t;
inline constexpr AccessId no_access = model::no_id;

/// How a faulty access went wrong in this run. A race whose accesses came in the order that the
/// code means does no harm.
struct Harm {
  enum class Kind : std::uint8_t {
    none,
    unwritten,
    outside,
    misaligned,
    aliased,         ///< read what `other` stored under another name
    read_too_late,   ///< after `other` had replaced the value
    read_too_early,  ///< before `other` stored the value
    overwrote,       ///< what `other` had stored, without having seen it
    before_wait,     ///< for the asynchronous copy that was under way to it
    other_block,     ///< races with an access that this block does not show
  };

  Kind kind = Kind::none;
  AccessId other = no_access;
};

/// Where each value of one block comes from, and what its faults spoil. The trace and the layout
/// must outlive it.
class Flow {
 public:
  /// A lane's access to one cell, so that of a struct is one for each member. Or an omission: a
  /// cell of an output that the block never writes, although it writes one nearby.
  struct Access {
    std::uint32_t event = 0;  ///< of a load from constant memory, the event that follows it
    std::uint16_t thread = 0;
    model::EventKind kind = model::EventKind::exit;  ///< `exit` for an omission
    std::uint8_t within = 0;                         ///< where it starts in the lane's access
    Place place;
    std::uint32_t area = model::no_id;
    std::uint32_t interval = 0;           ///< how many barriers came before
    model::AccessId lane = model::no_id;  ///< the lane's access that it is part of
    /// The block's store that its first byte came from, or that it replaces. Of an omission, the
    /// store after which `thread` stopped, if memory decided that.
    AccessId writer = no_access;
    Harm harm;
    bool races = false;
    AccessId cause = no_access;  ///< the first harmful access behind its value, or itself
    AccessId race = no_access;   ///< the same for a load in a race, even one that did no harm

    [[nodiscard]] bool is_omission() const { return kind == model::EventKind::exit; }
    [[nodiscard]] bool reads() const {
      return kind == model::EventKind::load || kind == model::EventKind::atomic;
    }
    [[nodiscard]] bool writes() const {
      return kind == model::EventKind::store || kind == model::EventKind::atomic;
    }
  };

  /// Has no accesses for a block that is longer than `model::Replay::most_accesses`.
  Flow(const model::Trace& trace, const model::Block& block, const Layout& layout);

  /// In order, and then the omissions.
  [[nodiscard]] std::span<const Access> accesses() const { return accesses_; }
  [[nodiscard]] const Access& operator[](AccessId id) const { return accesses_[id]; }
  /// The shared arrays, and then the constants and the buffers.
  [[nodiscard]] std::span<const Area> areas() const { return areas_; }
  [[nodiscard]] bool has_sources() const {
    return !accesses_.empty() && !block_.replay.value_from.empty();
  }

  /// What an access read or left in some of its bytes; empty if that was not recorded.
  [[nodiscard]] std::span<const std::uint8_t> value(AccessId id, const Place& part) const;
  [[nodiscard]] std::span<const std::uint8_t> value(AccessId id) const {
    return value(id, accesses_[id].place);
  }
  /// What a load or an atomic found in some of its bytes.
  [[nodiscard]] std::span<const std::uint8_t> found(AccessId id, const Place& part) const;
  /// Empty outside a `__constant__` variable that the block reads.
  [[nodiscard]] std::span<const std::uint8_t> constant_at(const Place& place) const;
  /// "tile[3][17]"
  [[nodiscard]] std::string name_of(AccessId id) const;
  /// The type of the cell at its first byte; `no_id` if there is none.
  [[nodiscard]] model::Id type_of(AccessId id) const;
  [[nodiscard]] model::Location location_of(AccessId id) const;

  /// In order.
  [[nodiscard]] std::vector<AccessId> touching(const Place& place) const;
  /// The last one that has happened at a position.
  [[nodiscard]] AccessId last_store(const Place& place, model::Position position) const;

  /// What the stores before `position` have left in a place, which they may have filled piece by
  /// piece. Empty unless they wrote all of it.
  [[nodiscard]] std::vector<std::uint8_t> contents(const Place& place,
                                                   model::Position position) const;

  /// An access's value. A store of part of a cell, as in a struct's copy, gives the whole cell.
  [[nodiscard]] std::vector<std::uint8_t> cell_value(AccessId id) const;

  /// The loads that a store's value is made of, in order. An atomic is among its own. Of an
  /// omission, those in the test that stopped its thread.
  [[nodiscard]] std::vector<AccessId> sources(AccessId store) const;
  /// For each access, whether the value of `id` comes from it, however indirectly.
  [[nodiscard]] std::vector<bool> behind(AccessId id) const;
  /// For each access, whether its value or its address comes from what `id` stored or read.
  [[nodiscard]] std::vector<bool> reached_from(AccessId id) const;

  /// Gives each access the least of `own` over itself and all that is behind its value or its
  /// address.
  [[nodiscard]] std::vector<AccessId> spread(std::vector<AccessId> own) const;

 private:
  /// Of accesses: zero is empty, the next numbers are ids plus one, and then come `joins_`.
  using Set = std::uint32_t;

  /// Where a `Place` has one of the replay's constants. They lie far apart.
  static std::int64_t constant_base(std::uint32_t index) { return (std::int64_t{index} + 1) << 24; }

  void add_accesses();
  void add_areas(const Layout& layout);
  void add_constant_areas();
  void divide_into_cells();
  void add_omissions();
  [[nodiscard]] bool takes_place(const Access& access) const;
  [[nodiscard]] AccessId writer_of(AccessId id, const Place& part,
                                   std::span<const AccessId> stores) const;
  void find_writers();
  Set join(Set one, Set other);
  void add_sources();
  void explain_omissions(const std::unordered_map<model::AccessId, Set>& turns);
  void find_harms();
  void find_causes();

  const model::Trace& trace_;
  const model::Block& block_;
  std::vector<Access> accesses_;
  std::vector<Area> areas_;
  std::unordered_map<std::uint64_t, std::vector<AccessId>> by_word_;
  /// By access. Of a load, the stores beside its `writer` that filled the rest of it.
  std::vector<Set> value_from_;
  std::vector<Set> address_from_;
  std::vector<std::array<Set, 2>> joins_;
};

}  // namespace smemlab::replay
