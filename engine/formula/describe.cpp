#include "formula/describe.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "formula/notes.h"
#include "formula/wording.h"

namespace smemlab::formula {
namespace {

/// Beyond that, a formula through earlier launches says less than one of its elements does.
constexpr std::size_t longest_expansion = 130;

constexpr const char* name_letters =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.";

std::set<std::string> names_in_use(const Names& names) {
  std::set<std::string> taken;
  for (const auto& [index, launch] : names.launches) {
    for (const model::Buffer& buffer : launch.buffers) taken.insert(buffer.name);
    for (const model::Parameter& each : names.program.kernels[launch.kernel].parameters)
      taken.insert(each.name);
  }
  return taken;
}

void add_lines(const std::string& start, const Wording& wording, model::Formula& formula) {
  formula.lines.push_back(start + wording.text);
  formula.lines.insert(formula.lines.end(), wording.definitions.begin(), wording.definitions.end());
}

void add_sources(const TermGraph& graph, const Folded& folded, const Names& names,
                 model::Formula& formula) {
  std::vector<model::Formula::Source> all;
  for (const TermId id : folded.leaves) {
    const Term& leaf = graph[id];
    if (leaf.op == Operator::element)
      all.push_back({names.buffer_of(leaf).address + offset_of(leaf), leaf.size});
  }
  std::ranges::sort(all, {}, &model::Formula::Source::address);
  for (const auto& [address, size] : all) {
    auto* last = formula.sources.empty() ? nullptr : &formula.sources.back();
    if (last != nullptr && address <= last->address + last->size) {
      last->size = std::max(last->size, address + size - last->address);
    } else {
      formula.sources.push_back({address, size});
    }
  }
}

/// Gives the elements that earlier launches made, in the order in which they were loaded.
std::vector<TermId> walk_own_launch(const TermGraph& graph, TermId root, const Names& names,
                                    model::Formula& formula) {
  std::vector<bool> reached(root + 1);
  reached[root] = true;
  std::set<model::Location> locations;
  std::set<model::Id> arrays;
  std::vector<TermId> recalled;
  for (TermId id = root; id > 0; --id) {
    if (!reached[id]) continue;
    const Term& term = graph[id];
    if (term.location().known()) locations.insert(term.location());
    if (term.op == Operator::stored && term.operands[1] != model::no_id)
      arrays.insert(term.operands[1]);
    if (term.op == Operator::recalled) recalled.push_back(id);
    for (unsigned link = 0; link < (term.op == Operator::recalled ? 1 : term.links()); ++link)
      reached[term.operands[link]] = true;
  }
  formula.locations.assign(locations.begin(), locations.end());
  for (const model::Id array : arrays) formula.through.push_back(names.program.arrays[array].name);
  std::ranges::reverse(recalled);
  return recalled;
}

}  // namespace

model::Formula describe(const TermGraph& graph, TermId root, Kind kind, const Names& names,
                        model::Terms terms) {
  model::Formula formula{.notes = mishaps(graph, root, kind, names)};
  const std::set<std::string> taken = names_in_use(names);
  Patterns patterns;
  const auto folded = [&](TermId top, Reach reach) {
    return fold(graph, top, kind, names, reach, patterns);
  };
  const Folded own = folded(root, Reach::one_launch);
  add_lines("= ", words_for(patterns, own.expression, taken, terms), formula);
  std::ranges::move(remarks(graph, own, patterns, names), std::back_inserter(formula.notes));
  if (own.leaves.empty()) formula.notes.emplace_back("Nothing from memory goes into it.");
  add_sources(graph, own, names, formula);
  const std::vector<TermId> recalled = walk_own_launch(graph, root, names, formula);
  if (recalled.empty()) return formula;

  const Wording whole =
      words_for(patterns, folded(root, Reach::earlier_launches).expression, taken, terms);
  // A mere copy is a poor example of what the earlier launch does.
  const auto worked_out = std::ranges::find_if(
      recalled, [&](TermId id) { return graph[graph[id].operands[1]].op >= Operator::add; });
  const Term& first = graph[worked_out == recalled.end() ? recalled.front() : *worked_out];
  const Term& element = graph[first.operands[0]];
  if (terms == model::Terms::all ||
      (whole.is_whole && whole.text.size() <= longest_expansion && whole.definitions.size() <= 2)) {
    add_lines("= ", whole, formula);
  } else {
    add_lines(
        fmt::format("where {} = ", names.of(element)),
        words_for(patterns, folded(first.operands[1], Reach::one_launch).expression, taken, terms),
        formula);
  }
  formula.notes.push_back(
      fmt::format("Launch {} wrote `{}`.", first.detail + 1, names.of(element)));
  const std::string text = fmt::to_string(fmt::join(formula.lines, " "));
  if (const std::size_t at = text.find('@'); at != std::string::npos) {
    const std::size_t start = text.find_last_not_of(name_letters, at - 1) + 1;
    const std::string name = text.substr(start, at - start);
    formula.notes.push_back(fmt::format("`{0}@{1}` is `{0}` as launch {1} found it.", name,
                                        std::stoul(text.substr(at + 1))));
  }
  return formula;
}

}  // namespace smemlab::formula
