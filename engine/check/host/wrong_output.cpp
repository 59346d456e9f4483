#include "check/host/wrong_output.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <optional>

#include "support/text.h"

namespace smemlab::check {
namespace {

/// Fewer could share a trait by chance.
constexpr std::uint64_t fewest_for_a_trait = 4;

/// With as many figures as tell the two apart.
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

}  // namespace

OutputComparison::OutputComparison(const ReceivedOutput& got, const model::Numbers& expected,
                                   double tolerance)
    : got_(got), expected_(expected), tolerance_(tolerance), wrong_(got.is_fetched) {
  wrong_.flip();
  const std::uint64_t size = expected.size();
  for (std::uint64_t index = 0; index < size; ++index) {
    if (const long double value = expected[index]; std::isfinite(value))
      largest_ = std::max(largest_, std::abs(value));
  }
  for (std::uint64_t index = 0; index < size; ++index) {
    if (!agrees(index, expected[index])) wrong_[index / got.values.layout.numbers.size()] = true;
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

std::string OutputComparison::common_trait(const OutputShape& shape, std::uint64_t first) const {
  using Value = std::optional<long double>;
  if (got_.values.layout.numbers.size() != 1) return "";
  const std::uint64_t size = wrong_.size();
  const long double value = got_.values[first];
  const long double should = expected_[first];
  if (all_wrong_are([&](std::uint64_t /*index*/) { return Value(value); }))
    return "; every wrong element has that value";
  if (const std::uint64_t columns = shape.row_length;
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

model::Finding OutputComparison::finding(const OutputShape& shape,
                                         const std::string& reference) const {
  model::Finding finding{.count = wrong_elements(), .space = model::Space::global};
  finding.facts = {{"name", fmt::format("`{}`", shape.name)},
                   {"reference", fmt::format("`{}`", reference)},
                   {"elements", describe_wrong_elements(wrong_, shape)},
                   {"lead", ""}};
  const auto missing = static_cast<std::uint64_t>(std::ranges::count(got_.is_fetched, false));
  if (missing == finding.count) {
    finding.explain(model::Cause::output_not_fetched);
    return finding;
  }
  const std::uint64_t parts = got_.values.layout.numbers.size();
  std::uint64_t first = 0;
  while (!got_.is_fetched[first / parts] || agrees(first, expected_[first])) ++first;
  const auto [value, should] =
      told_apart(got_.values[first], expected_[first], got_.values.is_float(first));
  finding.explain(model::Cause::values_differ,
                  {{"element", fmt::format("`{}{}`", shape.element(first / parts),
                                           got_.values.number(first).path)},
                   {"value", value},
                   {"expected", should},
                   {"trait", missing != 0 ? fmt::format("; the host never fetched {} of them",
                                                        with_commas(missing))
                                          : common_trait(shape, first)}});
  return finding;
}

}  // namespace smemlab::check
