#include "replay/source_lines.h"
#include "scene/sides.h"
#include "support/text.h"

namespace smemlab::scene {
namespace {

using model::LineTotals;

// The least heights, at scale 1.
constexpr float traffic_heading = 22;
constexpr float traffic_label = 19;
constexpr float traffic_bar = 10;
constexpr float traffic_gap = 10;

/// The accesses to one space, and the transfers that they take.
struct Movement {
  std::uint64_t accesses = 0;
  std::uint64_t transfers = 0;
};

Movement global_movement(const LineTotals& line) {
  return {line.global_reads + line.global_writes, line.sectors};
}
Movement shared_movement(const LineTotals& line) {
  return {line.reads + line.writes, line.wavefronts};
}

LineTotals sum_of(const replay::Side& side) {
  LineTotals sum;
  for (const LineTotals& line : side.lines()) {
    for (const auto count :
         {&LineTotals::reads, &LineTotals::writes, &LineTotals::wavefronts,
          &LineTotals::global_reads, &LineTotals::global_writes, &LineTotals::sectors}) {
      sum.*count += line.*count;
    }
  }
  return sum;
}

/// Global and shared accesses of a side's `lines`, line by line. A bar's length is its transfers,
/// or else its accesses, on one scale for both sides.
class TrafficView final : public View {
 public:
  void lay_out(Canvas& canvas, replay::Player& player, Box box) override {
    most_ = 1;
    counts_transfers_ = player.counts_transfers;
    float bars = 1;
    float headings = 1;
    for (std::size_t side = 0; side < player.size(); ++side) {
      const LineTotals sum = sum_of(player.side(side));
      most_ = std::max({most_, size_of(global_movement(sum)), size_of(shared_movement(sum))});
      const std::vector<LineTotals>& lines = player.side(side).lines();
      headings = std::max(headings, static_cast<float>(lines.size() + 1));
      float own = 2;
      for (const LineTotals& line : lines)
        own += (line.sectors != 0 ? 1.0F : 0) + (line.instructions != 0 ? 1.0F : 0);
      bars = std::max(bars, own);
    }
    const float spare = box.height() - canvas.px(traffic_gap + (headings * traffic_heading) +
                                                 (bars * (traffic_label + traffic_bar)));
    growth_ = std::floor(std::clamp((spare - 1) / (bars + headings), 0.0F, canvas.px(16)));
    side_by_side(canvas, player, box,
                 [&](std::size_t side, Box column) { add_side(canvas, player, side, column); });
  }

 private:
  [[nodiscard]] std::uint64_t size_of(Movement movement) const {
    return counts_transfers_ ? movement.transfers : movement.accesses;
  }

  void add_bar(Canvas& canvas, Box& box, Movement movement, bool global) const {
    const FontScope font(canvas, Font::text, text_size);
    Box line = box.take_top(std::floor(canvas.px(traffic_label)));
    const Colour colour = global ? canvas.colours().write : canvas.colours().read;
    std::string text = counted(movement.accesses, global ? "global access" : "shared access");
    if (counts_transfers_)
      text += ", " + counted(movement.transfers, global ? "sector" : "wavefront");
    canvas.label(line, text, colour);
    const Box bar = box.take_top(std::floor(canvas.px(traffic_bar)) + growth_);
    const float length = std::max(
        bar.width() * static_cast<float>(size_of(movement)) / static_cast<float>(most_), 1.0F);
    const Point end{bar.min.x + length, bar.max.y - canvas.px(3)};
    if (movement.transfers != 0) canvas.fill(bar.min, end, colour);
    if (global && movement.transfers != 0)
      canvas.hatch(bar.min, end, canvas.colours().panel, canvas.px(6));
  }

  void add_side(Canvas& canvas, const replay::Player& player, std::size_t side, Box box) const {
    const replay::Side& own = player.side(side);
    const model::Trace& trace = own.trace();
    if (own.lines().empty()) return canvas.remark(box, "No kernel used shared or global memory.");
    const float heading = std::floor(canvas.px(traffic_heading));
    const float bar =
        std::floor(canvas.px(traffic_label)) + std::floor(canvas.px(traffic_bar)) + growth_;
    if (const float least = (2 * (heading + bar)) + canvas.px(traffic_gap); box.height() < least) {
      canvas.note_overflow({0, least - box.height()});
      return canvas.remark(box, "No room for the traffic.");
    }
    {
      const FontScope font(canvas, Font::bold, text_size + 1);
      Box line = box.take_top(heading);
      add_side_name(canvas, player, side, line);
      canvas.label(line, scope_of_counts(own), canvas.colours().text);
    }
    if (trace.provenance.format != 1) add_bar(canvas, box, global_movement(sum_of(own)), true);
    add_bar(canvas, box, shared_movement(sum_of(own)), false);
    box.take_top(std::floor(canvas.px(traffic_gap)));

    const auto height_of = [&](const LineTotals& line) {
      return growth_ + heading + (line.sectors != 0 ? bar : 0) + (line.instructions != 0 ? bar : 0);
    };
    std::vector<LineTotals> lines = own.lines();
    std::ranges::stable_sort(lines, std::greater(), [&](const LineTotals& line) {
      return size_of(global_movement(line)) + size_of(shared_movement(line));
    });
    float needed = 0;
    for (const LineTotals& line : lines) needed += height_of(line);
    canvas.note_overflow({0, std::max(needed - box.height(), 0.0F)});
    const float room = box.height() - (needed > box.height() ? heading : 0);
    for (; !lines.empty() && needed > room; lines.pop_back()) needed -= height_of(lines.back());
    std::ranges::sort(lines, {}, &LineTotals::location);

    const replay::SourceLines source(trace.program);
    for (const LineTotals& line : lines) {
      const FontScope font(canvas, Font::code, code_size);
      box.take_top(growth_);
      Box text = box.take_top(heading);
      canvas.label(text, fmt::to_string(line.location.line), canvas.colours().muted);
      canvas.label(text, trim(source.at(line.location)), canvas.colours().text);
      if (line.sectors != 0) add_bar(canvas, box, global_movement(line), true);
      if (line.instructions != 0) add_bar(canvas, box, shared_movement(line), false);
    }
    if (lines.size() == own.lines().size()) return;
    const FontScope font(canvas, Font::text, text_size);
    Box rest = box.take_top(heading);
    canvas.label(
        rest, fmt::format("and {} with less", counted(own.lines().size() - lines.size(), "line")),
        canvas.colours().muted);
  }

  std::uint64_t most_ = 1;
  bool counts_transfers_ = true;
  float growth_ = 0;  ///< of each bar, and of the gap above each line, where there is room
};

}  // namespace

std::unique_ptr<View> make_traffic_view() { return std::make_unique<TrafficView>(); }

}  // namespace smemlab::scene
