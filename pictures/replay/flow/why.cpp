#include "replay/flow/why.h"

#include <deque>

#include "replay/flow/explanation.h"

namespace smemlab::replay {
namespace {

// The tree of a scan doubles with each round, so it is filled level by level up to these.
constexpr std::size_t most_origins = 4000;
constexpr unsigned deepest_origin = 24;

class Tracer {
 public:
  explicit Tracer(std::shared_ptr<const model::Trace> trace) : trace_(std::move(trace)) {}

  /// Stands at the block's end.
  const Side& side_of(const model::Block& block) {
    const auto [side, is_new] = sides_.try_emplace(&block, trace_);
    if (is_new) side->second.seek({block.launch, block.index, block.activity.end()});
    return side->second;
  }

  Origin trace(const Side& side, AccessId store) {
    Origin root = describe(side, store);
    std::deque<Open> open{{&root, &side, store, 0}};
    for (std::size_t count = 1; !open.empty(); open.pop_front()) {
      const auto [origin, at, written, depth] = open.front();
      origin->written = deed(*at, written);
      if (origin->harm.empty() && at->flow()[written].harm.kind != Harm::Kind::none)
        origin->harm = harm_text(*at, written);
      const std::vector<AccessId> sources = at->flow().sources(written);
      count += sources.size();
      origin->more = !at->block()->replay.whole && sources.empty();
      if (depth > 0 && (count > most_origins || depth == deepest_origin)) {
        origin->more |= !sources.empty();
        continue;
      }
      origin->sources.reserve(sources.size());
      for (const AccessId load : sources) {
        Origin& source = origin->sources.emplace_back(describe(*at, load));
        source.read = deed(*at, load);
        const auto [writer_side, writer] = writer_of(*at, load);
        if (writer == no_access) continue;
        if (load == written)
          source.value = value_text(*writer_side, writer);  // what an atomic found
        open.push_back({&source, writer_side, writer, depth + 1});
      }
    }
    return root;
  }

 private:
  struct Open {
    Origin* origin;
    const Side* side;
    AccessId store;
    unsigned depth;
  };

  static Origin::Deed deed(const Side& side, AccessId id) {
    const Flow::Access& access = side.flow()[id];
    return {side.moment_at(access.event + 1),
            model::index_name(side.launch()->block, access.thread), side.flow().location_of(id)};
  }

  static Origin describe(const Side& side, AccessId id) {
    const Flow::Access& access = side.flow()[id];
    const bool never_written = access.place.space == model::Space::shared && access.reads() &&
                               access.writer == no_access &&
                               access.harm.kind != Harm::Kind::outside &&
                               access.harm.kind != Harm::Kind::misaligned;
    return {.element = side.flow().name_of(id),
            .space = access.place.space,
            .value = value_text(side, id),
            .unwritten = never_written || access.harm.kind == Harm::Kind::unwritten,
            .harm = access.harm.kind == Harm::Kind::none ? "" : harm_text(side, id)};
  }

  /// In the block, or else in a kept block of an earlier launch that left the very value.
  std::pair<const Side*, AccessId> writer_of(const Side& side, AccessId load) {
    const Flow::Access& read = side.flow()[load];
    if (read.writer != no_access || read.place.space != model::Space::global)
      return {&side, read.writer};
    for (const model::Block& block : std::views::reverse(trace_->blocks)) {
      if (block.launch >= side.block()->launch) continue;
      const Side& earlier = side_of(block);
      const AccessId store = earlier.flow().last_store(read.place, block.activity.end());
      if (store == no_access) continue;
      if (std::ranges::equal(earlier.flow().value(store, read.place), side.flow().value(load)))
        return {&earlier, store};
      break;
    }
    return {nullptr, no_access};
  }

  std::shared_ptr<const model::Trace> trace_;
  std::map<const model::Block*, Side> sides_;
};

bool reached_host(const model::Trace& trace, const Place& place,
                  std::span<const std::uint8_t> value) {
  for (const model::Readback& copy : std::views::reverse(trace.readbacks)) {
    const std::uint64_t within = place.offset - copy.address;
    if (place.space != model::Space::global || within >= copy.bytes.size() ||
        within + place.size > copy.bytes.size())
      continue;
    return std::ranges::equal(value, std::span(copy.bytes).subspan(within, place.size));
  }
  return true;
}

}  // namespace

std::optional<Why> why(const std::shared_ptr<const model::Trace>& trace, std::string_view element,
                       const std::shared_ptr<const model::Trace>& reference) {
  Tracer tracer(trace);
  const std::optional<Side> other =
      reference ? std::optional<Side>(std::in_place, reference) : std::nullopt;
  // Each block has its own shared memory, so of those the last launch's first is the one meant.
  std::vector<const model::Block*> blocks;
  std::ranges::transform(trace->blocks, std::back_inserter(blocks),
                         [](const model::Block& block) { return &block; });
  std::ranges::stable_sort(blocks, std::greater(), &model::Block::launch);
  std::optional<Why> found;
  for (const model::Block* block : blocks) {
    const Side& side = tracer.side_of(*block);
    const AccessId store = access_to(side, element, block->activity.end());
    if (store == no_access || !side.flow()[store].writes()) continue;
    const bool is_final = reached_host(*trace, side.flow()[store].place, side.flow().value(store));
    if (!found || is_final)
      found = {tracer.trace(side, store), explain(side, store, other ? &*other : nullptr),
               is_final};
    if (is_final) break;
  }
  return found;
}

}  // namespace smemlab::replay
