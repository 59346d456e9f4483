#include "gui/screens/home.h"

#include "gui/panels/controls.h"
#include "gui/panels/panels.h"
#include "gui/platform/landmarks.h"

namespace smemlab::gui {
namespace {

constexpr float home_type = 17;
constexpr float stop_height = 44;

/// A tick when all is done, else the number in a ring, which is filled when the steps are.
void draw_progress_mark(const Frame& frame, ImVec2 centre, std::size_t number, bool finished,
                        bool passed) {
  const Palette& colours = frame.colours();
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const float radius = frame.px(14);
  list.AddCircleFilled(
      centre, radius,
      passed ? colours.good : mix(colours.panel, colours.good, finished ? 0.25F : 0));
  if (passed) return draw_icon(list, Icon::tick, centre, radius * 1.1F, ink_on(colours.good));
  list.AddCircle(centre, radius, finished ? colours.good : colours.border, 0, frame.px(2));
  draw_text(centre, {0.5F, 0.5F}, std::to_string(number), colours.text);
}

void draw_stop(Frame& frame, const course::Lesson& lesson, const course::LessonProgress& progress,
               std::size_t number, bool is_first, bool is_last) {
  const Palette& colours = frame.colours();
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 size{ImGui::GetContentRegionAvail().x, frame.px(stop_height)};
  const bool is_open = frame.session.visit && frame.session.visit->lesson().id == lesson.id;
  ImGui::PushID(lesson.id.c_str());
  if (ImGui::Selectable("", is_open, 0, size))
    frame.later([id = lesson.id](Session& session) { session.open_lesson(id); });
  ImGui::PopID();
  mark(lesson.id, corner, {corner.x + size.x, corner.y + size.y});

  const ImVec2 centre{corner.x + frame.px(22), corner.y + (size.y / 2)};
  const float reach = (size.y + ImGui::GetStyle().ItemSpacing.y) / 2;
  ImGui::GetWindowDrawList()->AddLine(
      {centre.x, centre.y - (is_first ? 0 : reach)}, {centre.x, centre.y + (is_last ? 0 : reach)},
      progress.finished ? colours.good : colours.border, frame.px(3));
  const FontScope small(frame.theme.fonts().text, text_size);
  const presentation::Standing standing = presentation::standing_in(lesson, progress);
  draw_progress_mark(frame, centre, number, progress.finished, standing.done);
  draw_text({corner.x + size.x - frame.px(8), corner.y + frame.px(4)}, {1, 0}, standing.text,
            colours.good);
  const float left = corner.x + frame.px(50);
  const float room = size.x - frame.px(58);
  draw_text({left, corner.y + frame.px(24)}, {}, elide(lesson.summary, room), colours.muted);
  const FontScope bold(frame.theme.fonts().bold, home_type + 1);
  draw_text({left, corner.y + frame.px(3)}, {}, elide(lesson.title, room - frame.px(110)),
            colours.text);
}

/// As many as there is room for.
void draw_recent_programs(Frame& frame) {
  const float row = ImGui::GetFrameHeightWithSpacing();
  if (frame.preferences.recent.empty() || ImGui::GetContentRegionAvail().y < 4 * row) return;
  ImGui::Dummy({0, frame.px(10)});
  label("Recent programs", frame.colours().muted);
  for (const RecentProgram& program : frame.preferences.recent) {
    if (ImGui::GetContentRegionAvail().y < 2 * row) break;
    const std::filesystem::path file = program.files[0];
    ImGui::PushID(&program);
    if (link(frame.theme,
             elide((file.parent_path().filename() / file.filename()).string(),
                   ImGui::GetContentRegionAvail().x - frame.px(16)),
             file.string()))
      frame.later([program](Session& session) { session.open(program.target()); });
    ImGui::PopID();
  }
}

void draw_starts(Frame& frame, std::size_t done) {
  Session& session = frame.session;
  const float width = ImGui::GetContentRegionAvail().x;
  heading(frame.theme, "smemlab", 40);
  wrapped_label("See what a CUDA kernel really does to shared memory.", frame.colours().muted);
  ImGui::Dummy({0, frame.px(24)});
  ImGui::PushStyleVarY(ImGuiStyleVar_FramePadding, frame.px(11));
  if (session.visit || !session.comparison.columns().empty()) {
    const bool is_fresh = session.visit && session.visit->index() == 0 && done == 0;
    if (button(frame.theme, is_fresh ? "Start" : "Continue", {.width = width, .primary = true})) {
      session.focus.screen = session.own_screen();
    }
    wrapped_label(session.visit
                      ? fmt::format("{}: {}", session.title(), session.visit->slide().title)
                      : session.title(),
                  frame.colours().muted);
    ImGui::Dummy({0, frame.px(24)});
  }
  if (button(frame.theme, "Open a program",
             {.width = width, .tip = "A .cu file or a trace (Ctrl+O)"}))
    frame.requests.open_dialog = true;
  ImGui::Spacing();
  const Machine& machine = session.comparison.engines.machine;
  if (button(frame.theme, "New program",
             {.width = width,
              .tip = "Starts from a small one that works",
              .obstacle = machine.compiles() ? "" : machine.needs_toolkit("A program")})) {
    frame.later(&Session::new_program);
  }
  ImGui::PopStyleVar();
  draw_recent_programs(frame);
  ImGui::SetCursorPosY(std::max(
      ImGui::GetCursorPosY(),
      ImGui::GetCursorPosY() + ImGui::GetContentRegionAvail().y - ImGui::GetFrameHeight()));
  ImGui::AlignTextToFramePadding();
  label(fmt::format("{} of {} lessons done", done, session.course.catalogue().lessons.size()),
        frame.colours().muted);
  align_right(button_width("Menu"));
  draw_menu_button(frame);
}

}  // namespace

void draw_home(Frame& frame, Box area) {
  const float gap = std::round(frame.px(9));
  const FontScope font(frame.theme.fonts().text, home_type);
  const std::vector<course::Lesson>& lessons = frame.session.course.catalogue().lessons;
  std::vector<course::LessonProgress> progress;
  std::size_t done = 0;
  for (const course::Lesson& lesson : lessons) {
    progress.push_back(frame.session.progress_in(lesson.id));
    if (presentation::standing_in(lesson, progress.back()).done) ++done;
  }

  area = area.inset(gap);
  pane(frame.theme, "starts", cut_left(area, std::round(area.width() * 0.3F), gap),
       [&] { draw_starts(frame, done); }, {24, 24});
  place_notices(frame, area);
  pane(frame.theme, "course", area,
       [&] {
         heading(frame.theme, "The course", heading_size + 4);
         scrolling("path", 0, [&] {
           for (std::size_t at = 0; at < lessons.size(); ++at) {
             const bool is_first = at == 0 || lessons[at - 1].part != lessons[at].part;
             if (is_first && !lessons[at].part.empty())
               label(lessons[at].part, frame.colours().accent);
             draw_stop(frame, lessons[at], progress[at], at + 1, is_first,
                       at + 1 == lessons.size() || lessons[at + 1].part != lessons[at].part);
           }
         });
       },
       {20, 14});
}

}  // namespace smemlab::gui
