#pragma once

#include <imgui.h>

#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace smemlab::gui {

/// Where named widgets were drawn in the last frame, so that a test can point at them.
class Landmarks {
 public:
  struct Area {
    ImVec2 min;
    ImVec2 max;
    bool clipped = false;  ///< part of it lies outside its pane
    ImVec2 pane_centre;
    std::string text;  ///< that is drawn there, where a test needs it
  };

  /// Forgets the last frame, and collects what is marked in the current ImGui context from now on.
  void begin_frame();

  [[nodiscard]] std::optional<Area> find(std::string_view name) const;

  [[nodiscard]] const std::map<std::string, Area, std::less<>>& all() const { return areas_; }

 private:
  friend void mark(std::string_view name, ImVec2 min, ImVec2 max, std::string_view text);

  std::map<std::string, Area, std::less<>> areas_;
};

/// Names an area of the current pane. Does nothing unless a `Landmarks` is collecting.
void mark(std::string_view name, ImVec2 min, ImVec2 max, std::string_view text = {});

/// Names the last item.
void mark(std::string_view name);

}  // namespace smemlab::gui
