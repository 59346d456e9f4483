#include "bench/window/unseen_window.h"

#include <fmt/format.h>

#include "support/error.h"

namespace smemlab::bench {

std::vector<std::string> core_lessons() {
  std::vector<std::string> ids;
  const course::Catalogue catalogue = course::load_catalogue();
  for (const course::Lesson& lesson : catalogue.lessons) {
    if (!lesson.tour && ids.size() < 5) ids.push_back(lesson.id);
  }
  return ids;
}

void UnseenWindow::Context::make_current() const { ImGui::SetCurrentContext(imgui.get()); }

UnseenWindow::UnseenWindow()
    : session_({.runs = runs_, .settings = {.engine = model::Engine::sim}, .data = data_.path()}),
      screen_(gui::Screen::Role::main, session_, preferences_, requests_) {
  constexpr gui::Size size{1280, 720};
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.DisplaySize = {size.width, size.height};
  io.BackendFlags |= ImGuiBackendFlags_RendererHasTextures | ImGuiBackendFlags_RendererHasVtxOffset;
  screen_.prepare(size, 1);
}

void UnseenWindow::open_lesson(const std::string& id) {
  session_.open_lesson(id);
  session_.visit->go_to(presentation::rule_slide(session_.visit->lesson()));
  settle();
}

void UnseenWindow::open_long_program(const std::filesystem::path& file) {
  session_.open({.names = {file.string()}});
  settle();
  const model::Block* block = player().side(0).block();
  const std::size_t accesses = block == nullptr ? 0 : block->activity.addresses.size();
  if (accesses < 10'000'000) {
    throw Error(fmt::format("only {} accesses of {} were kept", accesses, file.string()));
  }
}

void UnseenWindow::settle() {
  session_.settle();
  for (const gui::Column& column : session_.comparison.columns()) {
    if (column.failure) throw Error(column.failure->message);
    if (column.trace->has(model::Problem::Kind::not_done)) {
      throw Error(column.trace->problems.back().message);
    }
  }
}

void UnseenWindow::build_frame() {
  context_.make_current();
  ImGui::NewFrame();
  screen_.draw();
  ImGui::Render();
}

}  // namespace smemlab::bench
