#include "ptx/debug/entries.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "model/json.h"
#include "support/error.h"

namespace smemlab::ptx {

using nlohmann::json;

// Lists, not objects: their names would be most of the text.
static void to_json(json& out, const Position& at) { out = {at.file, at.line, at.column}; }
static void from_json(const json& in, Position& at) { at = {in.at(0), in.at(1), in.at(2)}; }

static void to_json(json& out, const Binding& binding) {
  out = json::array({binding.from, binding.storage});
  if (binding.offset) out.push_back(*binding.offset);
}
static void from_json(const json& in, Binding& binding) {
  binding = {in.at(0), in.at(1)};
  if (in.size() > 2) binding.offset = in[2].get<std::uint32_t>();
}

static auto fields_of(auto& entry) {
  return std::tie(entry.tag, entry.parent, entry.children, entry.origin, entry.type, entry.name,
                  entry.symbol, entry.declared, entry.call, entry.begin, entry.end, entry.size,
                  entry.count, entry.offset, entry.bits, entry.encoding, entry.is_shared,
                  entry.is_inlined, entry.bindings);
}
static void to_json(json& out, const Entry& entry) {
  std::apply([&](const auto&... fields) { (out.push_back(fields), ...); }, fields_of(entry));
}
static void from_json(const json& in, Entry& entry) {
  std::size_t at = 0;
  std::apply([&](auto&... fields) { (in.at(at++).get_to(fields), ...); }, fields_of(entry));
}

void fail_damaged(std::string_view cause) {
  throw Error("the compiler's debug info can't be read: " + std::string(cause));
}

std::vector<Entry> read_entries(const Module& module) {
  if (!module.entries.empty()) return json::parse(module.entries);
  const auto info = module.sections.find(".debug_info");
  if (info == module.sections.end() || info->second.bytes.empty()) return {};
  return read_dwarf_entries(module);
}

std::string entries_comment(const std::vector<Entry>& entries) {
  return fmt::format("{}{}\n", entries_marker,
                     json(entries).dump(-1, ' ', true, json::error_handler_t::replace));
}

std::string with_entries_read(const std::string& ptx) {
  const std::vector<Entry> entries = read_entries(parse(ptx));
  if (entries.empty()) return ptx;
  // NVIDIA's compilers write the sections last.
  return ptx.substr(0, std::min(ptx.find("\n\t.section"), ptx.rfind(entries_marker))) +
         entries_comment(entries);
}

}  // namespace smemlab::ptx
