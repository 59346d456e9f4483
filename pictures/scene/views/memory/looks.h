#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "replay/layout.h"
#include "replay/names.h"
#include "replay/side.h"
#include "replay/survey.h"
#include "scene/legend.h"

namespace smemlab::scene {

using replay::faults_of_cells;

/// How a cell, or several that share a few pixels, are drawn.
struct Look {
  Colour fill = 0;   ///< translucent or absent where the hatching shows through
  Colour fault = 0;  ///< the colour of its mark
  bool unwritten = false;
  bool outside = false;
  bool padding = false;
  bool barred = false;  ///< it was read or, in a comparison, it differs
  bool highlighted = false;

  /// Takes in a neighbour. Faults and highlights always survive.
  void merge(const Look& other);
  bool operator==(const Look&) const = default;
};

/// Decides the looks of one side's cells where it stands. It lives for one frame.
class LookChooser {
 public:
  /// `other` is the second side if that is shown and has a block. Scales span both. `regions` are
  /// the side's, as bytes if `raw`.
  LookChooser(const Theme& theme, const replay::Side& side, const replay::Side* other,
              std::span<const replay::Region> regions, replay::Colouring colouring, bool raw);

  /// Of the consecutive cells of a region from `first` on.
  void find_looks(std::size_t region, std::int64_t first, std::span<Look> looks) const;

  /// Its value, or the quantity that its colour stands for, in at most `width` characters.
  [[nodiscard]] std::string text(std::size_t region, std::int64_t cell, std::size_t width) const;

  /// "tile[3][1] = 0.25"
  [[nodiscard]] std::string name_and_value(std::size_t region, std::int64_t cell) const;

  /// The same entries at every point of the block. `stale_origin` follows "never written".
  [[nodiscard]] std::vector<LegendEntry> legend(std::string_view stale_origin) const;

 private:
  /// Maps a quantity to its index in `fills_`.
  struct Levels {
    double low = 0;
    double first = 0;
    double per_unit = 0;

    [[nodiscard]] int of(double quantity) const {
      const double level = first + ((quantity - low) * per_unit);
      return level > 0 ? static_cast<int>(std::min(level, 255.0)) : 0;  // NaN gets 0
    }
  };

  void choose_scale();
  void choose_fills();
  [[nodiscard]] Colour fill(const replay::CellState& state) const;
  [[nodiscard]] Look look(std::size_t region, std::int64_t cell) const;
  [[nodiscard]] bool differs(std::size_t region, std::int64_t cell) const;
  [[nodiscard]] bool strayed_into(std::size_t region, std::int64_t cell) const;
  [[nodiscard]] std::vector<LegendEntry> scale_legend() const;

  const Theme& theme_;
  const Palette& colours_;
  const replay::Side& side_;
  const replay::Side* other_;
  std::span<const replay::Region> regions_;
  replay::Colouring colouring_;
  bool raw_;
  std::vector<replay::Survey> surveys_;  ///< one for each region
  std::vector<std::optional<replay::Region>>
      counterparts_;  ///< and its counterpart, for `difference`
  Colour error_fill_;
  double low_ = 0;
  double high_ = 0;

  std::array<Colour, 256> fills_{};
  Levels levels_;
};

/// The colour of the gravest of the faults, or 0.
Colour fault_colour(const Theme& theme, replay::FaultSet faults);

}  // namespace smemlab::scene
