#pragma once

#include <array>
#include <filesystem>
#include <string>
#include <vector>

#include "gui/state/focus.h"
#include "gui/state/target.h"

namespace smemlab::gui {

/// The shares of the height that the rows above and below the memory take.
struct RowShares {
  float source = 0;
  float details = 0;

  bool operator==(const RowShares&) const = default;
};

/// Where the user has put the dividers.
struct Panes {
  float sidebar = 0.235F;     ///< of the window's width
  float lone_source = 0.45F;  ///< of the width, where one source stands beside its memory
  /// For each `Emphasis`.
  std::array<RowShares, 3> rows{{{0.265F, 0.16F}, {0.55F, 0.15F}, {0.14F, 0.42F}}};

  [[nodiscard]] RowShares& at(Emphasis emphasis) {
    return rows[static_cast<std::size_t>(emphasis)];
  }
  bool operator==(const Panes&) const = default;
};

/// A program as it was last run.
struct RecentProgram {
  std::vector<std::string> files;  ///< absolute; never empty
  std::vector<std::string> include_folders;
  std::vector<std::string> defines;
  std::vector<std::string> flags;
  std::vector<std::string> launches;
  std::vector<std::string> arguments;
  std::vector<std::string> expectations;  ///< "C=ref"
  int architecture = model::default_architecture;

  /// It needs files.
  static RecentProgram of(const Target& target);
  /// Throws an `Error` if it was damaged.
  [[nodiscard]] Target target() const;

  bool operator==(const RecentProgram&) const = default;
};

/// What the window remembers, in `window.json` (docs/window.md).
struct Preferences {
  static constexpr float least_zoom = 0.7F;
  static constexpr float most_zoom = 2;

  std::string theme = "light";
  float zoom = 1;
  bool motion = true;
  std::string slides_screen;  ///< the monitor's name; empty for the one that the window is on
  int width = 1280;
  int height = 720;
  Panes panes;
  std::string lesson;                 ///< the last one opened
  std::string folder;                 ///< where the Open dialog was last
  std::vector<RecentProgram> recent;  ///< the latest first

  void remember(RecentProgram program);

  /// By steps of a tenth.
  void zoom_by(int steps);
  void reset_layout();

  bool operator==(const Preferences&) const = default;
};

/// Whatever is missing, damaged or out of range has its default.
Preferences load_preferences(const std::filesystem::path& file);

/// Leaves a file of a later format alone. Throws an `Error` if it can't write.
void save_preferences(const std::filesystem::path& file, const Preferences& preferences);

}  // namespace smemlab::gui
