#include "scene/views/buffers/words.h"

#include <fmt/ranges.h>

#include <cmath>

#include "model/wrong_output.h"
#include "support/text.h"

namespace smemlab::scene {
namespace {

using model::BufferState;

std::string with_and(std::span<const std::string> names) {
  if (names.size() == 1) return names[0];
  return fmt::format("{} and {}", fmt::join(names.first(names.size() - 1), ", "), names.back());
}

std::string text_without_writer(const replay::Side& side, std::uint8_t marks, bool is_constant) {
  const bool is_first = side.inspection->launch.index == 0;
  if ((marks & BufferState::unwritten) != 0) return "No thread and no copy has stored to it.";
  if (is_constant) return "It is in constant memory, which only the host writes.";
  if (is_first) return "No thread wrote it: it holds what the host gave it.";
  return "No thread of this launch wrote it: it is from a copy, or from a launch that was not "
         "kept.";
}

}  // namespace

std::string shape_text(const model::Program& program, const BufferState& state) {
  const std::uint64_t parts = state.values.layout.numbers.size();
  const std::uint64_t elements = state.values.elements();
  const std::uint64_t length = state.row_numbers(program) / parts;
  const std::string each = parts == 1 ? "" : fmt::format(" of {} numbers", parts);
  if (length == 0) return counted(elements, "element") + each;
  const std::string& parameter = state.buffer.row_parameter;
  if (elements % length != 0) {
    return fmt::format("{} don't fill rows of {}{}", with_commas(elements),
                       parameter.empty() ? "" : parameter + " = ", with_commas(length));
  }
  const std::uint64_t columns = state.buffer.used_columns != 0 ? state.buffer.used_columns : length;
  return fmt::format("{} × {}{}{}", with_commas(elements / length), with_commas(columns), each,
                     parameter.empty() ? "" : ", width = " + parameter);
}

std::string short_value(const BufferState& state, std::uint64_t index, std::size_t length) {
  const long double value = state.values[index];
  if (std::isnan(value)) return "NaN";
  std::string text = fmt::format("{:.0f}", value);
  if (!state.values.is_float(index) && text.size() <= length) return text;
  for (int digits = 6; digits > 0; --digits) {
    text = replace_all(replace_all(fmt::format("{:.{}g}", value, digits), "e+0", "e"), "e-0", "e-");
    if (text.size() <= length) break;
  }
  return text;
}

std::string state_text(const model::Trace& trace, const BufferState& state, std::uint64_t index) {
  const std::uint8_t marks = state.marks[index];
  const bool is_compared = !state.expected.empty() && !std::isnan(state.expected[index]);
  std::string value = short_value(state, index, 24);
  std::string should;
  if (is_compared && (marks & BufferState::wrong) != 0) {
    std::tie(value, should) =
        model::told_apart(state.values[index], state.expected[index], state.values.is_float(index));
  } else if (is_compared) {
    should = fmt::format("{:.6g}", state.expected[index]);
  }
  if (trace.outputs.is_against_version && (marks & BufferState::wrong) != 0)
    return fmt::format("is {}, and {} in the other version", value, should);
  if ((marks & BufferState::unwritten) != 0)
    return is_compared ? fmt::format("was never written: it is {} by chance, and should be {}",
                                     value, should)
                       : "was never written";
  if ((marks & BufferState::unfetched) != 0)
    return fmt::format("is {} on the device, but the host never fetched it", value);
  if ((marks & BufferState::wrong) == 0)
    return fmt::format("is {}{}", value,
                       !is_compared                       ? ""
                       : trace.outputs.is_against_version ? " in both versions"
                                                          : ", as expected");
  if (value == should)
    return fmt::format("is {} here, as expected, but the host got another value", value);
  return fmt::format("is {}, and should be {}", value, should);
}

std::string origin_text(const replay::Side& side) {
  const model::Inspection& inspection = *side.inspection;
  if (side.inquiry) return "Working out its formula…";
  if (!inspection.formula)
    return "A saved trace has a formula only for the element that it opens on. Open the program "
           "for the others.";
  const model::Formula& formula = *inspection.formula;
  const BufferState& state = (*inspection.buffers)[inspection.chosen->buffer];
  if (!formula.writer) {
    return formula.notes.empty() ? text_without_writer(side, state.marks[inspection.chosen->index],
                                                       state.buffer.is_constant)
                                 : "";
  }
  const model::Formula::Writer& writer = *formula.writer;
  std::string text = "By " + writer.who;
  if (writer.launch != inspection.launch.index)
    text += fmt::format(" of launch {}", writer.launch + 1);
  if (writer.location.known()) text += fmt::format(" at line {}", writer.location.line);
  if (!formula.through.empty()) text += ", through the shared " + with_and(formula.through);
  return text + (side.trace().provenance.engine == "sim" ? "." : "; followed on the simulator.");
}

std::string unused_text(const model::Trace& trace, const BufferState& state) {
  const bool is_output = (state.any_marks & BufferState::written) != 0;
  const bool is_input = (state.any_marks & BufferState::read) != 0;
  return fmt::format("{} {}", trace.coverage.launches == 1 ? "never" : "not",
                     is_output  ? "written"
                     : is_input ? "read"
                                : "used");
}

std::string no_buffers_text(const replay::Side& side) {
  const model::Trace& trace = side.trace();
  if (side.inquiry) return "Reading the buffers…";
  if (side.inspection) return "This launch has no buffer of numbers.";
  if (trace.provenance.recorded) return "This saved run has no buffers. A live run has them.";
  if (trace.coverage.launches == 0) return "No kernel ran.";
  return "No launch has buffers to show: it takes one that ends, and has at most 512 MB.";
}

}  // namespace smemlab::scene
