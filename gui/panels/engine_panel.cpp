#include <array>

#include "gui/panels/controls.h"
#include "gui/panels/panels.h"
#include "gui/platform/landmarks.h"

namespace smemlab::gui {
namespace {

struct SourceButton {
  TraceSource source;
  const char* text;
  const char* tip;
};

constexpr std::array<SourceButton, 3> source_buttons{{
    {TraceSource::gpu, "GPU", "Runs the code on this machine's GPU, with probes written into it."},
    {TraceSource::simulator, "Simulator",
     "Interprets the code warp by warp, in an order that you choose."},
    {TraceSource::recording, "Recording", "Shows a run that was recorded for this lesson."},
}};

constexpr std::array<const char*, model::schedule_names.size()> schedule_tips{
    "Warps take turns at each memory access.", "Warp after warp, each until it must wait.",
    "Warp after warp, from the last one.", "A seeded order, in which a warp's lanes drift apart."};

/// Of a run that is not the simulator's live one.
std::string_view recorded_order(const Frame& frame) {
  const std::vector<Column>& columns = frame.session.comparison.columns();
  if (columns.empty() || !columns[0].trace || columns[0].trace->provenance.engine == "gpu")
    return "the GPU's own order";
  return columns[0].trace->provenance.schedule;
}

void change(Frame& frame, const RunOptions& options) {
  frame.later([options](Session& session) {
    session.comparison.engines.options = options;
    session.comparison.run();
  });
}

}  // namespace

void draw_sources(Frame& frame) {
  const Comparison& comparison = frame.session.comparison;
  const std::size_t count = frame.session.visit ? source_buttons.size() : 2;
  const float gap = frame.px(2);
  const float width = ((ImGui::GetContentRegionAvail().x + gap) / static_cast<float>(count)) - gap;
  for (const auto& [source, text, tip] : std::span(source_buttons).first(count)) {
    if (source != TraceSource::gpu) ImGui::SameLine(0, gap);
    const bool chosen = comparison.engines.source == source;
    ImGui::PushStyleColor(ImGuiCol_Button,
                          ImGui::GetColorU32(chosen ? ImGuiCol_ButtonActive : ImGuiCol_Button));
    const FontScope font(chosen ? frame.theme.fonts().bold : frame.theme.fonts().text);
    if (button(frame.theme, text,
               {.width = width, .tip = tip, .obstacle = comparison.obstacle(source)})) {
      frame.later([source](Session& session) { session.comparison.prefer(source); });
    }
    ImGui::PopStyleColor();
  }
}

void draw_schedule(Frame& frame, float width) {
  RunOptions options = frame.session.comparison.engines.options;
  model::Settings& settings = options.settings;
  const bool simulated = frame.session.comparison.engines.source == TraceSource::simulator;
  const bool seeded = simulated && settings.schedule == model::Schedule::random;
  const float seed_width = seeded ? frame.px(52) : 0;
  ImGui::BeginDisabled(!simulated);
  if (begin_combo("##schedule", simulated ? name(settings.schedule) : recorded_order(frame),
                  width - seed_width)) {
    for (std::size_t i = 0; i < model::schedule_names.size(); ++i) {
      const auto schedule = static_cast<model::Schedule>(i);
      if (choice(std::string(name(schedule)), schedule == settings.schedule)) {
        settings.schedule = schedule;
        change(frame, options);
      }
      ImGui::SameLine(frame.px(110));
      label(schedule_tips[i], frame.colours().muted);
    }
    ImGui::EndCombo();
  }
  ImGui::EndDisabled();
  mark("Schedule");
  tooltip("The order in which the simulator runs a block's threads between two barriers.");
  if (!seeded) return;
  ImGui::SameLine(0, frame.px(2));
  ImGui::SetNextItemWidth(seed_width - frame.px(2));
  if (ImGui::InputScalar("##seed", ImGuiDataType_U64, &settings.seed)) change(frame, options);
  tooltip("The seed. The same one gives the same order.");
}

void draw_engine_choice(Frame& frame) {
  const Comparison& comparison = frame.session.comparison;
  draw_sources(frame);
  if (!comparison.engines.machine.compiles()) {
    ImGui::AlignTextToFramePadding();
    label("No CUDA toolkit: recordings only", frame.colours().warning);
    return tooltip(comparison.obstacle(TraceSource::simulator));
  }
  const ImGuiStyle& style = ImGui::GetStyle();
  const float tick_width =
      ImGui::GetFrameHeight() + style.ItemInnerSpacing.x + text_width("Optimised");
  draw_schedule(frame, ImGui::GetContentRegionAvail().x - tick_width - style.ItemSpacing.x - 1);
  ImGui::SameLine();
  RunOptions options = comparison.engines.options;
  if (ImGui::Checkbox("Optimised", &options.optimised)) change(frame, options);
  mark("Optimised");
  tooltip(
      "Traces the optimised PTX instead of the debug build, to show which accesses the "
      "compiler removed.");
}

}  // namespace smemlab::gui
