#include "replay/flow/kept_fate.h"

#include <algorithm>
#include <ranges>

#include "replay/flow/explanation.h"

namespace smemlab::replay {
namespace {

/// By the launch's types, or else by a pointer into shared memory that only the block can tell of.
std::optional<model::Element> element_in(
    const model::Trace& trace, const model::Block& block, std::string_view name,
    const std::function<const Side&(const model::Block&)>& side_of) {
  const model::Launch& launch = *trace.launch(block.launch);
  if (auto element = find_element(trace.program, launch, name)) return element;
  if (block.activity.addresses.size() > model::Replay::most_accesses) return std::nullopt;
  const Side& side = side_of(block);
  const AccessId access = access_to(side, name, block.activity.end());
  if (access == no_access || side.flow().type_of(access) == model::no_id) return std::nullopt;
  // The access may be of a part of its cell, as in a struct's copy.
  const Area& area = side.flow().areas()[side.flow()[access].area];
  const Place place =
      area.place_of(area.region.cell(area.cell_at(side.flow()[access].place).value()));
  const model::Id type = side.flow().type_of(access);
  return model::Element{side.flow().name_of(access), place.space,
                        static_cast<std::uint64_t>(place.offset), type,
                        trace.program.types[type].size};
}

/// Whether the host's last copy of the element after its launch has this value; nothing if there is
/// no such copy.
std::optional<bool> reached_host(const model::Trace& trace, const model::ElementFate& fate) {
  const model::Element& element = fate.element;
  if (element.space != model::Space::global || fate.value.empty()) return std::nullopt;
  for (const model::Readback& copy : std::views::reverse(trace.readbacks)) {
    const std::uint64_t within = element.address - copy.address;
    if (copy.after_launches > fate.store.moment.launch && within < copy.bytes.size() &&
        within + element.size <= copy.bytes.size())
      return std::ranges::equal(fate.value, std::span(copy.bytes).subspan(within, element.size));
  }
  return std::nullopt;
}

/// Whether each launch after the store's has a block, and the store's own block is whole.
bool is_kept_to_the_end(const model::Trace& trace, const model::Block& writer) {
  std::uint64_t next = writer.launch + 1;
  for (const model::Block& block : trace.blocks) next += block.launch == next ? 1 : 0;
  return !writer.truncated && next >= trace.coverage.launches;
}

}  // namespace

std::optional<KeptFate> kept_fate(const model::Trace& trace, std::string_view name,
                                  const std::function<const Side&(const model::Block&)>& side_of) {
  // Each block has its own shared memory, so of those the last launch's first is the one meant.
  std::vector<const model::Block*> blocks;
  std::ranges::transform(trace.blocks, std::back_inserter(blocks),
                         [](const model::Block& block) { return &block; });
  std::ranges::stable_sort(blocks, std::greater(), &model::Block::launch);
  std::optional<KeptFate> found;
  for (const model::Block* block : blocks) {
    if (found && block->launch != found->fate.store.moment.launch) break;
    const auto element = element_in(trace, *block, name, side_of);
    std::optional<model::ElementStore> store;
    if (element) follow_stores(trace.program, *element, block->activity, store);
    if (!store) continue;
    store->moment.launch = block->launch;
    store->moment.block = block->index;
    const model::Launch& launch = *trace.launch(block->launch);
    model::ElementFate fate{.element = *element,
                            .value = store->value,
                            .writer = model::ElementFate::Writer::thread,
                            .store = *store,
                            .grid = launch.grid,
                            .block = launch.block,
                            .block_accesses = block->activity.addresses.size()};
    const std::optional<bool> reached = reached_host(trace, fate);
    fate.is_final = reached != false;
    const bool is_final = fate.is_final;
    if (!found || is_final)
      found = {std::move(fate), !reached && !is_kept_to_the_end(trace, *block)};
    if (is_final) break;
  }
  return found;
}

}  // namespace smemlab::replay
