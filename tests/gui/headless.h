#pragma once

#include <imgui.h>

#include <functional>
#include <optional>

#include "gui/platform/landmarks.h"
#include "gui/theme/theme.h"

namespace smemlab::gui {

/// Runs ImGui frames of one borderless window, with input but with no renderer.
class Headless {
 public:
  explicit Headless(ImVec2 pixels) : size(pixels) {
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.BackendFlags |=
        ImGuiBackendFlags_RendererHasTextures | ImGuiBackendFlags_RendererHasVtxOffset;
    theme.emplace();
  }
  ~Headless() { ImGui::DestroyContext(imgui_); }
  Headless(const Headless&) = delete;
  Headless& operator=(const Headless&) = delete;

  /// Enough frames for ImGui to take the queued input. Gives the vertices of the last.
  int settle(int frames = 4) {
    for (int frame = 0; frame < frames; ++frame) {
      ImGui::GetIO().DisplaySize = size;
      ImGui::GetIO().DeltaTime = 0.02F;
      draw_whole();
      ImGui::Render();
    }
    return ImGui::GetDrawData()->TotalVtxCount;
  }

  void click(ImVec2 at) { drag(at, at); }

  void drag(ImVec2 from, ImVec2 to) {
    for (const bool down : {true, false}) {
      ImGui::GetIO().AddMousePosEvent(down ? from.x : to.x, down ? from.y : to.y);
      settle(2);
      ImGui::GetIO().AddMouseButtonEvent(ImGuiMouseButton_Left, down);
      settle(2);
    }
  }

  void press(ImGuiKey key, ImGuiKey modifier = ImGuiKey_None) {
    for (const bool down : {true, false}) {
      if (modifier != ImGuiKey_None) ImGui::GetIO().AddKeyEvent(modifier, down);
      ImGui::GetIO().AddKeyEvent(key, down);
      settle(2);
    }
  }

  /// In two frames.
  void tap(ImGuiKey key) {
    for (const bool down : {true, false}) {
      ImGui::GetIO().AddKeyEvent(key, down);
      settle(1);
    }
  }

  void type(const char* text) {
    ImGui::GetIO().AddInputCharactersUTF8(text);
    settle();
  }

  ImVec2 size;
  std::optional<Theme> theme;
  Landmarks landmarks;
  std::function<void()> draw;
  /// Starts the frame too.
  std::function<void()> draw_whole = [this] {
    ImGui::NewFrame();
    landmarks.begin_frame();
    ImGui::SetNextWindowPos({});
    ImGui::SetNextWindowSize(size);
    ImGui::Begin("test", nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove);
    draw();
    ImGui::End();
  };

 private:
  ImGuiContext* imgui_ = ImGui::CreateContext();
};

}  // namespace smemlab::gui
