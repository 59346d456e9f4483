// What the player knows of its sides' buffers.
#include <algorithm>

#include "replay/counterpart.h"
#include "replay/flow/explanation.h"
#include "replay/player.h"

namespace smemlab::replay {
namespace {

void put_inquiry(Side& side, const model::Inquiry& inquiry) {
  if (side.inspection && inquiry.number && inquiry.launch == side.inspection->launch.index) {
    if (side.inspection->chosen == inquiry.number && side.inspection->formula) return;
    const auto& stored = side.trace().inspection;
    const bool is_stored =
        stored && stored->chosen == inquiry.number && stored->launch.index == inquiry.launch;
    side.inspection->chosen = inquiry.number;
    side.inspection->formula = is_stored ? stored->formula : std::nullopt;
    side.inquiry.reset();
    if (is_stored) return;
  }
  if (!inquiry.launch ||
      std::ranges::binary_search(inspectable_launches(side.trace()), *inquiry.launch))
    side.inquiry = inquiry;
}

}  // namespace

void Player::seek_launch(std::size_t side, std::uint32_t launch) {
  const auto& blocks = sides_[side].trace().blocks;
  if (const auto block = std::ranges::find(blocks, launch, &model::Block::launch);
      block != blocks.end())
    seek(side, {block->launch, block->index, block->activity.end()});
}

void Player::inquire(std::size_t side, const model::Inquiry& inquiry) {
  Side& own = sides_[side];
  if (inquiry.launch && !inquiry.number) seek_launch(side, *inquiry.launch);
  put_inquiry(own, inquiry);
  if (size() < max_sides || !linked_) return;
  Side& other = sides_[1 - side];
  if (!inquiry.number) return put_inquiry(other, inquiry);
  if (!own.inspection || !other.inspection) return;
  if (const auto same = counterpart(*own.inspection, inquiry.number, *other.inspection))
    put_inquiry(other, {other.inspection->launch.index, same});
}

void Player::answer(std::size_t side, std::optional<model::Inspection> inspection) {
  Side& own = sides_[side];
  own.inquiry.reset();
  if (inspection) {
    // The other views are of the launch that the buffers are of.
    if (!own.inspection && size() == 1 && own.moment().launch != inspection->launch.index)
      seek_launch(side, inspection->launch.index);
    own.inspection = std::move(inspection);
  } else if (own.inspection && !own.inspection->formula) {
    own.inspection->formula = {.notes = {"Its formula was not worked out."}};
  }
}

void Player::answer_all(const Job& job) {
  for (std::size_t side = 0; side < size(); ++side) {
    const Side& own = sides_[side];
    if (own.inquiry)
      answer(side,
             inspect(own.trace(), *own.inquiry, own.inspection ? &*own.inspection : nullptr, job));
  }
}

std::optional<model::Moment> Player::show_chosen_store(std::size_t side) {
  const Side& own = sides_[side];
  if (!own.inspection || !own.inspection->formula || !own.inspection->formula->writer)
    return std::nullopt;
  const model::Formula::Writer& writer = *own.inspection->formula->writer;
  const model::Moment end{writer.launch, writer.block, UINT64_MAX};
  if (!seek(side, end)) return end;
  const model::BufferState& state = (*own.inspection->buffers)[own.inspection->chosen->buffer];
  const model::Element element = state.element(own.program(), own.inspection->chosen->index);
  const AccessId store = own.flow().last_store(
      {model::Space::global, static_cast<std::int64_t>(element.address), element.size},
      own.point().position);
  if (store != no_access) ask_why(side, store);
  return std::nullopt;
}

}  // namespace smemlab::replay
