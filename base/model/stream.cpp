#include "model/stream.h"

#include <fmt/format.h>

#include <algorithm>
#include <memory>

#include "model/buffer_packing.h"
#include "model/format_1.h"
#include "model/format_2.h"
#include "model/json.h"
#include "model/packing.h"
#include "model/script.h"
#include "model/validate.h"
#include "support/files.h"

namespace smemlab::model {
namespace {

constexpr std::string_view magic = "smemtrace\r\n\x1A";
constexpr std::size_t tag_size = 4;
constexpr std::size_t chunk_header_size = tag_size + sizeof(std::uint32_t);
constexpr std::uint64_t max_file_bytes = 4ULL << 30;

/// Checks as much of the file's header as has arrived. Gives its version, or 0 if there is more.
std::uint32_t read_header(std::string_view& bytes) {
  if (!magic.starts_with(bytes.substr(0, magic.size()))) throw Error("this is not a smemlab trace");
  std::uint32_t version = 0;
  if (bytes.size() < magic.size() + sizeof version) return 0;
  take(bytes, magic.size());
  get(bytes, version);
  if (version == 0 || version > format_version) {
    throw Error(fmt::format("the trace has format {}, and this smemlab reads up to {}: update it",
                            version, format_version));
  }
  return version;
}

void read_readback(std::string_view payload, Readback& readback) {
  const std::size_t end = std::min(payload.find('\0'), payload.size());
  from_json_text(take(payload, end), readback);
  take(payload, 1);
  readback.bytes.assign(payload.begin(), payload.end());
}

}  // namespace

const FileKind trace_file{"a smemlab trace", ".smemtrace",
                          [](std::string_view start) { return start.starts_with(magic); },
                          Replace::always};

Writer::Writer(std::function<void(std::string_view)> sink, Codec pack)
    : sink_(std::move(sink)), pack_(pack) {
  std::string header(magic);
  put(header, format_version);
  sink_(header);
}

void Writer::write_chunk(std::string_view tag, std::string_view payload) {
  const std::string packed = pack_(payload);
  std::string chunk(tag);
  put(chunk, static_cast<std::uint32_t>(packed.size()));
  sink_(chunk + packed);
}

void Writer::begin_run() { write_chunk("RUN ", ""); }
void Writer::write(const Provenance& provenance) { write_chunk("ENGN", to_json_text(provenance)); }
void Writer::write(const Program& program) { write_chunk("PROG", to_json_text(program)); }
void Writer::write(const Coverage& coverage) { write_chunk("COVR", to_json_text(coverage)); }
void Writer::write(const std::vector<Finding>& findings) {
  write_chunk("FIND", to_json_text(findings));
}
void Writer::write(const std::vector<LineTotals>& lines) {
  write_chunk("LINE", to_json_text(lines));
}
void Writer::write(const HostActivity& host) { write_chunk("HOST", to_json_text(host)); }
void Writer::write(const ElementFate& fate) { write_chunk("ELEM", to_json_text(fate)); }
void Writer::write(const OutputChecks& outputs) { write_chunk("OUTP", to_json_text(outputs)); }
void Writer::write(const LaunchTotals& totals) { write_chunk("LTOT", to_json_text(totals)); }
void Writer::write(const Profile& profile) { write_chunk("PRFL", to_json_text(profile)); }
void Writer::write(const FetchedOutput& output) { write_chunk("FTCH", pack(output)); }
void Writer::write(const Launch& launch) { write_chunk("LNCH", to_json_text(launch)); }
void Writer::write(const Block& block) { write_chunk("BLCK", pack_block(block)); }
void Writer::write(const Problem& problem) { write_chunk("PROB", to_json_text(problem)); }
void Writer::write(const ScriptCall& call) { write_chunk("CALL", to_message_pack(call)); }
void Writer::end() { write_chunk("END ", ""); }

void Writer::write(const Readback& readback) {
  std::string payload = to_json_text(readback) + '\0';
  payload.append(readback.bytes.begin(), readback.bytes.end());
  write_chunk("BACK", payload);
}

void Writer::write(const Trace& trace, const std::function<bool(const Block&)>& keeps) {
  begin_run();
  write(trace.provenance);
  write(trace.program);
  for (const Launch& launch : trace.launches) write(launch);
  for (const Block& block : trace.blocks) {
    if (!keeps || keeps(block)) write(block);
  }
  write(trace.findings);
  write(trace.lines);
  for (const LaunchTotals& totals : trace.launch_totals) write(totals);
  for (const Profile& profile : trace.profiles) write(profile);
  write(trace.coverage);
  write(trace.host);
  if (trace.element) write(*trace.element);
  write(trace.outputs);
  if (trace.inspection && is_worth_storing(*trace.inspection))
    write_chunk("INSP", pack(*trace.inspection));
  for (const Readback& readback : trace.readbacks) write(readback);
  for (const Problem& problem : trace.problems) write(problem);
  write_chunk("RSLT", to_json_text(trace));
}

void Reader::feed(std::string_view bytes) {
  pending_ += bytes;
  std::string_view rest = pending_;
  if (version_ == 0) version_ = read_header(rest);
  while (version_ != 0 && rest.size() >= chunk_header_size) {
    std::string_view chunk = rest;
    const std::string_view tag = model::take(chunk, tag_size);
    std::uint32_t size = 0;
    get(chunk, size);
    if (chunk.size() < size) break;
    std::string payload = unpack_(model::take(chunk, size));
    // Chunks that replace earlier ones keep coming for as long as a program runs.
    if (tag != "FIND" && tag != "LINE" && tag != "COVR") unpacked_bytes_ += payload.size();
    if (unpacked_bytes_ > max_file_bytes) throw Error("the trace unpacks to more than 4 GiB");
    if (version_ == 1) migrate_from_format_1(tag, payload);
    if (version_ <= 2) migrate_from_format_2(tag, payload);
    read_chunk(tag, payload);
    rest = chunk;
  }
  pending_.erase(0, pending_.size() - rest.size());
}

void Reader::read_chunk(std::string_view tag, std::string_view payload) {
  complete_ = tag == "END ";
  if (tag == "RUN ") runs_.emplace_back();
  if (tag == "RUN " || tag == "END ") return;
  if (runs_.empty()) throw damaged("it doesn't start with a run");
  Trace& run = runs_.back();
  if (tag == "ENGN") return from_json_text(payload, run.provenance);
  if (tag == "PROG") return from_json_text(payload, run.program);
  if (tag == "COVR") return from_json_text(payload, run.coverage);
  if (tag == "FIND") return from_json_text(payload, run.findings);
  if (tag == "LINE") return from_json_text(payload, run.lines);
  if (tag == "HOST") return from_json_text(payload, run.host);
  if (tag == "ELEM") return from_json_text(payload, run.element.emplace());
  if (tag == "OUTP") return from_json_text(payload, run.outputs);
  if (tag == "RSLT") return from_json_text(payload, run);
  if (tag == "LNCH") return from_json_text(payload, run.launches.emplace_back());
  if (tag == "PROB") return from_json_text(payload, run.problems.emplace_back());
  if (tag == "BACK") return read_readback(payload, run.readbacks.emplace_back());
  if (tag == "LTOT") return from_json_text(payload, run.launch_totals.emplace_back());
  if (tag == "PRFL") return from_json_text(payload, run.profiles.emplace_back());
  if (tag == "FTCH") return run.fetched.push_back(unpack_output(run.program, payload));
  if (tag == "INSP") return void(run.inspection = unpack_inspection(run.program, payload));
  if (tag == "BLCK") return run.blocks.push_back(unpack_block(payload));
  if (tag == "CALL") {
    if (!run.script) run.script = std::make_shared<Script>();
    return from_message_pack(payload, run.script->calls.emplace_back());
  }
  throw damaged("a chunk is of no known kind");
}

std::vector<Trace> Reader::take() {
  for (Trace& run : runs_) {
    std::ranges::sort(run.launches, {}, &Launch::index);
    std::ranges::sort(run.blocks, {},
                      [](const Block& block) { return std::pair(block.launch, block.index); });
    validate(run);
  }
  return std::move(runs_);
}

std::string file_bytes(std::span<const Trace> runs) {
  std::string bytes;
  Writer writer([&](std::string_view chunk) { bytes += chunk; });
  for (const Trace& run : runs) writer.write(run);
  writer.end();
  return bytes;
}

std::vector<Trace> load(const std::filesystem::path& path) {
  const std::string bytes = read_file(path, max_file_bytes);
  try {
    if (bytes.empty()) throw Error("the file is empty");
    Reader reader;
    reader.feed(bytes);
    if (!reader.complete()) throw Error("the trace is cut short; copy or record it again");
    std::vector<Trace> runs = reader.take();
    if (runs.empty()) throw damaged("it holds no run");
    for (Trace& run : runs) run.provenance.recorded = true;
    return runs;
  } catch (const Error& error) {
    throw Error(fmt::format("{}: {}", path.string(), error.what()));
  }
}

}  // namespace smemlab::model
