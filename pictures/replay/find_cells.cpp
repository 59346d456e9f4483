#include <algorithm>
#include <limits>

#include "replay/block_index.h"
#include "replay/block_state.h"
#include "replay/find.h"
#include "replay/layout.h"
#include "replay/phrase.h"
#include "replay/side.h"

namespace smemlab::replay {
namespace {

template <typename Wanted>
std::vector<ByteRange> cells_where(const Side& side, Wanted&& wanted) {
  std::vector<ByteRange> found;
  if (side.block() == nullptr) return found;
  for (const Region& region : side.layout().regions()) {
    for (std::int64_t index = 0; index < region.cell_count(); ++index) {
      const Cell cell = region.cell(index);
      if (wanted(region, index, cell)) found.push_back(cell.range);
    }
  }
  return merged(std::move(found));
}

template <typename Wanted>
std::vector<ByteRange> cells_used(const Side& side, Wanted&& wanted) {
  return cells_where(side, [&](const Region&, std::int64_t, const Cell& cell) {
    return !cell.outside && wanted(side.state().usage(cell.range));
  });
}

std::vector<ByteRange> touched(const Side& side) {
  std::vector<ByteRange> found;
  const model::Event* event = side.event();
  if (event == nullptr || !event->is_shared_access()) return found;
  side.block()->activity.for_each_access(*event, [&](const model::Access& access) {
    if (has_thread(side.lanes(), access.thread)) {
      found.push_back({access.address.offset(), event->width});
    }
  });
  return merged(std::move(found));
}

std::vector<ByteRange> faulty(const Side& side, model::FindingKind kind) {
  std::vector<ByteRange> found =
      cells_used(side, [&](const Usage& usage) { return (usage.faults & bit_of(kind)) != 0; });
  if (side.block() == nullptr) return found;
  for (const Stray& stray : side.index().strays()) {
    if (stray.kind() == kind && stray.first <= side.point()) found.push_back(stray.range());
  }
  return merged(std::move(found));
}

struct Interval {
  std::int64_t low = std::numeric_limits<std::int64_t>::min();
  std::int64_t high = std::numeric_limits<std::int64_t>::max();
};

std::vector<Interval> parse_indices(Phrase& phrase) {
  std::vector<Interval> indices;
  while (phrase.take("[")) {
    Interval& interval = indices.emplace_back();
    if (!phrase.take("*")) {
      const auto low = phrase.number();
      if (!low) throw phrase.expected("an index such as 3, 0..7 or *");
      interval = {*low, phrase.take("..") ? phrase.need_number(*low) : *low};
    }
    phrase.need("]");
  }
  return indices;
}

bool has_indices(const Region& region, std::int64_t cell, std::span<const Interval> indices) {
  if (indices.size() > (region.scalar ? 0 : region.inner_shape.size() + 1)) return false;
  std::int64_t element = cell / std::ssize(region.fields);
  std::int64_t below = region.row_elements();
  for (std::size_t axis = 0; axis < indices.size(); ++axis) {
    if (axis > 0) below /= region.inner_shape[axis - 1];
    const std::int64_t index = (element / below) + (axis == 0 ? region.first : 0);
    if (index < indices[axis].low || index > indices[axis].high) return false;
    element %= below;
  }
  return true;
}

/// Whether a path such as "chunk.tag[0]" is, or is a part of, "chunk.tag".
bool is_within(std::string_view path, std::string_view whole) {
  return path.starts_with(whole) &&
         (path.size() == whole.size() || path[whole.size()] == '.' || path[whole.size()] == '[');
}

std::vector<ByteRange> named(const Side& side, Phrase& phrase, std::string_view name) {
  const std::vector<Interval> indices = parse_indices(phrase);
  const std::string member(phrase.rest().starts_with('.') ? phrase.word(".[]") : "");
  phrase.need_end();
  return cells_where(side, [&](const Region& region, std::int64_t index, const Cell&) {
    const bool whole_array = indices.empty() && region.array != model::no_id &&
                             side.program().arrays[region.array].name == name;
    const std::string& path = region.fields[index % std::ssize(region.fields)].path;
    if (region.scalar && indices.empty() && is_within(region.name + path, name)) return true;
    return (whole_array || region.name == name) && has_indices(region, index, indices) &&
           (member.empty() || is_within(path, member));
  });
}

}  // namespace

std::vector<ByteRange> find_cells(const Side& side, std::string_view phrase) {
  Phrase words(phrase);
  const std::string_view word = words.word("-.");
  const auto kind = model::finding_kind(word);
  if (word.empty() || (!kind && word.find('-') != std::string_view::npos)) {
    throw Phrase(phrase).expected(
        "unwritten, written, read, touched, a kind of finding or an array's name");
  }
  if (words.rest().empty()) {
    if (kind) return faulty(side, *kind);
    if (word == "touched") return touched(side);
    if (word == "unwritten") return cells_used(side, [](Usage usage) { return usage.writes == 0; });
    if (word == "written") return cells_used(side, [](Usage usage) { return usage.writes > 0; });
    if (word == "read") return cells_used(side, [](Usage usage) { return usage.reads > 0; });
  }
  return named(side, words, word);
}

}  // namespace smemlab::replay
