#include "model/inspection.h"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "model/trace.h"

namespace smemlab::model {
namespace {

void mark_comparison(BufferState& state, const FetchedOutput& output) {
  const std::uint64_t parts = output.values.layout.numbers.size();
  const std::uint64_t stride = output.values.layout.stride;
  if (parts != state.values.layout.numbers.size() || stride != state.values.layout.stride) return;
  for (std::uint64_t element = 0; element < output.is_fetched.size(); ++element) {
    const std::uint64_t offset = output.address_of_element(element) - state.buffer.address;
    if (offset >= state.values.elements() * stride) continue;
    if (state.expected.empty()) {
      state.expected.assign(state.size(), std::nan(""));
      state.reference = output.reference;
    }
    for (std::uint64_t part = 0; part < parts; ++part) {
      const std::uint64_t from = (element * parts) + part;
      const std::uint64_t to = (offset / stride * parts) + part;
      state.expected[to] = output.expected[from];
      const int marks = output.is_fetched[element] == 0 ? BufferState::unfetched
                        : output.is_wrong[from] != 0    ? BufferState::wrong
                                                        : 0;
      state.marks[to] |= marks;
      state.any_marks |= marks;
    }
  }
}

std::uint32_t telling_launch(const Trace& trace) {
  const std::vector<std::uint32_t> launches = inspectable_launches(trace);
  for (const auto& output : trace.fetched) {
    if (std::ranges::count(output->is_wrong, 1) != 0 &&
        std::ranges::binary_search(launches, output->launch))
      return output->launch;
  }
  return launches.back();
}

std::optional<NumberPlace> first_marked(const std::vector<BufferState>& buffers, int marks) {
  for (std::uint32_t buffer = 0; buffer < buffers.size(); ++buffer) {
    const std::vector<std::uint8_t>& all = buffers[buffer].marks;
    if ((buffers[buffer].any_marks & marks) == 0) continue;
    const auto first = std::ranges::find_if(all, [&](auto each) { return (each & marks) != 0; });
    return NumberPlace{buffer, static_cast<std::uint64_t>(first - all.begin())};
  }
  return std::nullopt;
}

std::optional<NumberPlace> telling_number(const std::vector<BufferState>& buffers) {
  if (auto wrong = first_marked(buffers, BufferState::wrong | BufferState::unfetched)) return wrong;
  const auto special = first_marked(buffers, BufferState::not_finite);
  if (special && (buffers[special->buffer].marks[special->index] & BufferState::written) != 0)
    return special;
  return first_marked(buffers, BufferState::written);
}

}  // namespace

std::vector<std::uint32_t> inspectable_launches(const Trace& trace) {
  return trace.saved_launches ? trace.saved_launches->launches_with_buffers()
                              : std::vector<std::uint32_t>();
}

Inspection inspect(const Trace& trace, const Inquiry& inquiry, const Inspection* earlier,
                   const Job& job) {
  const std::uint32_t launch = inquiry.launch ? *inquiry.launch : telling_launch(trace);
  Inspection inspection{trace.saved_launches->launch(launch)};
  if (earlier != nullptr && earlier->launch.index == launch) {
    inspection.buffers = earlier->buffers;
  } else {
    std::vector<BufferState> buffers = trace.saved_launches->buffers(launch);
    for (const auto& output : trace.fetched) {
      if (output->launch != launch || output->expected.empty()) continue;
      for (BufferState& state : buffers) mark_comparison(state, *output);
    }
    inspection.buffers = std::make_shared<const std::vector<BufferState>>(std::move(buffers));
  }
  inspection.chosen = inquiry.number ? inquiry.number : telling_number(*inspection.buffers);
  if (const auto& chosen = inspection.chosen) {
    inspection.formula = trace.saved_launches->formula(
        launch, inspection.buffers->at(chosen->buffer).element(trace.program, chosen->index),
        Terms::first, job);
  }
  return inspection;
}

void add_inspection(Trace& trace, const Job& job) {
  if (!inspectable_launches(trace).empty()) trace.inspection = inspect(trace, {}, nullptr, job);
}

}  // namespace smemlab::model
