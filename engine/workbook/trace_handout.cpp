#include <fmt/format.h>

#include <algorithm>
#include <memory>

#include "workbook/handout.h"
#include "workbook/html/markup.h"
#include "workbook/html/page.h"
#include "workbook/html/panels.h"

namespace smemlab::workbook {
namespace {

/// The sides where they stand, each with the file that it is in and the finding's lines lit.
std::string trace_sides(const replay::Player& player, const trace::Finding* finding) {
  std::string sides;
  for (std::size_t i = 0; i < player.size(); ++i) {
    const replay::Side& side = player.side(i);
    std::vector<trace::Location> places;
    if (finding != nullptr && i == player.leader()) places = finding->locations;
    const trace::Location here = side.location();
    const trace::Id file = places.empty() ? here.file : places.front().file;
    std::vector<std::uint32_t> lit;
    for (const trace::Location& place : places) {
      if (place.file == file) lit.push_back(place.line);
    }
    std::string source;
    if (file != trace::no_id) {
      const trace::SourceFile& text = side.program().files[file];
      source = html::folded(text.path,
                            html::listing(text.text, lit, here.file == file ? here.line : 0), true);
    }
    sides += html::picture(side.trace().label, player, i, finding != nullptr ? "memory" : "output",
                           source);
  }
  return sides;
}

}  // namespace

std::string trace_handout(const std::string& title, std::span<const trace::Trace> runs) {
  constexpr std::size_t most_findings = 40;
  std::vector<std::shared_ptr<const trace::Trace>> traces;
  for (const trace::Trace& run : runs)
    traces.emplace_back(std::shared_ptr<void>(), &run);  // not owned
  replay::Player player;
  player.show(traces);
  std::string sections;
  for (std::size_t side = 0; side < player.size(); ++side) {
    const std::span findings = runs[side].findings;
    for (const trace::Finding& finding : findings.first(std::min(findings.size(), most_findings))) {
      const bool kept = player.seek(side, finding);
      player.lead(side);
      sections += html::section(
          fmt::format("{}: {}", name(severity(finding.kind)), name(finding.kind)),
          fmt::format("<p>{}.</p><p>{}</p>{}", html::message(finding.message),
                      html::message(finding.remedy),
                      kept ? "" : "<p><em>The picture is of another moment.</em></p>"),
          trace_sides(player, &finding));
    }
  }
  player.seek(replay::Scene{.moment = "launch last, end"});
  sections +=
      html::section("The end of the run",
                    "<p>A block of the last launch that was kept, and the program's output.</p>",
                    trace_sides(player, nullptr));
  return html::page(title, sections);
}

}  // namespace smemlab::workbook
