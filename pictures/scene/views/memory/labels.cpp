#include "scene/views/memory/labels.h"

#include <fmt/format.h>

#include <algorithm>

#include "model/banks.h"
#include "replay/block_state.h"
#include "replay/layout.h"
#include "scene/wording.h"
#include "support/text.h"

namespace smemlab::scene {
namespace {

using replay::Cell;
using replay::Region;

std::string describe_use(const replay::Side& side, const Cell& cell) {
  const replay::Usage usage = side.state().usage(cell.range);
  std::string text = "Never written by this block";
  if (usage.writes > 0) {
    const model::Event& event = side.block()->activity.events[usage.written_at - 1];
    text = fmt::format(
        "{} by {} ({})", side.state().written(cell.range) ? "Last written" : "Partly written",
        thread_text(side, usage.writer), line_text(side.program().locate(event.site, event.path)));
  } else if (const auto source = replay::stale_source(side.trace(), *side.block(), cell.range)) {
    text += ": " + stale_text(side.trace(), *source);
  }
  text += fmt::format("\n{} and {} so far", counted(usage.writes, "write"),
                      counted(usage.reads, "read"));
  if (usage.faults != 0) text += "\nFindings: " + faults_text(usage.faults);
  return text;
}

}  // namespace

std::string cell_heading(const replay::Side& side, const Region& region, const Cell& cell) {
  const model::Program& program = side.program();
  const auto bytes = side.state().bytes(cell.range);
  std::string text = region.name_of(program, cell.range);
  if (cell.padding) {
    text = fmt::format("{} of padding in {}", counted(cell.range.size, "byte"), text);
  } else if (!bytes.empty()) {
    text += " = " + model::format_value(program, cell.type, bytes, 9);
  }
  return text;
}

std::string describe_cell(const replay::Side& side, const Region& region, const Cell& cell) {
  const model::Program& program = side.program();
  const auto bytes = side.state().bytes(cell.range);
  std::string text = cell_heading(side, region, cell);
  text += fmt::format("\n{} at byte {}, bank {}\n",
                      cell.type == model::no_id ? "Raw" : program.types[cell.type].name,
                      cell.range.offset, model::bank_of(cell.range.offset));
  if (bytes.empty()) {
    return text +
           "Outside the block's shared memory: here a store is dropped and a load gives zero";
  }
  if (cell.outside) {
    text += fmt::format("Outside {}: this is {}\n", region.name, side.layout().name_of(cell.range));
  }
  return text + describe_use(side, cell);
}

unsigned characters_needed(const replay::Side& side, const Region& region) {
  constexpr std::int64_t most_cells = 128;
  constexpr std::size_t most_snapshots = 4;
  constexpr std::size_t for_garbage = 4;
  const auto& snapshots = side.block()->activity.snapshots;
  const std::int64_t cell_step = (region.cell_count() / most_cells) | 1;
  const auto snapshot_step = static_cast<std::ptrdiff_t>((snapshots.size() / most_snapshots) + 1);
  std::size_t needed = 2;
  for (std::ptrdiff_t at = std::ssize(snapshots) - 1; at >= 0; at -= snapshot_step) {
    for (std::int64_t index = 0; index < region.cell_count(); index += cell_step) {
      const Cell cell = region.cell(index);
      if (cell.padding || cell.range.offset < 0 ||
          cell.range.end() > std::ssize(snapshots[at].bytes))
        continue;
      const auto bytes = std::span(snapshots[at].bytes).subspan(cell.range.offset, cell.range.size);
      const bool inherited =
          std::equal(bytes.begin(), bytes.end(), snapshots[0].bytes.begin() + cell.range.offset);
      const bool rounds = cell.type != model::no_id &&
                          side.program().types[cell.type].kind == model::Type::Kind::floating;
      const std::size_t length =
          compact_value(side.program(), cell.type, bytes, rounds ? 5 : 7).size();
      if (inherited && at == 0 && snapshots.size() > 1) continue;
      needed = std::max(needed, inherited ? std::min(length, for_garbage) : length);
    }
  }
  return static_cast<unsigned>(needed);
}

std::string stale_origin(const replay::Side& side) {
  const model::Block& block = *side.block();
  const auto fault =
      std::ranges::find(block.faults, model::FindingKind::uninitialized_read, &model::Fault::kind);
  if (fault == block.faults.end() || !block.activity.events[fault->event].is_shared_access())
    return {};
  const model::Event& event = block.activity.events[fault->event];
  replay::ByteRange cell;
  block.activity.for_each_access(event, [&](const model::Access& access) {
    if (replay::has_thread(fault->lanes, access.thread))
      cell = {access.address.offset(), event.width};
  });
  const auto source = replay::stale_source(side.trace(), block, cell);
  if (!source) return {};
  if (source->moment.launch == block.launch) return ", left by an earlier block";
  return fmt::format(", left by launch {}", source->moment.launch + 1);
}

}  // namespace smemlab::scene
