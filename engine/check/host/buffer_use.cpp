#include "check/host/buffer_use.h"

#include <fmt/format.h>

#include <numeric>

#include "check/host/overlap.h"
#include "check/wording.h"
#include "model/values.h"
#include "support/text.h"

namespace smemlab::check {
namespace {

/// A shorter period is taken for the members of a record, as in RGBA pixels.
constexpr std::uint64_t shortest_row = 8;
constexpr std::size_t most_stretches = std::size_t{1} << 20;

std::uint64_t length_of(std::span<const Stretch> stretches) {
  return std::accumulate(
      stretches.begin(), stretches.end(), std::uint64_t{0},
      [](std::uint64_t sum, const Stretch& each) { return sum + each.end - each.begin; });
}

void keep(PageMask& bytes, const PageMask& kept) {
  for (std::size_t at = 0; at < bytes.size(); ++at) bytes[at] &= kept[at];
}

void remove(PageMask& bytes, const PageMask& removed) {
  for (std::size_t at = 0; at < bytes.size(); ++at) bytes[at] &= ~removed[at];
}

}  // namespace

BufferUse::BufferUse(const ProgramIndex& program_index, const Regions& regions, Region& region)
    : program_index_(program_index), region_(region), handle_(regions.result_handle(region)) {
  if (handle_ != nullptr && handle_->name.empty()) handle_ = nullptr;
  if (handle_ != nullptr) type_ = regions.element_type(*handle_);
  if (type_ != model::no_id) stride_ = std::max(program_index.program().types[type_].size, 1U);
}

template <typename Choose>
void BufferUse::find_elements(Stretch bytes, Choose choose, std::vector<Stretch>& found) const {
  Stretch open;
  const auto close = [&] {
    const Stretch whole{(open.begin - region_.start + stride_ - 1) / stride_,
                        (open.end - region_.start) / stride_};
    if (open.end == 0 || whole.begin >= whole.end) return;
    if (!found.empty() && (found.back().end == whole.begin || found.size() == most_stretches)) {
      found.back().end += whole.end - whole.begin;
    } else {
      found.push_back(whole);
    }
  };
  for_each_page(bytes.begin, bytes.end - bytes.begin, [&](std::uint64_t address, PageMask& some) {
    static const Page unused;
    const std::unique_ptr<Page>& page = region_.page_slot(address);
    choose(address, page ? *page : unused, some);
    if (is_empty(some)) return;
    for (std::uint64_t segment = address; ByteMask rest : some) {
      while (rest != 0) {
        const unsigned first = std::countr_zero(rest);
        const unsigned count = std::countr_one(rest >> first);
        rest &= ~byte_mask(first, count);
        if (open.end != segment + first) {
          close();
          open.begin = segment + first;
        }
        open.end = segment + first + count;
      }
      segment += segment_size;
    }
  });
  close();
}

std::string BufferUse::name() const {
  return handle_ == nullptr ? "device memory" : fmt::format("`{}`", handle_->name);
}

std::string BufferUse::element(std::uint64_t index) const {
  if (type_ == model::no_id) return fmt::format("byte {}", index);
  const auto offset =
      static_cast<std::int64_t>(region_.start + (index * stride_) - handle_->address);
  return fmt::format("`{}`", unwrapped_name(program_index_.program(), handle_->name, handle_->type,
                                            offset, stride_));
}

std::string BufferUse::describe(std::span<const Stretch> elements) const {
  const std::uint64_t count = length_of(elements);
  std::string first = element(elements.front().begin);
  if (count == 1) return first;
  if (elements.size() > 1) return fmt::format("{} of them, from {} on", with_commas(count), first);
  return fmt::format("the {} from {} to {}", with_commas(count), first,
                     element(elements.front().end - 1));
}

/// Nothing unless they are one stretch, or the same columns of every row.
std::optional<std::string> BufferUse::describe_pattern(std::span<const Stretch> elements,
                                                       std::uint64_t among) const {
  if (elements.empty() || length_of(elements) >= among) return std::nullopt;
  if (elements.size() == 1) return describe(elements);
  const std::uint64_t columns = elements[0].end - elements[0].begin;
  const std::uint64_t step = elements[1].begin - elements[0].begin;
  for (std::size_t row = 0; row < elements.size(); ++row) {
    const std::uint64_t begin = elements[0].begin + (row * step);
    if (elements[row] != Stretch{begin, begin + columns}) return std::nullopt;
  }
  const std::uint64_t width = among / elements.size();
  if (among % elements.size() != 0 || width < shortest_row || width < columns + 2 ||
      (width != step && region_.usage.pitch == 0))
    return std::nullopt;
  return fmt::format("{} in each row of {}, from {} on", with_commas(columns), with_commas(width),
                     element(elements[0].begin));
}

void BufferUse::check_download(std::span<const Stretch> rows, const model::HostStack& call,
                               HostFindings& findings) const {
  if (region_.all_written) return;
  std::vector<Stretch> missing;
  const Usage& usage = region_.usage;
  const auto find_unwritten = [&](Stretch row) {
    find_elements(
        row,
        [](std::uint64_t /*address*/, const Page& page, PageMask& bytes) {
          remove(bytes, page.written);
        },
        missing);
  };
  const bool is_flat =
      rows.size() == 1 && usage.pitch > usage.width && length_of(rows) > usage.pitch;
  // The host may fetch whole rows with their gaps, and step by the pitch itself.
  const bool has_whole_rows = is_flat && length_of(rows) == region_.size;
  for (const Stretch row : rows) {
    if (!has_whole_rows) find_unwritten(row);
    for (std::uint64_t start = row.begin; has_whole_rows && start < row.end; start += usage.pitch)
      find_unwritten({start, start + usage.width});
  }
  const Work* launch = usage.last_launch.get();
  // A library may leave gaps in what it fetches for itself.
  if (missing.empty() || (launch != nullptr && handle_ == nullptr)) return;
  const std::uint64_t fetched = length_of(rows) / stride_;
  const std::uint64_t written = fetched - length_of(missing);
  model::Finding finding =
      finding_at(call, model::Cause::output_never_passed,
                 {{"elements", counted(fetched, type_ == model::no_id ? "byte" : "element")},
                  {"name", name()},
                  {"missing", written == 0 ? "any of them" : describe(missing)}});
  if (launch != nullptr) {
    const bool lacks_a_block = missing.size() == 1 && missing[0].begin == written &&
                               written == launch->threads &&
                               fetched - written < launch->block_threads;
    finding.explain(is_flat && !has_whole_rows ? model::Cause::flat_copy_of_rows
                    : lacks_a_block            ? model::Cause::grid_too_small
                                               : model::Cause::output_partly_written,
                    {{"kernel", launch->name}, {"threads", counted(launch->threads, "thread")}});
    finding.host_places.push_back({"launch", launch->call});
  }
  findings.add(std::move(finding));
}

bool BufferUse::check_size(const Transfers& transfers, HostFindings& findings) const {
  const std::uint64_t size = transfers.ranges.bytes();
  if (stride_ == 1 || transfers.fills_host_buffer || size * stride_ != region_.size ||
      !transfers.ranges.holds(region_.start, 1))
    return false;
  findings.add(finding_at(transfers.call, model::Cause::size_in_elements,
                          {{"size", with_commas(size)},
                           {"name", name()},
                           {"width", with_commas(stride_)},
                           {"type", program_index_.program().types[type_].name}}));
  return true;
}

template <typename Unused>
void BufferUse::check_rest(model::Cause cause, const Transfers& transfers, LineId line,
                           std::uint64_t bytes, Unused unused, HostFindings& findings) const {
  if (line == 0 || transfers.ranges.bytes() == 0) return;
  std::vector<Stretch> rest;
  find_elements({region_.start, region_.start + region_.size}, unused, rest);
  const auto pattern = describe_pattern(rest, bytes / stride_);
  if (!pattern) return;
  const model::Location place = program_index_.location(line);
  model::Finding finding =
      finding_at(transfers.call, cause,
                 {{"elements", counted(bytes / stride_, "element")},
                  {"name", name()},
                  {"missing", *pattern},
                  {"line", line_name(program_index_.program(), place, place)}});
  finding.locations = {place};
  if (cause == model::Cause::input_partly_read)
    finding.host_places[0].role = model::HostPlace::Role::last_location;
  findings.add(std::move(finding));
}

void BufferUse::check_fill(HostFindings& findings) const {
  const auto& [value, call] = region_.usage.small_fill;
  const model::Type& type = program_index_.program().types[type_];
  if (value == 0 || type.kind != model::Type::Kind::floating) return;
  const std::vector<std::uint8_t> bytes(type.size, value);
  findings.add(finding_at(call, model::Cause::memset_as_fill,
                          {{"value", fmt::to_string(+value)},
                           {"type", fmt::format("`{}`", type.name)},
                           {"result", fmt::format("{:.2g}", model::to_number(type, bytes))}}));
}

void BufferUse::check_life(HostFindings& findings) const {
  const Usage& usage = region_.usage;
  if (type_ == model::no_id || usage.is_used_elsewhere) return;
  check_fill(findings);
  if (region_.is_variable) check_size(usage.uploads, findings);
  if (region_.is_variable || region_.kind != model::Allocation::Kind::device) return;
  if (!check_size(usage.uploads, findings)) {
    check_rest(
        model::Cause::input_partly_read, usage.uploads, usage.read_line,
        usage.uploads.ranges.bytes(),
        [&](std::uint64_t address, const Page& page, PageMask& bytes) {
          remove(bytes, page.read);
          remove(bytes, page.stored);
          if (!is_empty(bytes)) keep(bytes, usage.uploads.ranges.in_page(address));
        },
        findings);
  }
  if (usage.stored_bytes > usage.downloads.ranges.bytes() && check_size(usage.downloads, findings))
    return;
  check_rest(
      model::Cause::output_partly_fetched, usage.downloads, usage.write_line, usage.stored_bytes,
      [&](std::uint64_t address, const Page& page, PageMask& bytes) {
        keep(bytes, page.stored);
        remove(bytes, page.read);
        if (!is_empty(bytes)) remove(bytes, usage.downloads.ranges.in_page(address));
      },
      findings);
}

}  // namespace smemlab::check
