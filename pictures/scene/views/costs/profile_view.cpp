#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "scene/controls.h"
#include "scene/scrolling.h"
#include "scene/sides.h"
#include "scene/views/costs/warp_accesses.h"
#include "scene/wording.h"
#include "support/text.h"

namespace smemlab::scene {
namespace {

using model::Profile;

// At scale 1.
constexpr float profile_heading = 30;
constexpr float least_bar_row = 20;
constexpr float most_bar_row = 30;

struct Paragraph {
  std::string text;
  Colour colour = 0;
  std::function<void(Point)> click;
};

/// The time that each part of the GPU needs, on one scale for both sides, and what to do next.
class ProfileView final : public View {
 public:
  void lay_out(Canvas& canvas, replay::Player& player, Box box) override {
    longest_ = 0;
    for (std::size_t side = 0; side < player.shown(); ++side) {
      if (const Profile* profile = player.side(side).profile())
        longest_ = std::max(longest_, profile->time_of(profile->limit));
    }
    side_by_side(canvas, player, box,
                 [&](std::size_t side, Box column) { add_side(canvas, player, side, column); });
  }

  void set_plain(bool plain) override { is_plain_ = plain; }

 private:
  static void add_launch_menu(Canvas& canvas, replay::Player& player, std::size_t side, Box& line) {
    const Profile& shown = *player.side(side).profile();
    Menu menu{.name = name_on_side("profiled launch", side),
              .shown = fmt::format("Launch {}", shown.launch + 1),
              .tip = "Which launch to show"};
    std::vector<std::uint32_t> launches;
    for (const auto& [profile, times] :
         model::distinct_profiles(player.side(side).trace().profiles)) {
      if (profile->launch <= shown.launch && profile->kernel == shown.kernel)
        menu.chosen = launches.size();
      launches.push_back(profile->launch);
      menu.choices.push_back(fmt::format("{}: {}, about {}{}", profile->launch + 1, profile->kernel,
                                         model::rough_duration(profile->estimate_us),
                                         times > 1 ? fmt::format(", {} times", times) : ""));
    }
    menu.choose = [&player, side, launches](std::size_t index) {
      player.choose_profile(side, launches[index]);
    };
    if (launches.size() > 1) add_menu(canvas, line, Edge::left, 100, std::move(menu));
  }

  static void add_heading(Canvas& canvas, replay::Player& player, std::size_t side, Box line) {
    const Profile& profile = *player.side(side).profile();
    const Palette& colours = canvas.colours();
    const FontScope font(canvas, Font::bold, text_size + 1);
    line.take_bottom(canvas.px(5));
    if (profile.failure.empty()) {
      const std::string time = "about " + model::rough_duration(profile.estimate_us);
      const Box pill = line.take_right(canvas.text_width(time) + canvas.px(24));
      canvas.fill(pill.min, pill.max, colours.accent, pill.height() / 2);
      canvas.text(pill.centre(), {0.5F, 0.52F}, time, ink_on(colours.accent));
      canvas.tip(pill, fmt::format("An estimate, from {} of {}.", profile.blocks_sampled,
                                   counted(profile.grid.count(), "block")));
    }
    add_side_name(canvas, player, side, line);
    add_launch_menu(canvas, player, side, line);
    canvas.label(line, profile.kernel, colours.text);
  }

  static float title_width(const Canvas& canvas) {
    return std::ceil(canvas.text_width("Integer arithmetic") + canvas.px(12));
  }

  static void add_bar(Canvas& canvas, Box row, std::string_view title, double share,
                      const std::string& value, Colour colour, bool is_bold) {
    Box name = row.take_left(title_width(canvas));
    {
      const FontScope font(canvas, is_bold ? Font::bold : Font::text);
      canvas.label(name, title, canvas.colours().text);
    }
    const float room = std::max(row.width() - canvas.text_width("0.000 ms") - canvas.px(8), 1.0F);
    const Box bar =
        row.take_left(std::max(std::round(room * static_cast<float>(share)), canvas.px(2)));
    const float margin = std::round(bar.height() * 0.14F);
    canvas.fill({bar.min.x, bar.min.y + margin}, {bar.max.x, bar.max.y - margin}, colour,
                canvas.px(2));
    row.take_left(canvas.px(6));
    canvas.label(row, value, canvas.colours().muted);
  }

  void add_bars(Canvas& canvas, const Profile& profile, bool shows_limit, Box& box,
                float height) const {
    const Palette& colours = canvas.colours();
    for (const auto& [part, us] : profile.notable_parts()) {
      const Box row = box.take_top(height);
      const bool is_limit = shows_limit && part == profile.limit;
      canvas.tip(row, std::string(names_of(part).meaning));
      add_bar(canvas, row, names_of(part).title, us / longest_,
              us < 0.01 ? "0" : model::rough_duration(us),
              is_limit ? colours.error : mix(colours.panel, colours.read, 0.45F), is_limit);
    }
  }

