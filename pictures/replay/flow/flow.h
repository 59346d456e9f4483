#pragma once

#include <unordered_map>
#include <vector>

#include "model/trace.h"
#include "replay/flow/area.h"
#include "replay/layout.h"

namespace smemlab::replay {

using model::AccessId;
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
  struct Access {
    std::uint32_t event = 0;
    std::uint16_t thread = 0;
    model::EventKind kind = model::EventKind::exit;  ///< `exit` for a lane that is no access
    Place place;
    std::uint32_t area = model::no_id;
    std::uint32_t interval = 0;   ///< how many barriers came before
    AccessId writer = no_access;  ///< the block's last store to its first byte, before it
    Harm harm;
    bool races = false;
    AccessId cause = no_access;  ///< the first harmful access behind its value, or itself

    [[nodiscard]] bool reads() const {
      return kind == model::EventKind::load || kind == model::EventKind::atomic;
    }
    [[nodiscard]] bool writes() const {
      return kind == model::EventKind::store || kind == model::EventKind::atomic;
    }
  };

  /// Has no accesses for a block that is longer than `model::Replay::most_accesses`.
  Flow(const model::Trace& trace, const model::Block& block, const Layout& layout);

  [[nodiscard]] std::span<const Access> accesses() const { return accesses_; }
  [[nodiscard]] const Access& operator[](AccessId id) const { return accesses_[id]; }
  /// The shared arrays, and then the buffers.
  [[nodiscard]] std::span<const Area> areas() const { return areas_; }
  [[nodiscard]] bool has_sources() const {
    return !accesses_.empty() && !block_.replay.value_from.empty();
  }

  /// What an access read or left in some of its bytes; empty if that was not recorded.
  [[nodiscard]] std::span<const std::uint8_t> value(AccessId id, const Place& part) const;
  [[nodiscard]] std::span<const std::uint8_t> value(AccessId id) const {
    return value(id, accesses_[id].place);
  }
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

  /// The loads that a store's value is made of, in order. An atomic is among its own.
  [[nodiscard]] std::vector<AccessId> sources(AccessId store) const;
  /// For each access, whether the value of `id` comes from it, however indirectly.
  [[nodiscard]] std::vector<bool> behind(AccessId id) const;
  /// For each access, whether its value or its address comes from what `id` stored or read.
  [[nodiscard]] std::vector<bool> reached_from(AccessId id) const;

  /// Gives each access the least of `own` over itself and all that is behind its value or its
  /// address.
  [[nodiscard]] std::vector<AccessId> spread(std::vector<AccessId> own) const;

 private:
  void add_accesses();
  void add_areas(const Layout& layout);
  void find_harms();
  void find_causes();

  const model::Trace& trace_;
  const model::Block& block_;
  std::vector<Access> accesses_;
  std::vector<Area> areas_;
  std::unordered_map<std::uint64_t, std::vector<AccessId>> by_word_;
};

}  // namespace smemlab::replay
