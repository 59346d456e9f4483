#include "runtime/expect/output_judge.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "model/npy.h"
#include "model/wrong_output.h"
#include "support/files.h"
#include "support/text.h"

namespace smemlab::runtime {
namespace {

// A look walks the stack and all the variables, so loops must not ask for one in each round.
constexpr unsigned most_cheap_looks = 32;
constexpr unsigned most_looks_before_frees = 64;
constexpr unsigned most_looks_for_an_expectation = 4096;

constexpr std::size_t most_offers = 4;
constexpr std::size_t most_listed = 12;

bool has_floats(const model::NumberLayout& layout) {
  return std::ranges::any_of(layout.numbers, [](const model::NumberLayout::Number& number) {
    return number.type.kind == model::Type::Kind::floating;
  });
}

std::uint64_t numbers_in(std::uint64_t bytes, const model::NumberLayout& layout) {
  return layout.numbers.empty() ? 0 : bytes / layout.stride * layout.numbers.size();
}

/// "1,961 floats"
std::string described(std::uint64_t numbers, const model::NumberLayout& layout) {
  return counted(numbers, has_floats(layout) ? "float" : "integer");
}

bool sounds_like_a_reference(const std::string& name) {
  const std::string lower = lower_case(name);
  return std::ranges::any_of(
      std::array{"ref", "expect", "cpu", "gold", "want", "correct", "check", "seq", "serial",
                 "true"},
      [&](const char* word) { return lower.find(word) != std::string::npos; });
}

/// Without repeats.
std::string listed(const std::vector<std::string>& entries) {
  std::vector<std::string> kept;
  for (const std::string& entry : entries) {
    if (std::ranges::count(kept, entry) == 0) kept.push_back(entry);
  }
  if (kept.size() > most_listed) {
    kept.resize(most_listed);
    kept.emplace_back("and more");
  }
  return kept.empty() ? "none" : fmt::to_string(fmt::join(kept, ", "));
}

/// The host may fetch one stretch of a larger buffer, and have a reference for only that.
void keep_fetched_stretch(model::FetchedOutput& got) {
  const std::uint64_t first = std::ranges::find(got.is_fetched, 1) - got.is_fetched.begin();
  const auto count = std::ranges::count(got.is_fetched, 1);
  got.shape.first = first;
  got.shape.row_length = 0;
  const auto stride = static_cast<std::ptrdiff_t>(got.values.layout.stride);
  const auto begin = static_cast<std::ptrdiff_t>(first);
  const auto bytes = got.values.bytes.begin() + (begin * stride);
  got.values.bytes = {bytes, bytes + (count * stride)};
  got.is_fetched = {got.is_fetched.begin() + begin, got.is_fetched.begin() + begin + count};
}

}  // namespace

model::NumberLayout OutputJudge::layout_of(const Output& output) const {
  return model::NumberLayout::of(program_, output.element_type);
}

void OutputJudge::look_if_cheap() {
  if (++cheap_looks_ <= most_cheap_looks) references_.look();
}

void OutputJudge::fetched(std::span<const ArrivedRow> rows) {
  references_.note_copy(address_of(rows.front().bytes.data()));
  const Output* output = outputs_.fetched(reporter_.host_checks()->regions(), rows);
  if (output == nullptr || (output->written_as.empty() && wanted_.list.empty())) return;
  fewest_fetched_ = std::min(fewest_fetched_, output->fetched_bytes / sizeof(double));
  look_if_cheap();
}

void OutputJudge::freeing(Address start, std::uint64_t size) {
  outputs_.freed(start);
  const bool is_asked = !wanted_.list.empty();
  const unsigned most = is_asked ? most_looks_for_an_expectation : most_looks_before_frees;
  if (size >= fewest_fetched_ &&
      (++looks_before_frees_ <= most || (is_asked && references_.has_one_at(start))))
    references_.look_before_free(start);
  references_.forget_copies(start, size);
}

bool OutputJudge::leaving(std::uint64_t code) {
  const auto [known, is_new] = declares_reference_.try_emplace(code);
  if (is_new) known->second = references_.is_declared_in(code);
  if (known->second) references_.look();
  return known->second;
}

const Output& OutputJudge::output_for(const model::Expectation& expectation) const {
  const Output* output = outputs_.named(expectation.output);
  if (output != nullptr && !layout_of(*output).numbers.empty()) return *output;
  if (output != nullptr)
    throw Error(fmt::format("`{}` does not hold plain numbers", expectation.output));
  std::vector<std::string> written;
  for (const std::string& name : outputs_.written_names())
    written.push_back(fmt::format("`{}`", name));
  throw Error(fmt::format(
      "no kernel was given a buffer as `{}`. Name it as the kernel does; those that kernels write "
      "are: {}",
      expectation.output, listed(written)));
}

OutputJudge::Expected OutputJudge::reference_for(const model::Expectation& expectation,
                                                 const Output& output) const {
  const model::NumberLayout layout = layout_of(output);
  const std::uint64_t whole = numbers_in(output.used_bytes(), layout);
  const std::uint64_t fetched = numbers_in(output.received_ranges.bytes(), layout);
  const auto fits = [&](const Reference& each) {
    return (each.numbers() == whole || each.numbers() == fetched) &&
           has_floats(each.variable->layout) == has_floats(layout);
  };
  std::vector<const Reference*> all = references_.all();
  std::ranges::stable_sort(all, std::greater(), [&](const Reference* each) {
    return std::tuple(fits(*each), each->last_look, each->bytes);
  });
  const auto found = std::ranges::find(all, expectation.reference,
                                       [](const Reference* each) { return each->variable->name; });
  if (found != all.end() && fits(**found))
    return {&(*found)->values,
            (*found)->variable->row_length * (*found)->variable->layout.numbers.size()};
  const auto entry = [](const Reference& each) {
    return fmt::format("`{}` ({})", each.variable->name,
                       described(each.numbers(), each.variable->layout));
  };
  std::vector<std::string> entries;
  for (const Reference* each : all) {
    if (each->bytes > each->variable->layout.stride || fits(*each)) entries.push_back(entry(*each));
  }
  throw Error(fmt::format(
      "{}, and `{}` has {}. The host's arrays, pointers and vectors are: {}",
      found == all.end()
          ? fmt::format("the host has no variable `{}` with numbers", expectation.reference)
          : fmt::format("`{}` has {}", expectation.reference,
                        described((*found)->numbers(), (*found)->variable->layout)),
      expectation.output, described(whole, layout), listed(entries)));
}

model::ComparedOutput OutputJudge::compare(const model::Expectation& expectation) {
  const Output& output = output_for(expectation);
  const model::NumberLayout layout = layout_of(output);
  model::Numbers stored{model::NumberLayout::of_doubles()};
  Expected expected{&stored};
  if (expectation.is_file()) {
    const model::NumpyArray array =
        model::read_npy(read_file(directory_ / expectation.reference, model::most_npy_bytes),
                        expectation.reference);
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(array.numbers.data());
    stored.bytes.assign(bytes, bytes + (array.numbers.size() * sizeof(double)));
    if (array.shape.size() > 1 && array.shape[0] != 0)
      expected.row_length = stored.size() / array.shape[0];
  } else {
    expected = reference_for(expectation, output);
  }
  model::FetchedOutput got = output.elements(expectation.output, layout);
  const std::uint64_t whole = got.values.size();
  if (whole != expected.values->size()) keep_fetched_stretch(got);
  if (got.values.size() != expected.values->size()) {
    throw Error(fmt::format("{} holds {}, and `{}` has {}", expectation.reference,
                            counted(expected.values->size(), "number"), expectation.output,
                            with_commas(whole)));
  }
  const std::uint64_t elements = got.values.elements();
  if (const std::uint64_t columns = expected.row_length / layout.numbers.size();
      whole == got.values.size() && got.shape.row_length == 0 && columns > 1 &&
      columns < elements && elements % columns == 0)
    got.shape.row_length = columns;
  const model::OutputComparison comparison(got, *expected.values, wanted_.tolerance);
  const std::string reference = fmt::format("`{}`", expectation.reference);
  if (sends_outputs_) {
    comparison.note_in(got, reference);
    reporter_.add(got);
  }
  if (comparison.wrong_elements() == 0) return {expectation, elements};
  model::Finding finding = comparison.finding(reference);
  if (finding.cause == model::Cause::output_not_fetched && !output.fetched_by.empty()) {
    finding.host_places = {{"call", output.fetched_by}};
  } else if (output.written_at.known()) {
    finding.locations = {output.written_at};
  }
  reporter_.host_checks()->findings().add(std::move(finding), {{expectation.text()}}, std::nullopt);
  return {expectation, elements, comparison.wrong_elements()};
}

/// What has the output's size and kind of numbers, and is the host's own work.
std::vector<const Reference*> OutputJudge::candidates_for(const Output& output) const {
  const model::NumberLayout layout = layout_of(output);
  std::vector<const Reference*> found = references_.all();
  std::erase_if(found, [&](const Reference* each) {
    return (each->numbers() != numbers_in(output.used_bytes(), layout) &&
            each->numbers() != numbers_in(output.fetched_bytes, layout)) ||
           has_floats(each->variable->layout) != has_floats(layout) || each->is_copied ||
           !each->is_filled ||
           (each->numbers() == 1 && !sounds_like_a_reference(each->variable->name));
  });
  return found;
}

std::vector<model::Expectation> OutputJudge::offers() const {
  std::vector<model::Expectation> all;
  for (const std::string& name : outputs_.written_names()) {
    const Output& output = *outputs_.named(name);
    // A library's kernels write buffers of their own.
    if (output.last_fetch == 0 || !output.written_at.known()) continue;
    for (const Reference* candidate : candidates_for(output)) {
      model::Expectation offer{name, candidate->variable->name};
      if (std::ranges::count(all, offer) == 0) all.push_back(std::move(offer));
    }
  }
  std::ranges::stable_sort(all, {}, [](const model::Expectation& each) {
    return !sounds_like_a_reference(each.reference);
  });
  all.resize(std::min(all.size(), most_offers));
  return all;
}

/// In the order in which the host last fetched them.
void OutputJudge::send_other_outputs() {
  std::map<std::uint64_t, const Output*> fetched;
  for (const std::string& name : outputs_.written_names()) {
    const Output* output = outputs_.named(name);
    if (!output->received.empty() && output->written_at.known() &&
        !layout_of(*output).numbers.empty())
      fetched[output->last_fetch] = output;
  }
  for (const model::Expectation& each : wanted_.list) {
    if (const Output* compared = outputs_.named(each.output)) fetched.erase(compared->last_fetch);
  }
  for (const auto& [turn, output] : fetched)
    reporter_.add(output->elements(output->written_as, layout_of(*output)));
}

void OutputJudge::judge() {
  if (fewest_fetched_ != UINT64_MAX || !wanted_.list.empty()) references_.look();
  model::OutputChecks checks;
  for (const model::Expectation& expectation : wanted_.list) {
    try {
      checks.compared.push_back(compare(expectation));
    } catch (const Error& error) {
      // A launch that failed has given no buffer a name.
      const bool is_explained = std::ranges::any_of(
          reporter_.host_checks()->findings().all(),
          [](const check::HostFinding& each) { return each.finding.is_failed_launch(); });
      reporter_.add(model::Problem{
          is_explained ? model::Problem::Kind::note : model::Problem::Kind::not_done,
          is_explained
              ? fmt::format("`{}` was not compared, since a launch failed", expectation.output)
              : fmt::format("--expect {}: {}", expectation.text(), error.what())});
    }
  }
  if (sends_outputs_) send_other_outputs();
  if (wanted_.list.empty()) checks.offered = offers();
  if (!checks.compared.empty() || !checks.offered.empty()) reporter_.add(checks);
}

}  // namespace smemlab::runtime
