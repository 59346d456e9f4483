#include "replay/flow/why.h"

#include <fmt/format.h>

#include <deque>

#include "model/values.h"
#include "replay/flow/explanation.h"
#include "replay/flow/kept_fate.h"
#include "support/text.h"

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
        source.value = read_text(*at, load);
        const auto [writer_side, writer] = writer_of(*at, load);
        if (writer == no_access) continue;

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
    std::uint32_t later = side.block()->launch;
    for (const model::Block& block : std::views::reverse(trace_->blocks)) {
      if (block.launch >= side.block()->launch) continue;
      if (block.launch + 1 < std::exchange(later, block.launch)) break;  // one between may be it
      const Side& earlier = side_of(block);
      const AccessId store = earlier.flow().last_store(read.place, block.activity.end());
      if (store == no_access) continue;
      if (std::ranges::equal(earlier.flow().value(store, read.place),
                             side.flow().found(load, read.place)))
        return {&earlier, store};
      break;
    }
    return {nullptr, no_access};
  }

  std::shared_ptr<const model::Trace> trace_;
  std::map<const model::Block*, Side> sides_;
};

std::string value_of(const model::Program& program, const model::ElementFate& fate) {
  return fate.value.empty()
             ? "?"
             : format_value(program, fate.element.type, fate.value, model::every_digit);
}

Why without_store(const model::Program& program, const model::ElementFate& fate) {
  using Writer = model::ElementFate::Writer;
  const std::string& name = fate.element.name;
  const std::string value = value_of(program, fate);
  const std::string is = fate.value.empty() ? name : fmt::format("{} is {}", name, value);
  Why answer{{.element = name,
              .space = fate.element.space,
              .value = value,
              .unwritten = fate.writer == Writer::nothing,
              .more = fate.writer == Writer::unknown}};
  if (fate.writer == Writer::host) {
    answer.sentence = is + ": no kernel wrote it, so it holds what the host gave it.";
  } else if (fate.writer == Writer::unknown) {
    answer.sentence = is + ": it was written before it could be followed under this name.";
  } else if (fate.element.space == model::Space::shared) {
    answer.sentence = name + " was never written: no thread of any block stores to it.";
  } else if (!fate.is_final) {
    answer.sentence = name + " was still unwritten after the last launch that calls it so.";
  } else {
    answer.sentence = name + " was never written: no kernel and no copy stores to it.";
    if (!fate.value.empty()) answer.sentence += fmt::format(" It holds {} by chance.", value);
  }
  return answer;
}

Place place_of(const model::Element& element) {
  return {element.space, static_cast<std::int64_t>(element.address), element.size};
}

/// The store among a block's accesses; `no_access` if the block was not followed that far.
AccessId access_of(const Side& side, const model::ElementFate& fate) {
  for (const AccessId id : side.flow().touching(place_of(fate.element))) {
    const Flow::Access& each = side.flow()[id];
    if (each.writes() && each.event + 1 == fate.store.moment.position &&
        each.thread == fate.store.thread)
      return id;
  }
  return no_access;
}

/// Where a kept block stopped short of an element because of what it read, says so as its picture
/// does.
void explain_omission(Tracer& tracer, const model::Trace& trace, const model::Element& element,
                      const Side* reference, Why& answer) {
  for (const model::Block& block : std::views::reverse(trace.blocks)) {
    const Side& side = tracer.side_of(block);
    for (const AccessId id : side.flow().touching(place_of(element))) {
      if (!side.flow()[id].is_omission() || side.flow().sources(id).empty()) continue;
      answer.sentence = explain(side, id, reference);
      answer.origin.sources = tracer.trace(side, id).sources;
      return;
    }
  }
}

