#include "player/outputs.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "model/expected_run.h"
#include "model/wrong_output.h"

namespace smemlab::player {
namespace {

model::Numbers numbers_of(const model::ScriptCall& fetch) {
  const model::NumberLayout of_bytes{1, {{0, {model::Type::Kind::unsigned_integer, "", 1}}}};
  return {fetch.layout.numbers.empty() ? of_bytes : fetch.layout,
          {fetch.bytes.begin(), fetch.bytes.end()}};
}

/// Counts the elements of `right` that are missing, and adds a line on the first.
std::uint64_t count_missing(const model::ScriptCall& fetch, const model::ScriptCall& right,
                            std::string& text) {
  const std::size_t stride = right.layout.stride;
  std::multiset<std::string> got;
  for (std::size_t at = 0; at < right.in_any_order; ++at)
    got.insert(fetch.bytes.substr(at * stride, stride));
  std::uint64_t missing = 0;
  for (std::size_t at = 0; at < right.in_any_order; ++at) {
    if (got.extract(right.bytes.substr(at * stride, stride)) || ++missing > 1) continue;
    text += fmt::format("{} lacks a {:.10g}, expected among its first {}\n", right.name,
                        static_cast<double>(numbers_of(right)[at * right.layout.numbers.size()]),
                        right.in_any_order);
  }
  return missing;
}

/// Adds a line on the first wrong element, if there is one.
std::uint64_t count_wrong(const model::ScriptCall& fetch, const model::ScriptCall& right,
                          double tolerance, std::string& text) {
  if (right.in_any_order != 0) return count_missing(fetch, right, text);
  const model::Numbers expected = numbers_of(right);
  model::FetchedOutput got{.values = numbers_of(fetch)};
  got.is_fetched.assign(got.values.elements(), 1);
  const model::OutputComparison comparison(got, expected, tolerance);
  if (comparison.wrong_elements() == 0) return 0;
  model::FetchedOutput marked;
  comparison.note_in(marked, "");
  const std::size_t first = std::ranges::find(marked.is_wrong, 1) - marked.is_wrong.begin();
  text += fmt::format("{}[{}]{} is {:.10g}, expected {:.10g}\n", right.name,
                      first / expected.layout.numbers.size(), expected.number(first).path,
                      static_cast<double>(got.values[first]), static_cast<double>(expected[first]));
  return comparison.wrong_elements();
}

}  // namespace

model::Outcome judge_outputs(const model::Script& script, const Received& received,
                             double tolerance) {
  if (!received.cuda_error.empty())
    return {1, fmt::format("CUDA error: {}\nFAIL\n", received.cuda_error)};
  std::string text;
  std::uint64_t wrong = 0;
  for (std::size_t index = 0; index < script.calls.size(); ++index) {
    if (script.calls[index].kind == model::ScriptCall::Kind::fetch && script.calls[index].is_judged)
      wrong += count_wrong(received.script.calls[index], script.calls[index], tolerance, text);
  }
  return {wrong == 0 ? 0 : 1,
          fmt::format("{}{} wrong\n{}\n", text, wrong, wrong == 0 ? "PASS" : "FAIL")};
}

void show_expected(const model::Script& script, const Received& received, double tolerance,
                   model::Trace& trace) {
  model::Trace expected;
  for (const auto& output : trace.fetched) {
    model::FetchedOutput right = *output;
    std::vector<std::uint8_t>& bytes = right.values.bytes;
    for (std::size_t index = 0; index < script.calls.size(); ++index) {
      const model::ScriptCall& call = script.calls[index];
      const std::uint64_t offset = received.script.calls[index].from - right.address;
      if (call.kind == model::ScriptCall::Kind::fetch && call.is_judged && call.in_any_order == 0 &&
          offset < bytes.size() && call.size <= bytes.size() - offset)
        std::ranges::copy(call.bytes, &bytes[offset]);
    }
    expected.fetched.push_back(std::make_shared<const model::FetchedOutput>(std::move(right)));
  }
  expect_outputs_of(expected, script.reference, tolerance, trace);
}

}  // namespace smemlab::player
