#pragma once

#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "model/compression.h"
#include "model/trace.h"
#include "support/output_file.h"

/// The `.smemtrace` format (docs/contributing/formats.md). A running program reports in the same
/// format, a chunk at a time, so that what it wrote before a crash can still be read.
namespace smemlab::model {

extern const FileKind trace_file;

/// What a chunk's bytes go through. A page compresses its runs as a whole instead.
using Codec = std::string (*)(std::string_view bytes);
inline std::string as_it_is(std::string_view bytes) { return std::string(bytes); }

/// Turns parts of a trace into chunks. Not thread-safe.
class Writer {
 public:
  /// `sink` receives the file's header at once, and then each whole chunk.
  explicit Writer(std::function<void(std::string_view)> sink, Codec pack = compress);

  /// Starts a run. What follows belongs to it; the program comes before all that refers to it.
  void begin_run();

  // These replace what was written before.
  void write(const Provenance& provenance);
  void write(const Program& program);
  void write(const Coverage& coverage);
  void write(const std::vector<Finding>& findings);
  void write(const std::vector<LineTotals>& lines);
  void write(const HostActivity& host);
  void write(const ElementFate& fate);
  void write(const OutputChecks& outputs);

  // These add to it. A launch comes before its blocks.
  void write(const LaunchTotals& totals);
  void write(const Profile& profile);
  void write(const FetchedOutput& output);
  void write(const Launch& launch);
  void write(const Block& block);
  void write(const Readback& readback);
  void write(const Problem& problem);
  void write(const ScriptCall& call);

  /// A whole run, `begin_run` included, with the blocks that `keeps` chooses or else with all.
  void write(const Trace& trace, const std::function<bool(const Block&)>& keeps = {});

  /// Marks the file as complete.
  void end();

 private:
  void write_chunk(std::string_view tag, std::string_view payload);

  std::function<void(std::string_view)> sink_;
  Codec pack_;
};

/// Builds runs from bytes as they arrive. Throws `Error` on anything damaged or foreign.
class Reader {
 public:
  explicit Reader(Codec unpack = decompress) : unpack_(unpack) {}

  void feed(std::string_view bytes);

  [[nodiscard]] bool complete() const { return complete_; }

  /// The runs, with their launches and blocks in order, checked by `validate`.
  std::vector<Trace> take();

 private:
  void read_chunk(std::string_view tag, std::string_view payload);

  Codec unpack_;
  std::string pending_;
  std::vector<Trace> runs_;
  std::uint64_t unpacked_bytes_ = 0;
  std::uint32_t version_ = 0;  ///< until the header has arrived
  bool complete_ = false;
};

inline bool is_trace_file(const std::filesystem::path& path) {
  return path.extension() == ".smemtrace";
}

/// A file holds one run from `check`, or one for each stage of a lesson.
std::string file_bytes(std::span<const Trace> runs);

/// At least one run, each marked as recorded. Runs none of the program's code.
std::vector<Trace> load(const std::filesystem::path& path);

}  // namespace smemlab::model
