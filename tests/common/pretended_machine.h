#pragma once

#include <functional>

#include "runs/runs.h"
#include "tests/common/local_runs.h"

namespace smemlab::test {

/// Claims to be the machine that a test says. Its runs are real unless `make` is replaced.
class PretendedMachine final : public runs::Runs {
 public:
  void prepare(const model::Request& request, const Job& job) const override {
    local_runs.prepare(request, job);
  }
  [[nodiscard]] runs::Machine machine(int) const override { return claim; }

  runs::Machine claim;
  std::function<model::Trace(const model::Request&, const Job&)> make =
      [](const model::Request& request, const Job& job) {
        return local_runs.run(request, job).so_far();
      };

 private:
  [[nodiscard]] model::Trace make_trace(const model::Request& request,
                                        const Job& job) const override {
    return make(request, job);
  }
};

}  // namespace smemlab::test
