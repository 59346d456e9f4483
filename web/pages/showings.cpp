#include "pages/showings.h"

#include <algorithm>

#include "model/buffer_packing.h"
#include "model/stream.h"
#include "pages/markup.h"
#include "projector/screen.h"
#include "support/text.h"

namespace smemlab::web {
namespace {

using nlohmann::json;

/// Of blocks' events, which a phone must unpack before it draws.
constexpr std::size_t most_unpacked_bytes = std::size_t{64} << 20;

}  // namespace

std::size_t Showings::add(const replay::Player& player, std::string_view view, Room room) {
  Showing& showing =
      showings_.emplace_back(Showing{{}, player.bookmark(), std::string(view), room});
  for (std::size_t index = 0; index < player.size(); ++index) {
    const replay::Side& side = player.side(index);
    const std::size_t run = std::ranges::find(runs_, side.shared()) - runs_.begin();
    if (run == runs_.size()) runs_.push_back(side.shared());
    blocks_shown_.resize(runs_.size());
    blocks_shown_[run].emplace(side.moment().launch, side.moment().block);
    showing.runs.push_back(run);
  }
  return showings_.size() - 1;
}

std::vector<std::string> Showings::plain_pictures(std::size_t showing) const {
  constexpr std::size_t most_bytes = 500'000;
  std::vector<std::string> sides(replay::Player::max_sides);
  if (showing != 0) return sides;
  const json frame = Screen(showings_[0], runs_).draw();
  for (const json& figure : frame["figures"]) {
    sides.at(figure["side"]) += fmt::format(
        R"(<figure><div class="frame">{}</div><figcaption>{}</figcaption></figure>)",
        figure["svg"].get<std::string>(), escape_markup(figure["sentence"].get<std::string>()));
  }
  if (sides[0].size() + sides[1].size() > most_bytes) std::ranges::fill(sides, "");
  return sides;
}

bool Showings::keeps(std::size_t run, const model::Block& block, Blocks which) const {
  return which == Blocks::all || blocks_shown_[run].contains({block.launch, block.index});
}

std::size_t Showings::bytes_kept(std::size_t run, Blocks which) const {
  std::size_t bytes = 0;
  for (const model::Block& block : runs_[run]->blocks)
    if (keeps(run, block, which)) bytes += block.activity.bytes();
  return bytes;
}

std::optional<std::string> Showings::bytes_with(const std::set<std::size_t>& runs,
                                                Blocks which) const {
  std::size_t unpacked = 0;
  for (const std::size_t run : runs) unpacked += bytes_kept(run, which);
  if (unpacked > most_unpacked_bytes) return std::nullopt;

  json contents{{"showings", json::array()}, {"recorded", json::array()}};
  for (std::size_t number = 0; number < showings_.size(); ++number) {
    Showing showing = showings_[number];
    const bool shows_buffers = scene::view_named(showing.view).traits.shows_buffers;
    const bool is_live = std::ranges::all_of(showing.runs, [&](std::size_t run) {
      const auto& inspection = runs_[run]->inspection;
      return runs.contains(run) && (!shows_buffers || !inspection || is_worth_storing(*inspection));
    });
    if (!is_live && !stills_.contains(number)) {
      json& frame = stills_[number] = Screen(showing, runs_).draw();
      frame.erase("timeline");
      for (json& figure : frame["figures"]) figure["cells"].clear();
    }
    for (std::size_t& run : showing.runs) run = std::distance(runs.begin(), runs.find(run));
    contents["showings"].push_back(is_live ? json(showing) : stills_[number]);
  }
  for (const std::size_t run : runs)
    contents["recorded"].push_back(runs_[run]->provenance.recorded);

  std::string bytes = json_text(contents) + '\0';
  model::Writer writer([&](std::string_view chunk) { bytes += chunk; }, model::as_it_is);
  for (const std::size_t run : runs) {
    writer.write(*runs_[run], [&](const model::Block& block) { return keeps(run, block, which); });
  }
  return bytes;
}

std::string Showings::packed(std::size_t most_bytes) const {
  return within(most_bytes,
                [](std::string_view bytes) { return base64(model::compress_well(bytes)); });
}

std::string Showings::bytes() const { return within(SIZE_MAX, model::as_it_is); }

std::string Showings::within(std::size_t most_bytes, model::Codec pack) const {
  if (showings_.empty()) return "";
  std::set<std::size_t> runs;
  for (std::size_t run = 0; run < runs_.size(); ++run) runs.insert(run);
  for (Blocks which = Blocks::all;; which = Blocks::shown) {
    std::optional<std::string> text = bytes_with(runs, which);
    if (text) text = pack(*text);
    if (text && (text->size() <= most_bytes || runs.empty())) return *text;
    if (which == Blocks::shown)
      runs.erase(
          std::ranges::max(runs, {}, [&](std::size_t run) { return bytes_kept(run, which); }));
  }
}

}  // namespace smemlab::web
