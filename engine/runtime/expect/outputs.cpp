#include "runtime/expect/outputs.h"

#include <algorithm>

#include "runtime/core/frames.h"

namespace smemlab::runtime {
namespace {

constexpr std::size_t most_freed_outputs = 64;
constexpr std::uint64_t most_kept_bytes = std::uint64_t{128} << 20;

auto claim_to_a_name(const Output& output) {
  return std::pair(output.last_fetch, !output.written_as.empty());
}

}  // namespace

model::FetchedOutput Output::elements(const std::string& name,
                                      const model::NumberLayout& layout) const {
  const std::uint64_t count = used_bytes() / layout.stride;
  const std::uint64_t columns = pitch != 0 ? width / layout.stride : row_length;
  const bool has_rows = columns > 1 && columns < count && count % columns == 0;
  model::FetchedOutput got{{name, has_rows ? columns : 0, block},
                           element_type,
                           start,
                           pitch,
                           launch,
                           written_at,
                           {layout, std::vector<std::uint8_t>(count * layout.stride)},
                           std::vector<std::uint8_t>(count)};
  if (pitch == 0 && received_ranges.holds(0, got.values.bytes.size())) {
    std::copy_n(received.begin(), got.values.bytes.size(), got.values.bytes.begin());
    std::ranges::fill(got.is_fetched, 1);
    return got;
  }
  for (std::uint64_t index = 0; index < count; ++index) {
    const std::uint64_t at = index * layout.stride;
    const std::uint64_t offset = pitch == 0 ? at : (at / width * pitch) + (at % width);
    if (!received_ranges.holds(offset, layout.stride)) continue;
    got.is_fetched[index] = 1;
    std::copy_n(&received[offset], layout.stride, &got.values.bytes[at]);
  }
  return got;
}

bool Outputs::is_expected(const Output& output) const {
  return std::ranges::any_of(wanted_.list, [&](const model::Expectation& each) {
    return output.names.contains(each.output);
  });
}

void Outputs::passed(check::Regions& regions, const model::Launch& launch) {
  for (const model::Buffer& buffer : launch.buffers) {
    const check::Region* region = regions.around(buffer.address);
    if (region == nullptr || buffer.name.empty() || buffer.is_constant) continue;
    Output& output = live_
                         .try_emplace(region->start, Output{.start = region->start,
                                                            .size = region->size,
                                                            .pitch = region->usage.pitch,
                                                            .width = region->usage.width})
                         .first->second;
    output.names.insert(buffer.name);
    if (output.written_as.empty())
      output.element_type = regions.element_type({buffer.address, buffer.name, buffer.type});
  }
}

void Outputs::launched(check::HostChecks& checks, const model::Launch& launch) {
  for (const auto& [start, is_written] : checks.last_regions()) {
    const auto found = live_.find(start);
    const check::Region* region = checks.regions().around(start);
    if (!is_written || found == live_.end() || !region->written_through) continue;
    Output& output = found->second;
    output.written_as = region->written_through->name;
    output.names.insert(output.written_as);
    output.element_type = checks.regions().element_type(*region->written_through);
    output.written_at = checks.location(region->usage.write_line);
    output.block = launch.block;
    output.launch = launch.index;
    const auto buffer = std::ranges::find(launch.buffers, output.written_as, &model::Buffer::name);
    output.row_length = buffer == launch.buffers.end() ? 0 : buffer->row_length;
  }
}

const Output* Outputs::fetched(check::Regions& regions, std::span<const ArrivedRow> rows) {
  const check::Region* region = regions.around(rows.front().from);
  const auto found = region == nullptr ? live_.end() : live_.find(region->start);
  if (found == live_.end()) return nullptr;
  Output& output = found->second;
  output.last_fetch = ++fetches_;
  output.fetched_bytes = rows.size() * rows.front().bytes.size();
  if (is_expected(output)) {
    output.fetched_by = current_stack();
  } else if (!keeps_all_ || output.size > most_kept_bytes) {
    return &output;
  }
  output.received.resize(output.size);
  for (const auto& [from, bytes] : rows) {
    std::ranges::copy(bytes, &output.received[from - output.start]);
    output.received_ranges.add(from - output.start, bytes.size());
  }
  return &output;
}

void Outputs::freed(Address start) {
  const auto found = live_.find(start);
  if (found == live_.end()) return;
  Output output = std::move(live_.extract(found).mapped());
  // A loop would otherwise pile up one for each round.
  std::erase_if(freed_, [&](const Output& old) {
    return std::ranges::includes(output.names, old.names) &&
           claim_to_a_name(old) <= claim_to_a_name(output);
  });
  if (freed_.size() == most_freed_outputs)
    freed_.erase(std::ranges::min_element(freed_, {}, claim_to_a_name));
  freed_.push_back(std::move(output));
}

std::vector<const Output*> Outputs::all() const {
  std::vector<const Output*> found;
  found.reserve(freed_.size() + live_.size());
  for (const Output& output : freed_) found.push_back(&output);
  for (const auto& [start, output] : live_) found.push_back(&output);
  return found;
}

const Output* Outputs::named(const std::string& name) const {
  const Output* best = nullptr;
  for (const Output* output : all()) {
    if (output->names.contains(name) &&
        (best == nullptr || claim_to_a_name(*output) >= claim_to_a_name(*best)))
      best = output;
  }
  return best;
}

std::set<std::string> Outputs::written_names() const {
  std::set<std::string> names;
  for (const Output* output : all()) names.insert(output->written_as);
  names.erase("");
  return names;
}

}  // namespace smemlab::runtime
