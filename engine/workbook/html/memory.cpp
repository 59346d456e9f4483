#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "analysis/banks.h"
#include "replay/block_index.h"
#include "replay/block_state.h"
#include "replay/counterpart.h"
#include "support/text.h"
#include "workbook/html/markup.h"
#include "workbook/html/panels.h"

namespace smemlab::workbook::html {
namespace {

using replay::Colouring;

constexpr std::int64_t most_cells = 2048;

/// A cell's classes in handout.css, and what they mean.
using Legend = std::map<std::string_view, std::string_view>;

std::int64_t columns_of(const replay::Region& region) {
  constexpr std::int64_t row_cells = 16;
  const std::int64_t fields = std::ssize(region.fields);
  if (!region.inner_shape.empty()) return region.inner_shape.back() * fields;
  const std::int64_t elements = fields > 4 ? 1 : row_cells / fields;
  return std::clamp<std::int64_t>(region.count, 1, elements) * fields;
}

/// Draws the regions of one side.
class Painter {
 public:
  Painter(const replay::Player& player, std::size_t side)
      : side_(player.side(side)),
        other_(player.size() > 1 ? &player.side(1 - side) : nullptr),
        colouring_(player.colouring),
        touched_(replay::find_cells(side_, "touched")) {}

  std::string paint(const replay::Region& region) {
    const std::int64_t columns = std::max<std::int64_t>(columns_of(region), 1);
    const std::int64_t count = std::min(region.cell_count(), most_cells);
    std::vector<std::optional<double>> measures;
    double highest = 0;
    for (std::int64_t i = 0; i < count; ++i) {
      measures.push_back(measure(region.cell(i)));
      highest = std::max(highest, measures.back().value_or(0));
    }
    std::string rows;
    for (std::int64_t i = 0; i < count; ++i) {
      if (i % columns == 0) {
        const std::int64_t index =
            region.first + (i / std::ssize(region.fields) / region.row_elements());
        rows += fmt::format("\n<tr><th>{}", region.scalar ? "" : std::to_string(index));
      }
      rows += paint(region, region.cell(i), measures[i], highest);
    }
    return heading(region) +
           fmt::format(R"(<div class="scroll"><table class="cells{}">{}</table></div>)",
                       columns > 20 ? " wide" : "", rows);
  }

  [[nodiscard]] std::string legend() const {
    constexpr std::array<std::string_view, replay::colouring_names.size()> shades = {
        "darker: a larger value", "small number: the last writer",
        "small number: writes",   "small number: reads",
        "small number: the bank", "dark: differs from the other side"};
    std::string markup = R"(<p class="legend">)";
    for (const auto& [name, meaning] : legend_) {
      markup += fmt::format(R"(<span><i class="{}"></i>{}</span> )", name, meaning);
    }
    return markup + fmt::format(R"(<span><i style="--shade:.7"></i>{}</span></p>)",
                                shades.at(static_cast<std::size_t>(colouring_)));
  }

 private:
  static std::string heading(const replay::Region& region) {
    std::string notes = fmt::format("from byte {}", region.offset);
    for (const std::string& alias : region.aliases) notes += ", the same bytes as " + alias;
    if (region.cell_count() > most_cells) {
      notes += fmt::format("; the first {} of {}", with_commas(most_cells),
                           counted(region.cell_count(), "cell"));
    }
    return fmt::format("<h4><code>{}</code> {} <small>{}</small></h4>\n", escape(region.name),
                       escape(region.type_name), escape(notes));
  }

