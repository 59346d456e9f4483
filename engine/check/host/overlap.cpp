#include "check/host/overlap.h"

#include <fmt/format.h>

#include "check/wording.h"

namespace smemlab::check {
namespace {

std::string stream_name(model::StreamId stream) {
  if (stream == model::legacy_stream) return "the default stream";
  if (stream == model::per_thread_stream) return "the thread's own stream";
  return fmt::format("stream {}", stream - model::per_thread_stream);
}

void add_side(const std::string& which, const Overlap::Side& side, const model::Program& program,
              model::Finding& finding) {
  finding.facts[which] = side.work.name;
  finding.facts[which + "_stream"] = stream_name(side.work.turn.stream);
  if (!side.work.launch) return finding.host_places.push_back({which + "_line", side.work.call});
  if (side.line.known() && std::ranges::count(finding.locations, side.line) == 0)
    finding.locations.push_back(side.line);
  finding.facts[which + "_line"] = line_name(
      program, side.line, finding.locations.empty() ? side.line : finding.locations.front());
}

}  // namespace

model::Finding describe_overlap(const Overlap& overlap, model::Cause cause,
                                const model::Program& program) {
  model::Finding finding{.space = model::Space::global};
  const auto& [earlier, later, element] = overlap;
  add_side("later", later, program, finding);
  add_side("earlier", earlier, program, finding);
  const bool waits_for_all = earlier.work.turn.stream == model::legacy_stream;
  finding.explain(
      cause, {{"verb", verb(later.kind)},
              {"earlier_verb", verb(earlier.kind)},
              {"element", element.text},
              {"work", earlier.work.launch ? "A launch" : "That call"},
              {"wait", waits_for_all ? "cudaDeviceSynchronize()" : "cudaStreamSynchronize(stream)"},
              {"non_blocking",
               waits_for_all || later.work.turn.stream == model::legacy_stream
                   ? " A `cudaStreamNonBlocking` stream is not ordered with the default stream."
                   : ""}});
  return finding;
}

}  // namespace smemlab::check
