#include "workbook/html/panels.h"

#include <fmt/format.h>

#include <algorithm>

#include "replay/block_state.h"
#include "replay/layout.h"
#include "replay/variables.h"
#include "support/text.h"
#include "workbook/html/markup.h"
#include "workbook/stage_run.h"

namespace smemlab::workbook::html {
namespace {

using Row = std::vector<std::string>;

std::string table(const Row& header, const std::vector<Row>& rows) {
  if (rows.empty()) return {};
  std::string markup = R"(<table class="facts"><tr>)";
  for (const std::string& text : header) markup += "<th>" + escape(text);
  for (const Row& row : rows) {
    markup += "\n<tr>";
    for (const std::string& text : row) markup += "<td>" + escape(text);
  }
  return markup + "</table>\n";
}

std::string line_costs(const trace::Trace& trace) {
  std::vector<Row> rows;
  rows.reserve(trace.lines.size());
  for (const trace::LineTotals& line : trace.lines) {
    rows.push_back({std::to_string(line.location.line), with_commas(line.reads),
                    with_commas(line.writes), with_commas(line.wavefronts),
                    with_commas(line.conflicts)});
  }
  return table({"Line", "Reads", "Writes", "Wavefronts", "Conflicts"}, rows);
}

std::string timings(const trace::Trace& trace) {
  if (trace.timings.empty()) {
    return "<p>This run has no times, which only a GPU gives. These are its counts.</p>" +
           line_costs(trace);
  }
  std::vector<Row> rows;
  for (const trace::Timing& timing : trace.timings) {
    std::string launch = timing.kernel;
    for (const auto& [name, value] : timing.parameters)
      launch += fmt::format(", {}={}", name, value);
    rows.push_back({launch,
                    fmt::format("{:.1f}{}", timing.median_us, timing.busy ? " (busy GPU)" : ""),
                    fmt::format("{:.1f} to {:.1f}", timing.low_us, timing.high_us)});
  }
  return table({"Plain optimised build", "Median, µs", "Spread"}, rows);
}

std::string pointers(const replay::Side& side) {
  std::vector<Row> rows;
  const std::uint32_t size = side.launch()->shared_bytes;
  for (const replay::Pointer& pointer : side.layout().pointers()) {
    rows.push_back(
        {pointer.name, side.program().types[pointer.type].name,
         fmt::format("{}{}", pointer.offset, pointer.offset >= size ? ", past the end" : "")});
  }
  return table({"Pointer", "Type", fmt::format("Byte, of {}", size)}, rows);
}

std::string variables(const replay::Side& side, std::uint32_t thread) {
  std::vector<Row> rows;
  for (const replay::ScopeLocals& scope : replay::locals_of(side, thread).scopes) {
    for (const replay::Local& local : scope.locals) {
      const trace::Variable& variable = side.program().variables[local.variable];
      if (!local.value && local.hidden_by == trace::no_id) continue;
      rows.push_back({variable.name + (local.hidden_by != trace::no_id ? " (hidden)" : ""),
                      std::to_string(variable.declared.line),
                      local.value.value_or("not recorded")});
    }
  }
  return table({"In thread " + trace::index_name(side.launch()->block, thread), "Line", "Value"},
               rows);
}

std::string selected_cell(const replay::Side& side) {
  if (!side.selected) return {};
  const replay::Usage usage = side.state().usage(*side.selected);
  return table(
      {"Cell", "Writes so far", "Reads so far", "Last writer"},
      {{side.layout().name_of(*side.selected), with_commas(usage.writes), with_commas(usage.reads),
        usage.writes == 0 ? "none" : trace::index_name(side.launch()->block, usage.writer)}});
}

/// The start of a buffer that the program copied back, marked where `other`'s differs.
std::string readback(const trace::Program& program, const trace::Readback& own,
                     const trace::Readback* other) {
  constexpr std::size_t most_values = 128;
  if (own.element_type == trace::no_id || program.types[own.element_type].size == 0) return {};
  const std::size_t size = program.types[own.element_type].size;
  const std::size_t count = std::min(own.bytes.size() / size, most_values);
  std::string values;
  for (std::size_t at = 0; at < count * size; at += size) {
    const auto bytes = std::span(own.bytes).subspan(at, size);
    const bool differs = other != nullptr && at + size <= other->bytes.size() &&
                         !std::ranges::equal(bytes, std::span(other->bytes).subspan(at, size));
    values += fmt::format("<{0}>{1}</{0}> ", differs ? "mark" : "span",
                          escape(trace::format_value(program, own.element_type, bytes)));
  }
  return fmt::format(
      "<h4><code>{}</code> <small>after launch {}: {} of {}{}</small></h4><p "
      "class=\"values\">{}</p>\n",
      escape(own.name), own.after_launches, count, counted(own.size / size, "value"),
      other != nullptr ? ", marked where the sides differ" : "", values);
}

std::string readbacks(const trace::Trace& trace, const trace::Trace* other) {
  constexpr std::size_t most_buffers = 4;
  std::string markup;
  for (std::size_t i = 0; i < std::min(trace.readbacks.size(), most_buffers); ++i) {
    const bool paired = other != nullptr && i < other->readbacks.size();
    markup += readback(trace.program, trace.readbacks[i], paired ? &other->readbacks[i] : nullptr);
  }
  return markup;
}

}  // namespace

std::string listing(std::string_view source, std::span<const std::uint32_t> highlighted,
                    std::uint32_t current) {
  std::string markup = R"(<pre class="listing">)";
  std::uint32_t number = 0;
  for (const std::string_view line : split_lines(source)) {
    ++number;
    markup += fmt::format(R"(<span class="{}{}">{})"
                          "\n</span>",
                          std::ranges::count(highlighted, number) > 0 ? "lit" : "",
                          number == current ? " current" : "", escape(line));
  }
  return markup + "</pre>\n";
}

std::string verdict(const trace::Trace& trace) {
  const std::uint64_t wrong = wrong_count(trace.outcome).value_or(0);
  return fmt::format(R"(<b class="{}">{}{}</b> <small>{}</small>)",
                     trace.verdict() == "PASS" ? "good" : "bad", trace.verdict(),
                     wrong > 0 ? fmt::format(", {} wrong", with_commas(wrong)) : "",
                     escape(trace.provenance.label()));
}

std::string whereabouts(const replay::Side& side) {
  if (side.block() == nullptr) return {};
  const trace::Launch& launch = *side.launch();
  return fmt::format(R"(<p class="where"><code>{}</code> launch {}, block {}, event {} of {}</p>)",
                     escape(trace::launch_line(side.program(), launch)), launch.index + 1,
                     trace::index_name(launch.grid, side.block()->index),
                     with_commas(side.point().position), with_commas(side.block()->activity.end()));
}

std::string findings(const trace::Trace& trace) {
  std::string markup;
  for (const trace::Finding& finding : trace.findings) {
    markup += fmt::format("<p><b>{}, {}:</b> {}. <em>{}</em></p>\n", name(severity(finding.kind)),
                          name(finding.kind), message(finding.message), message(finding.remedy));
  }
  for (const trace::Problem& problem : trace.problems) {
    markup += fmt::format("<p>{}</p>\n", message(problem.message));
  }
  return markup.empty() ? "" : folded(counted(trace.findings.size(), "finding"), markup);
}

std::string view(const replay::Player& player, std::size_t side, std::string_view name) {
  const replay::Side& own = player.side(side);
  if (name == "output") {
    const trace::Trace* other = player.size() > 1 ? &player.side(1 - side).trace() : nullptr;
    return fmt::format("<pre>{}</pre>\n{}", escape(own.trace().outcome.standard_output),
                       readbacks(own.trace(), other));
  }
  if (name == "banks") return line_costs(own.trace());
  if (name == "timing") return timings(own.trace());
  if (own.block() == nullptr) return {};
  if (name == "layout") return pointers(own);
  if (name == "variables") return variables(own, player.thread(side));
  return name == "cell" ? selected_cell(own) : "";
}

}  // namespace smemlab::workbook::html
