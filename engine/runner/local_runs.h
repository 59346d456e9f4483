#pragma once

#include "runner/quick_edits.h"
#include "runs/runs.h"

namespace smemlab::runner {

/// Compiles and runs on this machine.
class LocalRuns final : public runs::Runs {
 public:
  /// Where `prepare` leaves what it builds.
  enum class Keep : std::uint8_t {
    in_cache,
    in_installation,  ///< as well: every user finds it there, even one without a toolkit
  };

  explicit LocalRuns(Keep keep = Keep::in_cache) : keep_(keep) {}

  void prepare(const model::Request& request, const Job& job) const override;
  [[nodiscard]] runs::Machine machine(int device) const override;

 private:
  [[nodiscard]] model::Trace make_trace(const model::Request& request,
                                        const Job& job) const override;

  Keep keep_;
  mutable QuickEdits quick_edits_;
};

}  // namespace smemlab::runner
