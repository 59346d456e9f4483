#include "runs/result.h"

#include <fmt/format.h>

#include <algorithm>

#include "support/error.h"

namespace smemlab::runs {

using model::Problem;

bool Result::past_limit() const {
  return !done() && std::ranges::all_of(trace_.problems, [](const Problem& problem) {
    return problem.kind != Problem::Kind::not_done || problem.past_limit;
  });
}

void Result::insist_on_done() const {
  const auto cause = std::ranges::find(trace_.problems, Problem::Kind::not_done, &Problem::kind);
  if (cause == trace_.problems.end()) return;
  if (!cause->location.known()) throw NotDone(cause->message);
  throw NotDone(fmt::format("{}:{}: {}", trace_.program.files[cause->location.file].path,
                            cause->location.line, cause->message));
}

const model::Trace& Result::trace() const& {
  insist_on_done();
  return trace_;
}

model::Trace Result::trace() && {
  insist_on_done();
  return std::move(trace_);
}

}  // namespace smemlab::runs
