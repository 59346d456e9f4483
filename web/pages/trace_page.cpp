#include <fmt/ranges.h>

#include <algorithm>

#include "pages/album.h"
#include "pages/cards.h"
#include "pages/code.h"
#include "pages/edition.h"
#include "pages/markup.h"
#include "pages/page.h"
#include "replay/flow/flow.h"

namespace smemlab::web {
namespace {

constexpr std::size_t most_findings = 40;

/// The lines that a finding names in the first of its files.
struct Cited {
  const model::SourceFile* file = nullptr;
  std::vector<std::uint32_t> lines;

  Cited(const model::Program& program, const model::Finding& finding) {
    for (const model::Location& place : finding.locations) {
      if (place.file == model::no_id) continue;
      if (file == nullptr) file = &program.files[place.file];
      if (file == &program.files[place.file]) lines.push_back(place.line);
    }
  }
};

std::string_view view_for(const replay::Side& side, const model::Finding* finding) {
  if (side.block() == nullptr) return "output";
  if (finding != nullptr && finding->kind == model::FindingKind::bank_conflict) return "banks";
  return side.flow().has_sources() ? "flow" : "memory";
}

/// The sides where they stand. Only the last section lists whole files, which may be long.
std::string trace_stages(replay::Player& player, Album& album, const model::Finding* finding,
                         bool with_files = false) {
  if (player.size() == 0) return {};
  std::string cards;
  for (std::size_t i = 0; i < player.size(); ++i) {
    const model::Trace& trace = player.side(i).trace();
    std::string sources;
    if (with_files) {
      for (const model::SourceFile& file : trace.program.files) {
        if (!file.text.empty()) sources += folded(file.path, listing({file.text}));
      }
      if (const std::string& printed = trace.outcome.standard_output; !printed.empty())
        sources += folded("What it printed", "<pre>" + escape_markup(printed) + "</pre>");
    }
    cards += run_card(trace.label.empty() ? "The run" : trace.label, player.side(i), 1, sources);
  }
  const std::string_view view = view_for(player.side(player.leader()), finding);
  return stages(cards, attribute("view", view) + attribute("film", std::to_string(album.add_film(
                                                                       player, std::array{view}))));
}

std::string finding_section(replay::Player& player, Album& album, std::size_t side,
                            const model::Finding& finding) {
  const bool kept = player.seek(side, finding);
  player.lead(side);
  std::string text =
      fmt::format("<p>{}.</p><p>{}</p>{}", message(finding.message), message(finding.remedy),
                  kept ? "" : "<p><em>The picture is of another moment.</em></p>");
  if (const Cited cited(player.side(side).program(), finding); cited.file != nullptr) {
    const source::Version file{cited.file->text, cited.lines};
    text += fmt::format("<p class=\"origin\">{}:{}</p>{}", escape_markup(cited.file->path),
                        fmt::join(cited.lines, ", "), excerpt(file, file));
  }
  return section(fmt::format("{}: {}", name(severity(finding.kind)), name(finding.kind)), text,
                 trace_stages(player, album, &finding));
}

}  // namespace

std::string trace_page(const std::string& title, std::span<const model::Trace> runs,
                       std::span<const std::string> opening) {
  std::vector<std::shared_ptr<const model::Trace>> traces;
  for (const model::Trace& run : runs)
    traces.emplace_back(std::shared_ptr<void>(), &run);  // not owned
  return within_size([&](Album& album) {
    replay::Player player;
    player.show(traces);
    std::string words;
    for (const std::string& line : opening)
      words += fmt::format("<p>{}</p>", replace_all(message(line), "\n", "<br>"));
    std::string sections =
        opening.empty() ? "" : section(title, words, trace_stages(player, album, nullptr));
    for (std::size_t side = 0; side < player.size(); ++side) {
      const std::span findings = runs[side].findings;
      for (const model::Finding& finding : findings.first(std::min(findings.size(), most_findings)))
        sections += finding_section(player, album, side, finding);
    }
    if (!runs.empty()) {
      player.seek(replay::Viewpoint{.moment = "launch last, end"});
      sections += section("The end of the run", "<p>A block of the last launch that was kept.</p>",
                          trace_stages(player, album, nullptr, true));
    }
    return whole_page({title, sections, album.packed()});
  });
}

}  // namespace smemlab::web
