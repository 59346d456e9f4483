#include "gui/platform/offscreen.h"

#include <fmt/format.h>
#include <glad/glad.h>
#include <imgui.h>

#include <algorithm>
#include <vector>

#include "support/error.h"

namespace smemlab::gui {
namespace {

constexpr int settling_frames = 4;

const char* gl_text(GLenum name) { return reinterpret_cast<const char*>(glGetString(name)); }

}  // namespace

Offscreen::Offscreen(Size size)
    : size_(size), context_(size), gui_context_(OffscreenContext::loader()) {
  ImGui::GetIO().DisplaySize = {static_cast<float>(size.width), static_cast<float>(size.height)};
}

Image Offscreen::capture(const std::function<void()>& draw) {
  for (int frame = 0; frame < settling_frames; ++frame) {
    gui_context_.begin_frame();
    ImGui::GetIO().DeltaTime = 1;  // Long enough for any fade to end.
    draw();
    if (frame + 1 < settling_frames) {
      ImGui::EndFrame();
    } else {
      gui_context_.end_frame(size_);
    }
  }
  const std::size_t row = std::size_t{4} * size_.width;
  Image image{size_, std::vector<std::uint8_t>(row * size_.height)};
  glReadPixels(0, 0, size_.width, size_.height, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels.data());
  // Whatever was drawn is opaque.
  if (image.pixels.back() == 0) {
    throw Error(fmt::format("{} drew nothing. Install Mesa's software renderer, or export an .svg",
                            renderer()));
  }
  // OpenGL's rows go upwards.
  for (int y = 0; y < size_.height / 2; ++y) {
    std::uint8_t* const upper = &image.pixels[y * row];
    std::swap_ranges(upper, upper + row, &image.pixels[(size_.height - 1 - y) * row]);
  }
  return image;
}

std::string Offscreen::renderer() const {
  return fmt::format("{}, OpenGL {}", gl_text(GL_RENDERER), gl_text(GL_VERSION));
}

}  // namespace smemlab::gui
