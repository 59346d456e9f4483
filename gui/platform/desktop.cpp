#include "gui/platform/desktop.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <cstdlib>

#include "support/error.h"

namespace smemlab::gui {

Desktop::Desktop() {
  // Trying Wayland where there is none makes its library print an error.
  if (std::getenv("WAYLAND_DISPLAY") == nullptr &&
      glfwPlatformSupported(GLFW_PLATFORM_X11) == GLFW_TRUE) {
    glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
  }
  if (glfwInit() == GLFW_FALSE) {
    throw Error("cannot open a window: there is no display (" + last_error() +
                "). `smemlab compare`, `check` and `export` need none");
  }
}

Desktop::~Desktop() { glfwTerminate(); }

void Desktop::wait(double seconds) {
  if (seconds > 0) {
    glfwWaitEventsTimeout(seconds);
  } else {
    glfwPollEvents();
  }
}

void Desktop::wake() { glfwPostEmptyEvent(); }

std::string Desktop::last_error() {
  const char* description = nullptr;
  glfwGetError(&description);
  return description != nullptr ? description : "unknown cause";
}

}  // namespace smemlab::gui
