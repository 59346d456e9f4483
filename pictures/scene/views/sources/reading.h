#pragma once

#include <map>
#include <set>

#include "replay/flow/explanation.h"
#include "scene/sides.h"

/// What the pictures of sources have in common.
namespace smemlab::scene {

using replay::AccessId;
using replay::no_access;

/// Whether it is drawn among what the block read from outside its shared memory.
bool is_input(const replay::Flow::Access& access);

/// What one cell shows. It outlives the frame, so it has its own copy of the value.
struct CellLook {
  model::Id type = model::no_id;
  std::vector<std::uint8_t> value;  ///< empty if there is none to show
  AccessId access = no_access;      ///< that a click asks about
  bool unwritten = false;
  bool absent = false;         ///< padding, or outside its array
  bool faint = false;          ///< not read yet, or left as it was
  bool source = false;         ///< of the subject, or reached by it
  bool former_source = false;  ///< a value that it held earlier was
  bool subject = false;
  bool cause = false;
  bool spoiled = false;  ///< wrong, where that is known
  bool named = false;    ///< by a lesson's step
};

/// The type and the value of an access's first cell.
CellLook look_of_value(const replay::Side& side, AccessId id);

/// One side at one moment, with the access whose sources it shows.
class Reading {
 public:
  /// Works things out again if the player has changed. The side must have a block.
  void update(const replay::Player& player, std::size_t side);

  [[nodiscard]] AccessId subject() const { return subject_; }
  [[nodiscard]] AccessId cause() const { return cause_; }
  [[nodiscard]] const std::string& sentence() const { return sentence_; }
  /// The sentence is about a fault or a wrong value.
  [[nodiscard]] bool is_bad() const { return is_bad_; }
  [[nodiscard]] bool is_lit(AccessId id) const { return id < lit_.size() && lit_[id]; }

  /// `as_input` shows a buffer as the block found it.
  const CellLook& look_of(std::uint32_t area_index, std::int64_t index, bool as_input);
  /// What a store left.
  [[nodiscard]] CellLook look_after(AccessId store) const;
  /// The cells of an area that most need to be seen, the foremost first.
  [[nodiscard]] std::vector<std::int64_t> focus_in(std::uint32_t area, bool as_input) const;
  /// Those that are outlined as sources of the subject, or as reached by it.
  [[nodiscard]] std::span<const std::int64_t> lit_in(std::uint32_t area, bool as_input) const;
  /// "out[3] = 5, expected 13"
  [[nodiscard]] std::string tip_of(const CellLook& look, const std::string& name) const;

 private:
  struct Key {
    BlockKey block;
    BlockKey reference;
    model::Position position = 0;
    std::optional<AccessId> chosen;
    std::optional<AccessId> chosen_on_left;
    model::Position left_position = 0;
    bool tells_cause = false;
    std::vector<replay::ByteRange> named;
    bool operator==(const Key&) const = default;
  };

  [[nodiscard]] bool is_spoiled(AccessId store) const;

  Key key_;
  const replay::Side* side_ = nullptr;
  const replay::Side* reference_ = nullptr;
  AccessId subject_ = no_access;
  AccessId cause_ = no_access;
  AccessId first_wrong_ = no_access;  ///< of the outputs, while there is no subject
  std::string sentence_;
  bool is_bad_ = false;
  std::vector<bool> lit_;
  std::set<AccessId> direct_;  ///< the subject's own sources
  std::map<std::tuple<std::uint32_t, std::int64_t, bool>, CellLook> looks_;

  std::map<std::pair<std::uint32_t, bool>, std::vector<std::int64_t>> lit_cells_;
};

/// How many characters the values of some areas need, and the range of those that nothing has
/// spoiled.
struct ValueScale {
  static constexpr std::size_t most_characters = 6;

  std::size_t characters = 1;
  double low = std::numeric_limits<double>::infinity();
  double high = -std::numeric_limits<double>::infinity();

  void add(const replay::Side& side, std::uint32_t area);
  [[nodiscard]] float cell_width(Canvas& canvas) const;
};

void add_cell(Canvas& canvas, const model::Program& program, Box box, const CellLook& look,
              const ValueScale& scale);

/// Takes the room for the sentence off the bottom of a side's box, and puts it there.
void add_sentence(Canvas& canvas, Box& box, const replay::Side& side, const Reading& reading);

/// A value on its way, `progress` of the distance from one box to another.
void add_moving_value(Canvas& canvas, const replay::Side& side, AccessId load, Box from, Box to,
                      float progress);

}  // namespace smemlab::scene
