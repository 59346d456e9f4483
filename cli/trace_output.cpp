#include "cli/trace_output.h"

#include <algorithm>

#include "cli/terminal.h"
#include "model/stream.h"
#include "support/error.h"

namespace smemlab::cli {

TraceOutput::TraceOutput(const Options& options,
                         const std::vector<std::filesystem::path>& more_inputs) {
  if (options.trace.empty()) return;
  std::vector<std::filesystem::path> inputs = options.inputs();
  inputs.insert(inputs.end(), more_inputs.begin(), more_inputs.end());
  file_.emplace(options.trace, model::trace_file, std::move(inputs));
}

std::vector<model::Trace> TraceOutput::save(std::vector<runs::Result> results) const {
  const bool done = std::ranges::all_of(results, &runs::Result::done);
  std::vector<model::Trace> traces;
  traces.reserve(results.size());
  for (runs::Result& result : results) traces.push_back(std::move(result).so_far());
  if (!file_) return traces;
  try {
    if (!done && file_->occupied()) throw Error(file_->path().string() + " was left as it was");
    write_output(*file_, model::file_bytes(traces));
  } catch (const Error& error) {
    traces.back().problems.push_back({model::Problem::Kind::not_done, error.what()});
  }
  return traces;
}

}  // namespace smemlab::cli
