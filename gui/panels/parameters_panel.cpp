#include <algorithm>

#include "gui/panels/controls.h"
#include "gui/panels/panels.h"
#include "gui/platform/landmarks.h"

namespace smemlab::gui {
namespace {

void set_value(Frame& frame, const std::string& name, std::int64_t value, double pause) {
  frame.later([=](Session& session) { session.visit->set_value(name, value, pause); });
}

void draw_choices(Frame& frame, const course::Parameter& parameter, std::int64_t value) {
  const auto current = std::ranges::find(parameter.choices, value, &course::Choice::value);
  const std::string shown =
      current != parameter.choices.end() ? current->label : std::to_string(value);
  if (!begin_combo("##choices", shown, ImGui::GetContentRegionAvail().x)) return;
  for (const course::Choice& offered : parameter.choices) {
    if (choice(offered.label, offered.value == value)) {
      set_value(frame, parameter.name, offered.value, 0);
    }
  }
  ImGui::EndCombo();
}

/// The slider moves over the allowed values' ranks, so that it can't stop between two.
void draw_slider(Frame& frame, const course::Parameter& parameter, std::int64_t value) {
  const std::int64_t first = 0;
  const std::int64_t last = (parameter.max - parameter.min) / parameter.step;
  std::int64_t rank = std::clamp((value - parameter.min) / parameter.step, first, last);
  ImGui::BeginGroup();
  ImGui::SetNextItemWidth(-frame.px(40));
  if (ImGui::SliderScalar("##range", ImGuiDataType_S64, &rank, &first, &last, "",
                          ImGuiSliderFlags_NoInput)) {
    value = parameter.min + (rank * parameter.step);
    set_value(frame, parameter.name, value, Comparison::slider_pause);
  }
  const std::string shown = std::to_string(value);
  align_right(text_width(shown));
  label(shown);
  ImGui::EndGroup();
}

}  // namespace

void draw_parameters(Frame& frame, std::optional<std::span<const std::string>> only) {
  const LessonVisit& visit = *frame.session.visit;
  const course::SceneSpec& scene = visit.slide().scene;
  const Machine& machine = frame.session.comparison.engines.machine;
  const float room = ImGui::GetContentRegionAvail().x;
  float label_width = 0;
  for (const course::Parameter& parameter : visit.lesson().parameters) {
    label_width = std::clamp(text_width(parameter.label), label_width, room * 0.55F);
  }
  const float control_start = ImGui::GetCursorPosX() + label_width + frame.px(8);
  for (const course::Parameter& parameter : visit.lesson().parameters) {
    if (only && std::ranges::count(*only, parameter.name) == 0) continue;
    const course::Values& pinned = visit.lesson().stage(scene.left).pinned;
    const bool is_pinned = visit.slide().pins(parameter.name);
    const std::int64_t value = (is_pinned ? pinned : scene.values).at(parameter.name);
    std::string obstacle = is_pinned ? "The stages on show fix this value." : "";
    if (!machine.compiles()) obstacle = machine.needs_toolkit("Changing a parameter");
    ImGui::PushID(parameter.name.c_str());
    ImGui::AlignTextToFramePadding();
    elided_label(parameter.label, label_width);
    ImGui::SameLine(control_start);
    ImGui::BeginDisabled(!obstacle.empty());
    (parameter.choices.empty() ? draw_slider : draw_choices)(frame, parameter, value);
    ImGui::EndDisabled();
    mark("parameter " + parameter.name);
    tooltip(obstacle);
    if (!obstacle.empty() && ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) &&
        ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
      frame.later([obstacle](Session& session) { session.notices.tell(obstacle); });
    }
    ImGui::PopID();
  }
}

}  // namespace smemlab::gui