  /// What the cell's shade stands for, or nothing if it has none.
  [[nodiscard]] std::optional<double> measure(const replay::Cell& cell) const {
    const auto bytes = side_.state().bytes(cell.range);
    const replay::Usage usage = side_.state().usage(cell.range);
    if (bytes.empty() || cell.padding) return std::nullopt;
    if (colouring_ == Colouring::bank) return analysis::bank_of(cell.range.offset);
    if (colouring_ == Colouring::reads) return usage.reads;
    if (usage.writes == 0) return std::nullopt;
    if (colouring_ == Colouring::writes) return usage.writes;
    if (colouring_ == Colouring::writer) return usage.writer;
    if (colouring_ == Colouring::difference) {
      const auto theirs =
          other_ != nullptr ? counterpart(side_, *other_, cell.range) : std::nullopt;
      return theirs && !std::ranges::equal(bytes, other_->state().bytes(*theirs)) ? 1 : 0;
    }
    if (cell.type == trace::no_id) return bytes.front();
    const double value = std::abs(trace::to_number(side_.program().types[cell.type], bytes));
    return std::isfinite(value) ? std::optional(value) : std::nullopt;
  }

  [[nodiscard]] std::string value_of(const replay::Cell& cell, int digits) const {
    const auto bytes = side_.state().bytes(cell.range);
    if (bytes.empty() || cell.padding) return {};
    if (cell.type == trace::no_id) return fmt::format("{:02x}", bytes.front());
    return trace::format_value(side_.program(), cell.type, bytes, digits);
  }

  [[nodiscard]] replay::FaultSet faults_of(const replay::Cell& cell) const {
    replay::FaultSet faults = side_.state().usage(cell.range).faults;
    for (const replay::Stray& stray : replay::strays_at(side_.index().strays(), cell.range)) {
      if (stray.first <= side_.point()) faults |= replay::bit_of(stray.kind());
    }
    // Advice can cover a whole array, so it is marked only where the picture is about it.
    if (colouring_ != Colouring::bank) faults &= ~replay::bit_of(trace::FindingKind::bank_conflict);
    if (colouring_ != Colouring::writes)
      faults &= ~replay::bit_of(trace::FindingKind::redundant_write);
    return faults;
  }

  std::string paint(const replay::Region& region, const replay::Cell& cell,
                    std::optional<double> measure, double highest) {
    constexpr std::size_t widest = 6;
    std::string classes;
    const auto mark = [&](bool applies, std::string_view name, std::string_view meaning) {
      if (!applies) return;
      classes += fmt::format("{}{}", classes.empty() ? "" : " ", name);
      legend_[name] = meaning;
    };
    const auto fault = replay::gravest(faults_of(cell));
    const bool advice = fault && severity(*fault) == trace::Severity::advice;
    mark(cell.outside, "outside", "outside its array");
    mark(cell.padding, "padding", "padding");
    mark(!cell.outside && !cell.padding && !side_.state().written(cell.range), "unwritten",
         "never written by this block");
    mark(fault && !advice, "fault", "an error");
    mark(advice, "advice", colouring_ == Colouring::bank ? "a bank conflict" : "a redundant write");
    mark(overlaps(side_.highlighted, cell.range), "lit", "look here");
    mark(overlaps(touched_, cell.range), "touched", "just accessed");

    std::string text = value_of(cell, 4);
    text = text.size() > widest ? escape(text.substr(0, widest - 2)) + "…" : escape(text);
    if (measure && colouring_ != Colouring::value && colouring_ != Colouring::difference) {
      text += fmt::format("<sub>{}</sub>", *measure);
    }
    std::string title = region.name_of(side_.program(), cell.range);
    if (const std::string value = value_of(cell, 9); !value.empty()) title += " = " + value;
    if (fault) title += fmt::format(" ({})", name(*fault));
    return fmt::format(R"(<td class="{}" style="--shade:{:.2f}" title="{}">{})", classes,
                       highest > 0 ? measure.value_or(0) / highest : 0.0, escape(title), text);
  }

  const replay::Side& side_;
  const replay::Side* other_;
  Colouring colouring_;
  std::vector<replay::ByteRange> touched_;
  Legend legend_;
};

}  // namespace

std::string memory(const replay::Player& player, std::size_t side) {
  const replay::Side& own = player.side(side);
  if (own.block() == nullptr || own.layout().regions().empty()) {
    return "<p>There is no shared memory to show.</p>\n";
  }
  Painter painter(player, side);
  std::string markup;
  for (const replay::Region& region : own.layout().regions()) markup += painter.paint(region);
  return markup + painter.legend();
}

}  // namespace smemlab::workbook::html