Why with_store(Tracer& tracer, const model::Trace& trace, const model::ElementFate& fate,
               const Side* reference) {
  const model::ElementStore& store = fate.store;
  const Origin::Deed deed{store.moment, model::index_name(fate.block, store.thread),
                          store.location};
  const std::string value = value_of(trace.program, fate);
  Why answer{.origin = {.space = fate.element.space, .written = deed, .more = true},
             .sentence = fmt::format("{} is {}: thread {} wrote it at line {}.", fate.element.name,
                                     value, deed.thread, store.location.line),
             .block = model::index_name(fate.grid, store.moment.block)};
  const bool is_long = fate.block_accesses > model::Replay::most_accesses;
  const model::Block* block = trace.block(store.moment.launch, store.moment.block);
  const Side* side = block == nullptr || is_long ? nullptr : &tracer.side_of(*block);
  const AccessId access = side == nullptr ? no_access : access_of(*side, fate);
  if (access != no_access) {
    answer.origin = tracer.trace(*side, access);
    // In a race, another store may have stayed.
    if (answer.origin.value == value) answer.sentence = explain(*side, access, reference);
  }
  answer.origin.element = fate.element.name;
  answer.origin.value = value;
  if (is_long) {
    answer.notes.push_back(fmt::format(
        "Its sources are not known: the block makes {}, and up to {} can be followed. Try a "
        "smaller input.",
        counted(fate.block_accesses, "access"), with_commas(model::Replay::most_accesses)));
  } else if (answer.origin.more && answer.origin.sources.empty()) {
    answer.notes.emplace_back("Its sources are not known: the block could not be followed.");
  }
  if (!store.value.empty() && store.value != fate.value) {
    answer.notes.push_back(fmt::format(
        "That thread stored {}, so another that raced with it came last.",
        format_value(trace.program, fate.element.type, store.value, model::every_digit)));
  }
  if (fate.repeated_in) {
    answer.notes.push_back(fmt::format("Launch {} repeated that launch on the same data.",
                                       with_commas(*fate.repeated_in + 1)));
  }
  return answer;
}

/// No kernel writes constant memory, so only a load can tell what an element of it holds.
std::optional<Why> of_constant(Tracer& tracer, const model::Trace& trace,
                               std::string_view element) {
  for (const model::Block& block : std::views::reverse(trace.blocks)) {
    if (block.activity.addresses.size() > model::Replay::most_accesses) continue;
    const Side& side = tracer.side_of(block);
    const AccessId load = access_to(side, element, block.activity.end());
    if (load == no_access || side.flow()[load].place.space != model::Space::constant) continue;
    const Origin origin{.element = side.flow().name_of(load),
                        .space = model::Space::constant,
                        .value = value_text(side, load)};
    return Why{
        .origin = origin,
        .sentence = fmt::format(
            "{} is {} in launch {}: it is in constant memory, so it holds what the host gave it.",
            origin.element, origin.value, with_commas(block.launch + 1))};
  }
  return std::nullopt;
}

}  // namespace

std::optional<Why> why(const std::shared_ptr<const model::Trace>& trace, std::string_view element,
                       const std::shared_ptr<const model::Trace>& reference) {
  Tracer tracer(trace);
  const std::optional<Side> other =
      reference ? std::optional<Side>(std::in_place, reference) : std::nullopt;
  const auto kept = trace->element
                        ? std::optional(KeptFate{*trace->element})
                        : kept_fate(*trace, element, [&](const model::Block& block) -> const Side& {
                            return tracer.side_of(block);
                          });
  if (!kept) return of_constant(tracer, *trace, element);
  const model::ElementFate& fate = kept->fate;

  Why answer = fate.writer == model::ElementFate::Writer::thread
                   ? with_store(tracer, *trace, fate, other ? &*other : nullptr)
                   : without_store(trace->program, fate);
  if (fate.writer == model::ElementFate::Writer::nothing ||
      fate.writer == model::ElementFate::Writer::host)
    explain_omission(tracer, *trace, fate.element, other ? &*other : nullptr, answer);
  if (fate.element.row_length != 0) {
    answer.notes.push_back(fmt::format("{} is {}, since the kernel indexes it in rows of {}.",
                                       element, fate.element.name,
                                       with_commas(fate.element.row_length)));
  }
  answer.is_final = fate.is_final && !kept->is_in_doubt;
  if (!fate.is_final) {
    answer.notes.emplace_back("Something else wrote the element later.");
  } else if (kept->is_in_doubt) {
    answer.notes.emplace_back(
        "Not all of the run was kept from here on, so a later store may have replaced this one.");
  }
  return answer;
}

}  // namespace smemlab::replay
