#include "model/expected_run.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "model/wrong_output.h"
#include "support/text.h"

namespace smemlab::model {
namespace {

using SharedOutput = std::shared_ptr<const FetchedOutput>;

bool has_name(const std::vector<SharedOutput>& outputs, const std::string& name) {
  return std::ranges::any_of(outputs, [&](const auto& each) { return each->shape.name == name; });
}

/// An index into `run.fetched`, or its size.
std::size_t counterpart(const FetchedOutput& wanted, const Trace& expected, const Trace& run,
                        const std::set<std::size_t>& taken) {
  const bool by_name = has_name(run.fetched, wanted.shape.name);
  for (std::size_t index = 0; index < run.fetched.size(); ++index) {
    const FetchedOutput& own = *run.fetched[index];
    if (by_name ? own.shape.name == wanted.shape.name
                : !taken.contains(index) && own.values.size() == wanted.values.size() &&
                      !has_name(expected.fetched, own.shape.name))
      return index;
  }
  return run.fetched.size();
}

}  // namespace

void expect_outputs_of(const Trace& expected, const std::string& reference, double tolerance,
                       Trace& run) {
  const auto note = [&](std::string text) { run.problems.push_back({.message = std::move(text)}); };
  if (expected.fetched.empty())
    note(fmt::format("no output was compared: {} fetched none that a kernel wrote", reference));
  std::vector<Finding> found;
  std::set<std::size_t> taken;
  for (const SharedOutput& wanted : expected.fetched) {
    const std::size_t index = counterpart(*wanted, expected, run, taken);
    if (index == run.fetched.size()) {
      note(fmt::format("`{}` of {} was not compared: this run fetched no output like it",
                       wanted->shape.name, reference));
      continue;
    }
    taken.insert(index);
    FetchedOutput own = *run.fetched[index];
    if (own.values.size() != wanted->values.size() ||
        own.is_fetched.size() != wanted->is_fetched.size()) {
      note(fmt::format("`{}` was not compared: it has {}, and that of {} has {}", own.shape.name,
                       counted(own.values.size(), "number"), reference,
                       with_commas(wanted->values.size())));
      continue;
    }
    const OutputComparison comparison(own, wanted->values, tolerance, wanted->is_fetched);
    run.outputs.compared.push_back(
        {{own.shape.name, replace_all(reference, "`", "")},
         static_cast<std::uint64_t>(std::ranges::count(wanted->is_fetched, 1)),
         comparison.wrong_elements()});
    if (comparison.wrong_elements() != 0) {
      Finding& finding = found.emplace_back(comparison.finding(reference));
      if (run.outputs.is_against_version) finding.facts["relation"] = "where that has";
      if (own.written_at.known()) finding.locations = {own.written_at};
      if (!run.findings.empty()) lead_to(run.findings.front(), finding);
      finding.put_into_words();
    }
    comparison.note_in(own, reference);
    run.fetched[index] = std::make_shared<const FetchedOutput>(std::move(own));
  }
  if (!run.outputs.is_against_version) run.outputs.offered.clear();
  run.findings.insert(run.findings.begin(), found.begin(), found.end());
  run.inspection.reset();
}

}  // namespace smemlab::model
