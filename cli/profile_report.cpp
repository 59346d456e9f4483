#include "cli/profile_report.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "cli/report.h"
#include "cli/terminal.h"
#include "presentation/report.h"
#include "support/text.h"

namespace smemlab::cli {
namespace {

using model::Profile;
using model::rough_duration;
using model::rough_size;

std::string shape_text(model::Dim3 shape) {
  if (shape.x == shape.count()) return fmt::to_string(shape.x);
  return shape.z == 1 ? fmt::format("({}, {})", shape.x, shape.y)
                      : fmt::format("({}, {}, {})", shape.x, shape.y, shape.z);
}

std::string count_text(double count) { return with_commas(std::llround(count)); }

std::string bars_text(const Profile& profile) {
  constexpr double longest = 40;
  std::string text;
  for (const auto& [part, us] : profile.notable_parts()) {
    std::string bar;
    for (auto left = std::lround(longest * us / profile.time_of(profile.limit)); left > 0; --left)
      bar += "\u2588";
    if (bar.empty()) bar = "\u258f";
    const bool is_limit = part == profile.limit;
    text += fmt::format("  {:<19}{} {}{}\n", names_of(part).title,
                        styled(bar, is_limit ? Style::red : Style::blue), rough_duration(us),
                        is_limit ? "  <- the limit" : "");
  }
  return text;
}

std::string traffic_text(const model::Traffic& traffic) {
  std::string text =
      fmt::format("  Traffic: {} in device memory, {} in the L2 cache, {} sectors in the L1 cache",
                  rough_size(traffic.device_bytes), rough_size(traffic.l2_bytes),
                  count_text(traffic.load_sectors + traffic.store_sectors + traffic.local_sectors));
  if (traffic.shared_wavefronts > 0) {
    text +=
        fmt::format(",\n           {} wavefronts in shared memory, {} of them from bank conflicts",
                    count_text(traffic.shared_wavefronts),
                    traffic.bank_conflicts < 1 ? "none" : count_text(traffic.bank_conflicts));
  }
  return fmt::format("{}\n  Instructions: {}, with {:.0f} of 32 lanes active\n", text,
                     count_text(traffic.instructions), traffic.active_lanes);
}

std::string step_text(const model::Trace& trace, const model::NextStep& step,
                      std::string_view label) {
  const std::string_view lesson = presentation::lesson_for(step);
  return fmt::format("{} {}\n{}{}", styled(step.heading(label), Style::bold), printable(step.text),
                     excerpt(trace.program, {step.location}, Style::blue),
                     lesson.empty() ? ""
                                    : fmt::format("      = {} smemlab {}\n",
                                                  styled("lesson:", Style::bold), lesson));
}

std::string profile_text(const model::Trace& trace, const Profile& profile, std::size_t times,
                         bool all) {
  const std::string call = fmt::format("{}<<<{}, {}>>>", printable(profile.kernel),
                                       shape_text(profile.grid), shape_text(profile.block));
  std::string text = fmt::format("{}, launch {}{}\n", styled(call, Style::bold), profile.launch + 1,
                                 times > 1 ? fmt::format(" and {} more like it", times - 1) : "");
  if (profile.measured_us) {
    text += fmt::format("{} measured on {}{}\n",
                        styled(model::duration_text(*profile.measured_us), Style::bold),
                        printable(profile.measured_on),
                        profile.was_busy ? ", while something else was using it" : "");
  }
  if (!profile.failure.empty())
    return fmt::format("{}No estimate: {}.\n\n", text, printable(profile.failure));
  text += fmt::format("{} estimated for {}, from {} of {}\n\n{}\n  {}\n{}\n{}\n",
                      styled("about " + rough_duration(profile.estimate_us), Style::bold),
                      printable(profile.gpu_label()), profile.blocks_sampled,
                      counted(profile.grid.count(), "block"), bars_text(profile),
                      fmt::join(profile.facts(), "; "), traffic_text(profile.traffic),
                      printable(profile.reason));
  const model::NextStep* next = profile.next_step();
  text +=
      next != nullptr ? step_text(trace, *next, "Next") : std::string(model::no_next_step) + "\n";
  const std::span others = std::span(profile.steps).subspan(next != nullptr ? 1 : 0);
  for (const model::NextStep& step : all ? others : others.first(0))
    text += step_text(trace, step, "Also");
  if (!all && !others.empty())
    text +=
        styled(fmt::format("`--all` shows {}.\n",
                           counted(others.size(), next != nullptr ? "other step" : "smaller step")),
               Style::faint);
  return text + "\n";
}

}  // namespace

std::string profiles_text(const model::Trace& trace, bool all) {
  std::string text;
  for (const auto& [first, times] : model::distinct_profiles(trace.profiles))
    text += profile_text(trace, *first, times, all);
  return text;
}

}  // namespace smemlab::cli