  /// A multiprocessor's places for warps, in sixteenths.
  static void add_occupancy(Canvas& canvas, const Profile& profile, Box row) {
    constexpr int places = 16;
    const Palette& colours = canvas.colours();
    canvas.tip(row, "The share of a multiprocessor's places for warps that the launch fills.");
    Box name = row.take_left(title_width(canvas));
    canvas.label(name, "Occupancy", colours.text);
    const float pitch = std::floor(std::min(row.width() / places, canvas.px(22)));
    const float margin = std::round(row.height() * 0.22F);
    for (int place = 0; place < places; ++place) {
      const Box cell = row.take_left(pitch);
      canvas.fill({cell.min.x, cell.min.y + margin},
                  {cell.max.x - canvas.px(2), cell.max.y - margin},
                  place < std::lround(places * profile.occupancy) ? colours.good : colours.control,
                  canvas.px(2));
    }
  }

  std::vector<Paragraph> words_of(const Canvas& canvas, replay::Player& player,
                                  std::size_t side) const {
    const Palette& colours = canvas.colours();
    const Profile& profile = *player.side(side).profile();
    std::vector<Paragraph> words{
        {fmt::to_string(fmt::join(profile.facts(), " \u00b7 ")), colours.muted}};
    if (profile.measured_us) {
      words.push_back(
          {fmt::format("Measured: {} on {}{}.", model::duration_text(*profile.measured_us),
                       replace_all(profile.measured_on, "NVIDIA ", ""),
                       profile.was_busy ? ", which was busy" : ""),
           colours.good});
    }
    if (!player.tells_cause) return words;
    words.push_back({profile.reason, colours.text});
    const model::NextStep* step = profile.next_step();
    if (step == nullptr) {
      words.push_back({std::string(model::no_next_step), colours.muted});
      return words;
    }
    words.push_back({step->heading("Next") + " " + with_quotes(step->text), colours.text});
    if (const auto position = costliest_access_at(player.side(side), step->location);
        position && canvas.medium().interactive && !is_plain_) {
      words.push_back(
          {"Show one warp's access \u203a", colours.accent, [&player, side, position](Point) {
             player.seek(side, player.side(side).moment_at(*position));
             player.wanted_view = "warp";
           }});
    }
    return words;
  }

  void add_side(Canvas& canvas, replay::Player& player, std::size_t side, Box box) {
    const Profile* profile = player.side(side).profile();
    if (profile == nullptr) return canvas.remark(box, "This run has no profile yet.");
    const FontScope font(canvas, Font::text,
                         box.width() >= canvas.px(520)    ? text_size + 2
                         : box.height() >= canvas.px(520) ? text_size + 1
                                                          : text_size);
    add_heading(canvas, player, side, box.take_top(std::round(canvas.px(profile_heading))));
    if (!profile->failure.empty())
      return canvas.remark(box, "No estimate: " + profile->failure + ".");

    std::vector<Paragraph> words = words_of(canvas, player, side);
    const std::string title =
        "The time that each part needs, on " + replace_all(profile->gpu_label(), "NVIDIA ", "");
    const float width = box.width() - canvas.px(scroll_bar_size);
    const float line = std::round(canvas.font_size() * 1.2F);
    const float gap = std::round(canvas.px(6));
    const auto height_of = [&](const std::string& text) {
      return gap + (line * static_cast<float>(canvas.wrapped(text, width).size()));
    };
    float text_height = height_of(title);
    for (const Paragraph& each : words) text_height += height_of(each.text);
    text_height += gap;
    const auto bars = static_cast<float>(profile->notable_parts().size() + 1);
    // Both sides' bars are equally thick, unless one has no room for that.
    const float usual =
        std::clamp(box.height() / 20, canvas.px(least_bar_row), canvas.px(most_bar_row));
    const float row = std::floor(
        std::clamp((box.height() - text_height) / bars, canvas.px(least_bar_row), usual));
    const float height = text_height + (bars * row);

    Scroll& scroll = scrolls_[side];
    add_scrolled(canvas, box, scroll, 0, height, [&](Box rest) {
      rest.min.y -= static_cast<float>(scroll.y);
      rest.max.y = rest.min.y + height;
      const auto add_text = [&](const Paragraph& each) {
        const float top = rest.min.y;
        for (const std::string_view part : canvas.wrapped(each.text, width))
          canvas.text(rest.take_top(line).min, {}, part, each.colour);
        if (each.click)
          canvas.target(
              {.box = {{rest.min.x, top}, {rest.min.x + canvas.text_width(each.text), rest.min.y}},
               .name = name_on_side("one warp", side),
               .click = each.click,
               .lights_up = true});
      };
      add_text({title, canvas.colours().muted});
      rest.take_top(gap);
      add_bars(canvas, *profile, player.tells_cause, rest, row);
      rest.take_top(gap);
      add_occupancy(canvas, *profile, rest.take_top(row));
      for (const Paragraph& each : words) {
        rest.take_top(gap);
        add_text(each);
      }
    });
  }

  bool is_plain_ = false;
  double longest_ = 0;
  std::array<Scroll, replay::Player::max_sides> scrolls_;
};

}  // namespace

std::unique_ptr<View> make_profile_view() { return std::make_unique<ProfileView>(); }

}  // namespace smemlab::scene
