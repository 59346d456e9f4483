#include "model/trace.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "support/text.h"

namespace smemlab::model {

std::string Provenance::label() const {
  const std::string_view build = optimised ? ", optimised PTX" : "";
  if (engine == "gpu") {
    return fmt::format("{} on {}{}", recorded ? "recorded" : "live", device, build);
  }
  return fmt::format("{}{} ({}, seed {}){}", recorded ? "recorded on the " : "", device, schedule,
                     seed, build);
}

const Launch* Trace::launch(std::uint32_t index) const {
  const auto found = std::ranges::lower_bound(launches, index, {}, &Launch::index);
  return found != launches.end() && found->index == index ? &*found : nullptr;
}

const Block* Trace::block(std::uint32_t launch, std::uint64_t index) const {
  const auto key = [](const Block& kept) { return std::pair(kept.launch, kept.index); };
  const auto found = std::ranges::lower_bound(blocks, std::pair(launch, index), {}, key);
  return found != blocks.end() && key(*found) == std::pair(launch, index) ? &*found : nullptr;
}

void Trace::add(Block block) {
  const auto key = [](const Block& kept) { return std::pair(kept.launch, kept.index); };
  blocks.insert(std::ranges::lower_bound(blocks, key(block), {}, key), std::move(block));
}

bool Trace::has(FindingKind kind) const {
  return std::ranges::find(findings, kind, &Finding::kind) != findings.end();
}

bool Trace::has(Severity severity) const {
  return std::ranges::any_of(
      findings, [&](const Finding& finding) { return model::severity(finding.kind) == severity; });
}

bool Trace::has(Problem::Kind kind) const {
  return std::ranges::find(problems, kind, &Problem::kind) != problems.end();
}

bool Trace::passed() const {
  return outcome.exit_code == 0 && !has(Problem::Kind::program_failed) &&
         !has(Problem::Kind::not_done) &&
         std::ranges::none_of(findings, &Finding::is_failed_launch);
}

std::string_view Trace::verdict() const {
  if (has(Problem::Kind::not_done)) return "not finished";
  if (!passed() || has(FindingKind::wrong_output)) return "FAIL";
  return has(Severity::error) ? "right by luck" : "PASS";
}

std::string Trace::ending() const {
  if (!lesson.empty() || has(Problem::Kind::not_done)) return std::string(verdict());
  if (outcome.is_of_launches) return passed() ? "ran to its end" : "failed";
  if (outcome.exit_code == 0 && !passed()) return "failed, and exited with 0";
  return fmt::format("exited with {}", outcome.exit_code);
}

std::string Trace::last_line() const {
  constexpr std::size_t longest = 60;
  std::string_view text = trim(outcome.standard_output);
  if (text.empty()) text = trim(outcome.standard_error);
  text = trim(text.substr(text.rfind('\n') + 1));
  if (text.size() <= longest) return std::string(text);
  std::size_t end = longest;
  while (end > 0 && continues_character(text[end])) --end;
  return fmt::format("{}...", text.substr(0, end));
}

std::vector<std::string> Trace::unchecked() const {
  std::vector<std::string> all = coverage.unchecked;
  if (coverage.blocks_checked < coverage.blocks) {
    const std::uint64_t rest = coverage.blocks - coverage.blocks_checked;
    all.push_back(has(Problem::Kind::not_done) || has(Problem::Kind::program_failed)
                      ? counted(rest, "unfinished block")
                      : fmt::format("{} that ran without checks, which is {:g}% of all",
                                    counted(rest, "block"),
                                    std::floor(1e4 * static_cast<double>(rest) /
                                               static_cast<double>(coverage.blocks)) /
                                        100));
  }
  if (std::ranges::any_of(problems, &Problem::past_limit)) all.emplace_back("the rest of the run");
  if (provenance.format == 1) all.emplace_back("global memory, which this older trace left out");
  if (provenance.optimised) all.emplace_back("subscripts and skipped barriers, in optimised code");
  return all;
}

}  // namespace smemlab::model
