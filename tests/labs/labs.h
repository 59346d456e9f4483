#pragma once

#include "presentation/versions.h"
#include "tests/runner/requests.h"

namespace smemlab::test {

/// As the window runs a program. A lab's right output is in its `ref`.
inline model::Request lab_request(const std::string& name, const std::string& output = {}) {
  model::Request request = simulate(test::data("labs/programs/" + name + ".cu"));
  request.second_looks = presentation::looks_for_viewing;
  if (!output.empty()) request.expectations.list = {model::Expectation::parse(output + "=ref")};
  return request;
}

inline model::Trace inspected(const model::Request& request) {
  model::Trace trace = runner::run(request);
  add_inspection(trace, {});
  return trace;
}

}  // namespace smemlab::test
