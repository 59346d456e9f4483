#include "model/wrong_output.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <optional>

#include "model/expectation.h"
#include "model/values.h"
#include "support/text.h"

namespace smemlab::model {
namespace {

/// Fewer could share a trait by chance.
constexpr std::uint64_t fewest_for_a_trait = 4;

/// The default would be finer than a number of 16 bits can be, so it grows to a few of its steps.
double tolerance_for(const Numbers& numbers, double asked) {
  double tolerance = asked;
  for (const NumberLayout::Number& each : numbers.layout.numbers) {
    if (asked == Expectations().tolerance && each.type.kind == Type::Kind::floating &&
        each.type.size == 2)
      tolerance = std::max(tolerance, each.type.name == bfloat16_name ? 3e-2 : 4e-3);
  }
  return tolerance;
}

}  // namespace

std::pair<std::string, std::string> told_apart(long double got, long double expected,
                                               bool is_float) {
  if (!is_float) return {fmt::format("{:.0f}", got), fmt::format("{:.20g}", expected)};
  for (int digits = 4;; ++digits) {
    const auto text = [&](long double value) {
      return std::isnan(value)
                 ? "NaN"
                 : fmt::format(
                       "{:.{}g}", value,
                       std::abs(value) < 1e7
                           ? std::max(digits, static_cast<int>(std::log10(std::abs(value) + 1)) + 1)
                           : digits);
    };
    if (text(got) != text(expected) || digits == 17) return {text(got), text(expected)};
  }
}

void lead_to(const Finding& next, Finding& wrong_output) {
  if (severity(next.kind) != Severity::advice && next.kind != FindingKind::wrong_output)
    wrong_output.facts["lead"] = fmt::format("; the `{}` that follows may be why", name(next.kind));
}

OutputComparison::OutputComparison(const FetchedOutput& got, const Numbers& expected,
                                   double tolerance, std::span<const std::uint8_t> is_known)
    : got_(got),
      expected_(expected),
      tolerance_(
          std::max(tolerance_for(got.values, tolerance), tolerance_for(expected, tolerance))),
      is_known_(is_known.begin(), is_known.end()),
      wrong_(got.is_fetched.size()) {
  is_known_.resize(wrong_.size(), true);
  const std::uint64_t parts = got.values.layout.numbers.size();
  const std::uint64_t size = expected.size();
  for (std::uint64_t index = 0; index < size; ++index) {
    if (const long double value = expected[index]; std::isfinite(value))
      largest_ = std::max(largest_, std::abs(value));
  }
  for (std::uint64_t index = 0; index < size; ++index) {
    const std::uint64_t element = index / parts;
    if (is_known_[element] && (got.is_fetched[element] == 0 || !agrees(index, expected[index])))
      wrong_[element] = true;
  }
}

void OutputComparison::note_in(FetchedOutput& output, const std::string& reference) const {
  const std::uint64_t parts = got_.values.layout.numbers.size();
  output.reference = reference;
  output.expected.resize(expected_.size());
  output.is_wrong.resize(expected_.size());
  for (std::uint64_t index = 0; index < output.expected.size(); ++index) {
    const std::uint64_t element = index / parts;
    const long double should = expected_[index];
    output.expected[index] = is_known_[element] ? static_cast<double>(should) : std::nan("");
    output.is_wrong[index] =
        wrong_[element] && (got_.is_fetched[element] == 0 || !agrees(index, should)) ? 1 : 0;
    if (!is_known_[element]) output.is_fetched[element] = 1;  // nobody misses it
  }
}

bool OutputComparison::agrees(std::uint64_t index, long double expected) const {
  const long double value = got_.values[index];
  return value == expected ||
         (got_.values.is_float(index) && std::isfinite(expected) &&
          std::abs(value - expected) <= tolerance_ * (std::abs(expected) + (largest_ / 10)));
}

std::uint64_t OutputComparison::wrong_elements() const { return std::ranges::count(wrong_, true); }

/// Whether `expected(index)` is what each wrong element holds. It may give nothing, for no opinion.
template <typename Expected>
bool OutputComparison::all_wrong_are(Expected expected) const {
  std::uint64_t agreeing = 0;
  for (std::uint64_t index = 0; index < wrong_.size(); ++index) {
    const std::optional<long double> value = wrong_[index] ? expected(index) : std::nullopt;
    if (value && !agrees(index, *value)) return false;
    agreeing += value ? 1 : 0;
  }
  return agreeing >= fewest_for_a_trait;
}

std::string OutputComparison::common_trait(std::uint64_t first) const {
  using Value = std::optional<long double>;
  if (got_.values.layout.numbers.size() != 1) return "";
  const std::uint64_t size = wrong_.size();
  const long double value = got_.values[first];
  const long double should = expected_[first];
  if (all_wrong_are([&](std::uint64_t /*index*/) { return Value(value); }))
    return "; every wrong element has that value";
  if (const std::uint64_t columns = got_.shape.row_length;
      columns != 0 && all_wrong_are([&](std::uint64_t index) {
        const std::uint64_t rows = size / columns;
        return Value(expected_[(index % rows * columns) + (index / rows)]);
      }))
    return "; it is the transpose of the expected matrix";
  for (const int step : {-1, 1}) {
    if (all_wrong_are([&](std::uint64_t index) {
          return index + step < size ? Value(expected_[index + step]) : std::nullopt;
        }))
      return fmt::format("; each wrong element has the value that is expected one place {}",
                         step < 0 ? "earlier" : "later");
  }
  const long double factor = value / should;
  if (std::isnormal(factor) && std::abs(factor - 1) > 0.01 &&
      all_wrong_are([&](std::uint64_t index) { return Value(expected_[index] * factor); }))
    return fmt::format("; each wrong element is {:.4g} times what it should be", factor);
  return "";
}

Finding OutputComparison::finding(const std::string& reference) const {
  const OutputShape& shape = got_.shape;
  Finding finding{.count = wrong_elements(), .space = Space::global};
  finding.facts = {{"name", fmt::format("`{}`", shape.name)},
                   {"reference", reference},
                   {"elements", describe_wrong_elements(wrong_, shape)},
                   {"lead", ""}};
  std::uint64_t missing = 0;
  for (std::uint64_t element = 0; element < wrong_.size(); ++element)
    missing += wrong_[element] && got_.is_fetched[element] == 0 ? 1 : 0;
  if (missing == finding.count) {
    finding.explain(Cause::output_not_fetched);
    return finding;
  }
  const std::uint64_t parts = got_.values.layout.numbers.size();
  std::uint64_t first = 0;
  while (!wrong_[first / parts] || got_.is_fetched[first / parts] == 0 ||
         agrees(first, expected_[first]))
    ++first;
  const auto [value, should] =
      told_apart(got_.values[first], expected_[first], got_.values.is_float(first));
  finding.explain(Cause::values_differ,
                  {{"element", fmt::format("`{}{}`", shape.element(first / parts),
                                           got_.values.number(first).path)},
                   {"value", value},
                   {"relation", "and should be"},
                   {"expected", should},
                   {"trait", missing != 0 ? fmt::format("; the host never fetched {} of them",
                                                        with_commas(missing))
                                          : common_trait(first)}});
  return finding;
}

}  // namespace smemlab::model
