#include "runtime/launch_stream.h"

#include "model/json.h"
#include "model/packing.h"

// A message is its size, a letter for its kind, and then a page or a report.
namespace smemlab::runtime {
namespace {

using model::get;
using model::get_array;
using model::put;
using model::put_array;
using model::take_count;

constexpr char page_message = 'P';
constexpr char report_message = 'R';

}  // namespace

void LaunchWriter::send(std::string_view message) {
  std::string framed;
  put_array(framed, message);
  sink_(framed);
  bytes_ += framed.size();
}

void LaunchWriter::put_memory(std::string& message, const device::SavedMemory& memory) {
  put(message, std::uint64_t{memory.size()});
  for (const device::SavedRegion& region : memory) {
    put(message, region.kind, region.start, region.size, region.is_constant, region.is_variable);
    put_array(message, region.symbol);
    put(message, std::uint64_t{region.names.size()});
    for (const model::Buffer& name : region.names) {
      put_array(message, name.name);
      put(message, name.type, name.address);
    }
    for (const auto& page : region.pages) {
      const auto [entry, is_new] = sent_.try_emplace(page, sent_.size());
      put(message, entry->second);
      if (!is_new) continue;
      std::string bytes;
      put(bytes, page_message, *page);
      send(bytes);
    }
  }
}

void LaunchWriter::write(const LaunchReport& report) {
  const device::SavedLaunch& saved = report.saved;
  std::string message;
  put(message, report_message, report.races, report.failed, saved.leftovers.clock, saved.heap_bytes,
      report.turn, report.accesses);
  put_array(message, report.use.pages);
  put_array(message, report.use.writers);
  put_array(message, report.not_saved);
  put_array(message, model::to_json_text(saved.launch));
  put_array(message, saved.leftovers.shared);
  put(message, std::uint64_t{saved.arguments.size()});
  for (const auto& argument : saved.arguments) put_array(message, argument);
  put_memory(message, saved.memory);
  put_memory(message, report.after);
  send(message);
}

void LaunchReader::feed(std::string_view bytes) {
  bytes_read += bytes.size();
  pending_ += bytes;
  std::string_view rest = pending_;
  for (std::uint64_t size = 0; rest.size() >= sizeof size;) {
    std::string_view message = rest;
    get(message, size);
    if (message.size() < size) break;
    read(model::take(message, size));
    rest = message;
  }
  pending_.erase(0, pending_.size() - rest.size());
}

device::SavedMemory LaunchReader::take_memory(std::string_view& message) const {
  device::SavedMemory memory(take_count(message));
  for (device::SavedRegion& region : memory) {
    get(message, region.kind, region.start, region.size, region.is_constant, region.is_variable);
    get_array(message, region.symbol);
    region.names.resize(take_count(message));
    for (model::Buffer& name : region.names) {
      get_array(message, name.name);
      get(message, name.type, name.address);
    }
    region.for_each_page([&](auto... /*place*/) {
      std::uint32_t page = 0;
      get(message, page);
      if (page >= pages_.size()) throw model::damaged("a saved launch lacks a page");
      region.pages.push_back(pages_[page]);
    });
  }
  return memory;
}

void LaunchReader::read(std::string_view message) {
  char kind = 0;
  get(message, kind);
  if (kind == page_message) {
    const auto page = std::make_shared<device::SavedPage>();
    get(message, *page);
    return pages_.push_back(page);
  }
  LaunchReport report;
  device::SavedLaunch& saved = report.saved;
  get(message, report.races, report.failed, saved.leftovers.clock, saved.heap_bytes, report.turn,
      report.accesses);
  get_array(message, report.use.pages);
  get_array(message, report.use.writers);
  get_array(message, report.not_saved);
  model::from_json_text(model::take(message, take_count(message)), saved.launch);
  get_array(message, saved.leftovers.shared);
  saved.arguments.resize(take_count(message));
  for (auto& argument : saved.arguments) get_array(message, argument);
  saved.memory = take_memory(message);
  report.after = take_memory(message);
  reports.push_back(std::move(report));
}

}  // namespace smemlab::runtime
