#include "runtime/reruns/nan_search.h"

#include <fmt/format.h>

#include <cmath>
#include <cstring>

#include "check/element_name.h"
#include "check/wording.h"
#include "model/values.h"
#include "ptx/debug/names.h"
#include "runtime/core/frames.h"
#include "support/text.h"

namespace smemlab::runtime {
namespace {

using ValueOrigin = model::BadValue::Origin;

constexpr std::size_t most_writers = 64;
constexpr std::uint64_t most_writers_bytes = std::uint64_t{128} << 20;
constexpr std::uint64_t ops_for_a_search = 8'000'000;
constexpr unsigned most_steps_back = 64;
/// Of one call, where none of them makes a finding.
constexpr unsigned most_searches = 2;

template <typename Number>
bool is_nan(const std::uint8_t* bytes) {
  Number value{};
  std::memcpy(&value, bytes, sizeof value);
  return std::isnan(value);
}

bool is_stored_by_kernel(check::Region& region, device::Address address) {
  const check::Page* page = region.page_slot(address).get();
  return page != nullptr &&
         ((page->stored[check::segment_in_page(address)] >> (address % check::segment_size)) & 1) !=
             0;
}

std::string operation_name(std::string_view operation) {
  static constexpr auto names =
      std::to_array<std::pair<std::string_view, std::string_view>>({{"add", "a sum"},
                                                                    {"sub", "a difference"},
                                                                    {"mul", "a product"},
                                                                    {"fma", "a product and sum"},
                                                                    {"mad", "a product and sum"},
                                                                    {"div", "a division"},
                                                                    {"rcp", "a division"},
                                                                    {"sqrt", "a square root"},
                                                                    {"rsqrt", "a square root"},
                                                                    {"ex2", "an exponential"},
                                                                    {"lg2", "a logarithm"},
                                                                    {"cvt", "a conversion"}});
  const auto found =
      std::ranges::find(names, operation, [](const auto& each) { return each.first; });
  return found != names.end() ? std::string(found->second)
                              : fmt::format("`{}`", ptx::source_name(std::string(operation)));
}

}  // namespace

void NanSearch::remember(const check::HostChecks& checks, const device::SavedLaunch* saved) {
  if (saved == nullptr) {
    last_lost_ = checks.work()->launch;
    return;
  }
  Writer writer{*saved};
  for (const device::SavedRegion& region : saved->memory) {
    const auto used = checks.last_regions().find(region.start);
    if (used == checks.last_regions().end()) continue;
    if (used->second) writer.regions.insert(region.start);
    writer.bytes += region.size;
  }
  kept_bytes_ += writer.bytes;
  writers_.push_front(std::move(writer));
  for (; writers_.size() > most_writers || kept_bytes_ > most_writers_bytes; writers_.pop_back()) {
    kept_bytes_ -= writers_.back().bytes;
    last_lost_ = std::max(last_lost_.value_or(0), writers_.back().saved.launch.index);
  }
}

NanSearch::Traced NanSearch::trace(check::Regions& regions, device::Address address) const {
  Traced traced;
  std::uint64_t left = ops_for_a_search;
  auto writer = writers_.begin();
  for (unsigned step = 0; writer != writers_.end() && step < most_steps_back; ++step) {
    const check::Region* region = regions.around(address);
    writer = std::find_if(writer, writers_.end(), [&](const Writer& each) {
      return std::ranges::any_of(each.saved.memory, [&](const device::SavedRegion& saved) {
        return address - saved.start < saved.size && each.regions.contains(saved.start);
      });
    });
    if (writer == writers_.end()) {
      if (region != nullptr && !region->usage.last_writer) return traced;
      break;
    }
    std::optional<Origin> found;
    const Reruns::Outcome outcome = reruns_.follow(
        writer->saved, {.follow = sim::Follow::not_finite, .watched = address, .most_ops = left},
        [&](std::uint64_t block, const model::BadValue& value) {
          found = {value, writer->saved.launch, block};
          return true;
        });
    left -= std::min(left, outcome.ops);
    if (!outcome.is_whole) return {traced.origin, false};
    if (found && found->value.origin != ValueOrigin::loaded_not_finite) traced.origin = found;
    if (found && found->value.place == 0) return traced;
    // The launch may itself have stored what it loaded from another address.
    if (!found || std::exchange(address, found->value.place) == found->value.place) ++writer;
  }
  traced.is_whole = !last_lost_;
  return traced;
}

void NanSearch::explain(const Origin& origin, model::Finding& finding) const {
  const model::BadValue& value = origin.value;
  const model::Location place = reruns_.image().program.locate(value.site, value.path);
  const bool overflows = value.origin == ValueOrigin::made_infinity;
  const bool is_exponential =
      value.operation == "ex2" || value.operation.find("expf") != std::string_view::npos;
  if (place.known()) finding.locations = {place};
  finding.host_places[0].role = model::HostPlace::Role::last_location;
  std::string when;
  if (origin.launch.grid.count() > 1)
    when += " of block " + model::index_name(origin.launch.grid, origin.block);
  if (origin.launch.index != 0) when += fmt::format(" in launch {}", origin.launch.index + 1);
  finding.explain(!overflows       ? model::Cause::invalid_operation
                  : is_exponential ? model::Cause::exponential_overflow
                                   : model::Cause::float_overflow,
                  {{"operation", operation_name(value.operation)},
                   {"line", check::line_name(reruns_.image().program, place, place)},
                   {"made", overflows ? "an infinity" : "a NaN"},
                   {"thread", "thread " + model::index_name(origin.launch.block, value.thread)},
                   {"when", when}});
}

void NanSearch::look_at(check::HostChecks& checks, std::span<const ArrivedRow> rows) {
  const model::Program& program = reruns_.image().program;
  check::Region* region = checks.regions().around(rows.front().from);
  const check::Handle* handle =
      region == nullptr ? nullptr : checks.regions().result_handle(*region);
  const model::Id type = handle == nullptr ? model::no_id : checks.regions().element_type(*handle);
  if (type == model::no_id || program.types[type].size == 0 || !region->usage.last_writer) return;
  const std::uint64_t stride = program.types[type].size;
  std::uint64_t count = 0;
  std::optional<std::pair<device::Address, unsigned>> first;
  for (const model::Field& field : model::fields(program, type)) {
    const model::Type& number = program.types[field.type];
    if (number.kind != model::Type::Kind::floating) continue;
    for (const auto& [address, bytes] : rows) {
      const std::uint64_t skipped = (address - region->start) % stride;
      for (std::uint64_t at = (field.offset + stride - skipped) % stride;
           at + field.size <= bytes.size(); at += stride) {
        if (!(field.size == 4 ? is_nan<float>(&bytes[at])
              : field.size == 8
                  ? is_nan<double>(&bytes[at])
                  : std::isnan(model::to_number(number, bytes.subspan(at, field.size)))) ||
            !is_stored_by_kernel(*region, address + at))
          continue;
        ++count;
        if (!first || address + at < first->first) first = {address + at, field.size};
      }
    }
  }
  if (!first) return;
  const model::HostStack call = current_stack();
  if (++searches_[call] > most_searches) return;
  const Traced traced = trace(checks.regions(), first->first);
  if (!traced.origin && traced.is_whole) return;
  searches_[call] = most_searches;
  model::Finding finding = check::finding_at(
      call, model::Cause::origin_not_followed,
      {{"name", fmt::format("`{}`", handle->name)},
       {"nans", counted(count, "NaN")},
       {"element", fmt::format("`{}`", check::unwrapped_name(program, handle->name, handle->type,
                                                             static_cast<std::int64_t>(
                                                                 first->first - handle->address),
                                                             first->second))}});
  finding.count = count;
  if (traced.origin) explain(*traced.origin, finding);
  // One operation is one finding, however many copies its results reach.
  std::vector<model::HostPlace> identity{traced.origin ? model::HostPlace{finding.facts["line"]}
                                                       : finding.host_places[0]};
  checks.findings().add(std::move(finding), std::move(identity), std::nullopt);
}

}  // namespace smemlab::runtime
