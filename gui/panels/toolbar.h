#pragma once

#include <imgui.h>

#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "gui/panels/controls.h"
#include "gui/panels/frame.h"

namespace smemlab::gui {

/// Buttons that stand at the right end of a row, gathered first so that their width is known.
class Toolbar {
 public:
  void add(float width, std::function<void()> draw) {
    width_ += width + ImGui::GetStyle().ItemSpacing.x;
    items_.push_back(std::move(draw));
  }

  /// A button that changes the session.
  void add_button(Frame& frame, const std::string& text, std::string_view tip,
                  const std::function<void(Session&)>& action) {
    add(button_width(text), [&frame, text, tip, action] {
      if (button(frame.theme, text, {.tip = tip})) frame.later(action);
    });
  }

  /// What is left of the row for the item before them.
  [[nodiscard]] float room() const { return ImGui::GetContentRegionAvail().x - width_; }

  void draw() const {
    for (const auto& item : items_) {
      if (&item == items_.data()) {
        align_right(width_ - ImGui::GetStyle().ItemSpacing.x);
      } else {
        ImGui::SameLine();
      }
      item();
    }
  }

 private:
  float width_ = 0;
  std::vector<std::function<void()>> items_;
};

}  // namespace smemlab::gui
