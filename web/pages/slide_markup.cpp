#include "pages/slide_markup.h"

#include "pages/cards.h"
#include "pages/code.h"
#include "pages/markup.h"
#include "pages/page.h"
#include "presentation/report.h"

namespace smemlab::web {
namespace {

using presentation::Slide;
using presentation::StagedRun;

std::string card_of(const Slide& slide, const StagedRun& run, const std::string& kernel,
                    const std::string& figures) {
  if (!run.trace) return error_card(run.title, run.error);
  const bool is_answer = slide.kind == Slide::Kind::exercise;
  const auto findings =
      presentation::findings_shown(*run.trace, run.edited ? nullptr : slide.lesson);
  return run_card(
      run.title, *run.trace, figures,
      (is_answer ? ""
                 : aside("The whole kernel", listing({kernel, slide.scene.lines_in(kernel)}))) +
          findings_markup(*run.trace, findings, !is_answer || !secrets_of(slide).remedies));
}

}  // namespace

SlideMarkup markup_of(const Slide& slide, presentation::Staging& staging, Showings& showings) {
  const std::vector<StagedRun> runs =
      slide.scene.has_picture ? staging.runs_of(slide) : std::vector<StagedRun>();
  const presentation::Code code = code_of(
      slide, [&](const auto& file) { return staging.source(slide, file); }, traces_of(runs));
  // A question leaves little room, even if the code has a card to itself until it is answered.
  const presentation::Secrets secrets = secrets_of(slide);
  const std::size_t rows = slide.question() == nullptr ? 18 : secrets.right_side ? 9 : 5;
  const bool widens = runs.size() == 1 && needs_wide_card(code);
  SlideMarkup markup{.code = excerpt(code, widens, rows)};
  if (runs.empty()) return markup;
  markup.is_simulated = std::ranges::any_of(runs, [](const StagedRun& run) {
    return run.trace && run.trace->provenance.engine == "sim";
  });

  std::string attributes = layout_attributes(slide.scene.view);
  replay::Player player;
  const Room room = runs.size() > 1 ? Room::half : widens ? Room::beside_wide_card : Room::whole;
  std::vector<std::string> pictures;
  const auto add_showing = [&](std::string_view name, const Slide& shown) {
    const bool reached = show(player, shown, runs);
    if (player.size() == 0) return reached;
    const std::size_t number = showings.add(player, slide.scene.view, room);
    attributes += attribute(name, std::to_string(number));
    if (pictures.empty()) pictures = showings.plain_pictures(number);
    return reached;
  };
  if (secrets.pending()) add_showing("secret-showing", slide);
  Slide revealed = slide;
  revealed.revealed = slide.revealed || secrets.pending();
  const bool is_reached = add_showing("showing", revealed);
  std::string cards;
  for (std::size_t side = 0; const StagedRun& run : runs) {
    cards += card_of(slide, run, staging.source(slide, run.stage->kernel),
                     run.trace ? pictures.at(side++) : "");
  }
  if (!is_reached)
    cards += "<p class=\"missed\">This run does not reach the moment that the step describes.</p>";
  if (secrets.right_side) attributes += attribute("hides-right", "");
  if (secrets.outcome) attributes += attribute("hides-outcome", "");
  markup.stages = stages(cards, attributes);
  return markup;
}

}  // namespace smemlab::web
