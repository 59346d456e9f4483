#include "tests/truth/plain_replay.h"

#include <algorithm>

#include "model/values.h"
#include "replay/flow/flow.h"
#include "scene/wording.h"

namespace smemlab::test {

using model::Space;

PlainReplay::PlainReplay(const std::shared_ptr<const model::Trace>& trace,
                         const model::Block& block)
    : side_(trace) {
  side_.seek({block.launch, block.index, 0});
  for (const replay::Area& area : side_.flow().areas()) {
    // A picture may show a buffer's cells beyond those that the block touches.
    const std::int64_t end = std::min(area.region.cell_count(), area.last_cell + 4096);
    for (std::int64_t index = std::max<std::int64_t>(area.first_cell - 4096, 0); index < end;
         ++index) {
      const replay::Cell cell = area.region.cell(index);
      const std::string name = area.name_of(trace->program, area.place_of(cell));
      if (cell.padding) continue;
      elements_[name] = {area.place_of(cell), cell.type, cell.outside};
      for (const std::string& alias : area.region.aliases)
        elements_.try_emplace(alias + name.substr(area.region.name.size()), elements_[name]);
    }
  }

  const model::Activity& activity = block.activity;
  auto snapshot = activity.snapshots.begin();
  for (model::Position position = 0; position <= activity.end(); ++position) {
    if (position > 0 && activity.events[position - 1].is_access()) {
      const model::Event& event = activity.events[position - 1];
      activity.for_each_access(
          event, [&](const model::Access& access) { take_access(event, position, access); });
    }
    for (; snapshot != activity.snapshots.end() && snapshot->position == position; ++snapshot) {
      for (std::int64_t offset = 0; offset < std::ssize(snapshot->bytes); ++offset) {
        std::vector<Change>& changes = changes_[{Space::shared, offset}];
        if (changes.empty() || changes.back().value != snapshot->bytes[offset])
          changes.push_back({position, snapshot->bytes[offset]});
      }
    }
  }
}

void PlainReplay::take_access(const model::Event& event, model::Position position,
                              const model::Access& access) {
  const Space space = event.semantics.space;
  const std::int64_t offset = space == Space::global
                                  ? static_cast<std::int64_t>(access.address.global())
                                  : access.address.offset();
  if (access.value.empty() ||
      (space == Space::shared &&
       !model::takes_place(offset, event.width, side_.launch()->shared_bytes)))
    return;
  for (unsigned byte = 0; byte < event.width; ++byte) {
    const Byte place{space, offset + byte};
    if (event.kind != model::EventKind::store && space != Space::shared &&
        !changes_.contains(place))
      first_read_.try_emplace(place, access.value[byte]);
    if (event.kind != model::EventKind::load)
      changes_[place].push_back({position, access.value.last(event.width)[byte], access.thread});
    if (event.reads()) shared_reads_[place.second].push_back(position);
  }
}

const PlainReplay::Element* PlainReplay::element(const std::string& name) const {
  const auto found = elements_.find(name);
  return found == elements_.end() ? nullptr : &found->second;
}

PlainReplay::Bytes PlainReplay::at(const replay::Place& place, model::Position position) const {
  Bytes bytes;
  for (std::int64_t offset = place.offset; offset < place.offset + place.size; ++offset) {
    const auto changes = changes_.find({place.space, offset});
    if (changes == changes_.end()) return {};
    const auto next = std::ranges::upper_bound(changes->second, position, {}, &Change::position);
    if (next == changes->second.begin()) return {};
    bytes.push_back(next[-1].value);
  }
  return bytes;
}

PlainReplay::Bytes PlainReplay::as_found(const replay::Place& place) const {
  if (place.space == Space::constant) {
    const auto held = side_.flow().constant_at(place);
    return {held.begin(), held.end()};
  }
  Bytes bytes;
  for (std::int64_t offset = place.offset; offset < place.offset + place.size; ++offset) {
    const auto read = first_read_.find({place.space, offset});
    if (read == first_read_.end()) return {};
    bytes.push_back(read->second);
  }
  return bytes;
}

bool PlainReplay::spells(const Element& element, const Bytes& bytes,
                         const std::string& text) const {
  constexpr std::size_t widest = 24;
  for (std::size_t width = 1; width <= widest && !bytes.empty(); ++width) {
    if (scene::compact_value(side_.program(), element.type, bytes, width) == text) return true;
  }
  return false;
}

bool PlainReplay::holds(const Element& element, model::Position position,
                        const std::string& text) const {
  return spells(element, at(element.place, position), text) ||
         spells(element, as_found(element.place), text);
}

bool PlainReplay::was_given(const Element& element, model::Position position,
                            const std::vector<std::string>& texts) const {
  const auto changes = changes_.find({element.place.space, element.place.offset});
  if (changes == changes_.end()) return false;
  auto text = texts.begin();
  for (const Change& change : changes->second) {
    if (text == texts.end() || change.position > position) break;
    if (change.thread && spells(element, at(element.place, change.position), *text)) ++text;
  }
  return text == texts.end();
}

std::int64_t PlainReplay::count(const Element& element, model::Position position,
                                replay::Colouring colouring) const {
  if (colouring == replay::Colouring::bank) return element.place.offset / 4 % 32;
  std::int64_t most = 0;
  Change latest;
  for (std::int64_t byte = element.place.offset; byte < element.place.offset + element.place.size;
       ++byte) {
    std::int64_t times = 0;
    if (colouring == replay::Colouring::reads) {
      if (const auto reads = shared_reads_.find(byte); reads != shared_reads_.end())
        times = std::ranges::upper_bound(reads->second, position) - reads->second.begin();
    } else {
      for (const Change& change : changes_.at({Space::shared, byte})) {
        if (!change.thread || change.position > position) continue;
        ++times;
        if (change.position >= latest.position) latest = change;
      }
    }
    most = std::max(most, times);
  }
  return colouring == replay::Colouring::writer ? latest.thread.value_or(0) : most;
}

std::string PlainReplay::describe(const Element& element, model::Position position) const {
  Bytes bytes = at(element.place, position);
  if (bytes.empty()) bytes = as_found(element.place);
  return bytes.empty() ? "nothing known"
                       : scene::compact_value(side_.program(), element.type, bytes, 24);
}

}  // namespace smemlab::test
