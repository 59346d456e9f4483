#include "tests/wasm/engine.h"

#include <fmt/format.h>

#include "process/process.h"
#include "support/files.h"
#include "tests/common/paths.h"

namespace smemlab::test {
namespace {

std::vector<model::Trace> runs_in(std::string_view showings) {
  if (showings.empty()) return {};
  model::Reader reader(model::as_it_is);
  reader.feed(showings.substr(showings.find('\0') + 1));
  return reader.take();
}

}  // namespace

std::vector<Worked> work_as_wasm(const web::Kit* kit, const nlohmann::json& requests) {
  const TemporaryFolder folder;
  if (kit != nullptr) write_file(folder.path() / "kit", model::compress_well(kit->bytes()));
  write_file(folder.path() / "requests.json", requests.dump());
  const process::Finished node = process::run_tool(
      {{SMEMLAB_NODE, data("wasm/work.mjs"), share_folder() / "web" / "site", folder.path()}},
      std::chrono::minutes(8));
  if (node.status != 0) throw Error(node.output);
  std::vector<Worked> all;
  for (const auto& fields : nlohmann::json::parse(read_file(folder.path() / "replies.json"))) {
    const std::filesystem::path showings = folder.path() / std::to_string(all.size());
    all.push_back({fields, runs_in(fields.contains("error") ? "" : read_file(showings))});
  }
  return all;
}

Worked worked(const web::Reply& reply) { return {reply.fields, runs_in(reply.showings.bytes())}; }

std::vector<std::string> findings_of(const model::Trace& trace) {
  std::vector<std::string> lines;
  for (const model::Finding& finding : trace.findings) {
    std::string& line = lines.emplace_back(
        fmt::format("{} {} times: {}", name(finding.cause), finding.count, finding.message));
    for (const model::Location place : finding.locations)
      line += fmt::format(" {}:{}", trace.program.files.at(place.file).path, place.line);
  }
  for (const model::Problem& problem : trace.problems) {
    if (problem.kind != model::Problem::Kind::note) lines.push_back(problem.message);
  }
  return lines;
}

std::vector<std::vector<std::uint8_t>> outputs_of(const model::Trace& trace) {
  std::vector<std::vector<std::uint8_t>> outputs;
  outputs.reserve(trace.readbacks.size());
  for (const model::Readback& readback : trace.readbacks) outputs.push_back(readback.bytes);
  return outputs;
}

}  // namespace smemlab::test
