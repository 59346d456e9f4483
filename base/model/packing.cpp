#include "model/packing.h"

namespace smemlab::model {
namespace {

template <typename T>
void put_all(std::string& bytes, std::span<const T> items) {
  bytes.append(reinterpret_cast<const char*>(items.data()), items.size_bytes());
}

template <typename T>
void get_all(std::string_view& bytes, std::vector<T>& items, std::uint64_t count) {
  const std::string_view raw = take(bytes, count * sizeof(T));
  items.resize(count);
  if (count != 0) std::memcpy(static_cast<void*>(items.data()), raw.data(), raw.size());
}

bool get_flag(std::string_view& bytes) {
  std::uint8_t flag = 0;
  get(bytes, flag);
  return flag != 0;
}

/// Shares a byte with the number of warps.
constexpr unsigned unaligned_flag = 64;

Semantics get_semantics(std::string_view& bytes) {
  Space space{};
  MemoryOrder order{};
  MemoryScope scope{};
  std::uint8_t number = 0;
  std::uint8_t barrier = 0;
  get(bytes, space, order, scope, number, barrier);
  if (space > Space::local || order > MemoryOrder::seq_cst || scope > MemoryScope::system) {
    throw damaged("an event has no known space, order or scope");
  }
  return {space,
          order,
          scope,
          number,
          static_cast<std::uint8_t>(barrier % unaligned_flag),
          (barrier & unaligned_flag) != 0};
}

std::uint32_t get_count(std::string_view& bytes) {
  std::uint32_t count = 0;
  get(bytes, count);
  return count;
}

template <typename T>
void put_count(std::string& bytes, const std::vector<T>& items) {
  put(bytes, static_cast<std::uint32_t>(items.size()));
}

/// Calls `visit` for each list of plain items in a `Replay`, in the file's order. None has padding.
template <typename SomeReplay, typename Visit>
void for_each_list(SomeReplay& replay, Visit&& visit) {
  std::apply([&](auto&... list) { (visit(list), ...); },
             std::tie(replay.value_from, replay.address_from, replay.joins, replay.lines,
                      replay.sample_steps, replay.slices, replay.parts, replay.turns,
                      replay.constant_loads));
}

void pack_events(std::string& bytes, const Activity& activity) {
  put_count(bytes, activity.events);
  for (const Event& event : activity.events) {
    put(bytes, event.path, event.site, event.lanes, event.kind, event.warp,
        std::uint8_t{event.width}, bool{event.has_values});
    const Semantics& said = event.semantics;
    put(bytes, said.space, said.order, said.scope, said.number,
        static_cast<std::uint8_t>(said.warps | (said.unaligned ? unaligned_flag : 0)));
  }
  for (const Event& event : activity.events) {
    if (!event.has_addresses()) continue;
    put_all(bytes, std::span(activity.addresses).subspan(event.first_address, event.lane_count()));
  }
  for (const Event& event : activity.events) {
    if (!event.has_addresses()) continue;
    put_all(bytes, std::span(activity.values)
                       .subspan(event.first_value, event.lane_count() * event.value_size()));
  }
}

void unpack_events(std::string_view& bytes, Activity& activity) {
  std::uint64_t addresses = 0;
  std::uint64_t values = 0;
  for (std::uint32_t left = get_count(bytes); left > 0; --left) {
    Event& event = activity.events.emplace_back();
    std::uint8_t width = 0;
    get(bytes, event.path, event.site, event.lanes, event.kind, event.warp, width);
    if (width > 16) throw damaged("an event is wider than any access");
    event.width = width;
    event.has_values = get_flag(bytes);
    event.semantics = get_semantics(bytes);
    event.first_address = static_cast<std::uint32_t>(addresses);
    event.first_value = static_cast<std::uint32_t>(values);
    if (!event.has_addresses()) continue;
    addresses += event.lane_count();
    values += event.lane_count() * event.value_size();
  }
  get_all(bytes, activity.addresses, addresses);
  get_all(bytes, activity.values, values);
}

}  // namespace

std::string pack_block(const Block& block) {
  std::string bytes;
  put(bytes, block.launch, block.index, block.processor, block.truncated);
  pack_events(bytes, block.activity);
  put_count(bytes, block.activity.snapshots);
  for (const Snapshot& snapshot : block.activity.snapshots) {
    put(bytes, snapshot.position);
    put_count(bytes, snapshot.bytes);
    put_all(bytes, std::span(snapshot.bytes));
  }
  put_count(bytes, block.activity.samples);
  for (const Sample& sample : block.activity.samples) {
    put(bytes, sample.position, sample.bits, sample.variable, sample.thread, sample.offset,
        sample.points_to_shared);
  }
  put_count(bytes, block.faults);
  for (const Fault& fault : block.faults) {
    put(bytes, fault.event, fault.lanes, fault.kind, fault.other_event, fault.other_thread);
  }
  put(bytes, block.replay.whole);
  for_each_list(block.replay, [&](const auto& list) {
    put_count(bytes, list);
    put_all(bytes, std::span(list));
  });
  put_count(bytes, block.replay.constants);
  for (const Constant& constant : block.replay.constants) {
    put(bytes, constant.variable);
    put_count(bytes, constant.bytes);
    put_all(bytes, std::span(constant.bytes));
  }
  return bytes;
}

Block unpack_block(std::string_view bytes) {
  Block block;
  get(bytes, block.launch, block.index, block.processor);
  block.truncated = get_flag(bytes);
  unpack_events(bytes, block.activity);
  for (std::uint32_t left = get_count(bytes); left > 0; --left) {
    Snapshot& snapshot = block.activity.snapshots.emplace_back();
    get(bytes, snapshot.position);
    get_all(bytes, snapshot.bytes, get_count(bytes));
  }
  for (std::uint32_t left = get_count(bytes); left > 0; --left) {
    Sample& sample = block.activity.samples.emplace_back();
    get(bytes, sample.position, sample.bits, sample.variable, sample.thread, sample.offset);
    sample.points_to_shared = get_flag(bytes);
  }
  for (std::uint32_t left = get_count(bytes); left > 0; --left) {
    Fault& fault = block.faults.emplace_back();
    get(bytes, fault.event, fault.lanes, fault.kind, fault.other_event, fault.other_thread);
  }
  block.replay.whole = get_flag(bytes);
  for_each_list(block.replay, [&](auto& list) { get_all(bytes, list, get_count(bytes)); });
  for (std::uint32_t left = get_count(bytes); left > 0; --left) {
    Constant& constant = block.replay.constants.emplace_back();
    get(bytes, constant.variable);
    get_all(bytes, constant.bytes, get_count(bytes));
  }
  return block;
}

}  // namespace smemlab::model
