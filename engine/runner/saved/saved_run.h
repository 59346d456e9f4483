#pragma once

#include <mutex>

#include "model/trace.h"
#include "runtime/launch_stream.h"
#include "runtime/protocol.h"

namespace smemlab::runner {

/// What a launch did, as far as anything outside it can tell.
struct Effect {
  std::optional<model::Problem> failure;
  device::SavedMemory memory;
  std::vector<std::string> printed;  ///< sorted lines, since threads may print in any order

  [[nodiscard]] bool done() const {
    return !failure || failure->kind != model::Problem::Kind::not_done;
  }
};

/// The saved launches of one run, and its device code. They run again on the simulator, in this
/// process, so nothing of the host program runs or changes. Thread-safe.
class SavedRun final : public model::SavedLaunches {
 public:
  using Clock = std::chrono::steady_clock;

  /// `files` keeps those that the setup names.
  SavedRun(std::shared_ptr<const void> files, runtime::Setup setup,
           std::vector<runtime::LaunchReport> reports, std::uint64_t bytes);

  [[nodiscard]] const runtime::Setup& setup() const { return setup_; }
  [[nodiscard]] std::span<const runtime::LaunchReport> reports() const { return reports_; }
  [[nodiscard]] std::shared_ptr<const ptx::Image> image() const;
  [[nodiscard]] const model::Program& program() const { return image()->program; }

  /// The run's time limit, counted from now.
  [[nodiscard]] Clock::time_point deadline() const;

  /// Runs a launch without checks. Throws `Cancelled`.
  [[nodiscard]] Effect run(const runtime::LaunchReport& report, model::Schedule schedule,
                           std::uint64_t seed, Clock::time_point deadline, const Job& job) const;

  [[nodiscard]] bool has(std::uint32_t launch) const override;
  [[nodiscard]] model::Block block(std::uint32_t launch, std::uint64_t index,
                                   const Job& job) const override;
  [[nodiscard]] std::vector<std::uint32_t> launches_with_buffers() const override;
  [[nodiscard]] model::Launch launch(std::uint32_t index) const override;
  [[nodiscard]] std::vector<model::BufferState> buffers(std::uint32_t launch) const override;
  [[nodiscard]] model::Formula formula(std::uint32_t launch, const model::Element& element,
                                       model::Terms terms, const Job& job) const override;
  [[nodiscard]] std::uint64_t bytes() const override { return bytes_; }

  /// Throws an `Error` unless it is one of `launches_with_buffers`.
  [[nodiscard]] const runtime::LaunchReport& report_with_buffers(std::uint32_t launch) const;
  /// Null unless it is one of those.
  [[nodiscard]] const runtime::LaunchReport* report_of_turn(std::uint32_t turn) const;

 private:
  [[nodiscard]] const device::SavedLaunch* find(std::uint32_t launch) const;

  std::shared_ptr<const void> files_;
  runtime::Setup setup_;
  std::vector<runtime::LaunchReport> reports_;
  std::map<std::uint32_t, const runtime::LaunchReport*> with_buffers_;  ///< by turn
  std::uint64_t bytes_;
  mutable std::mutex mutex_;
  mutable std::shared_ptr<const ptx::Image> image_;  ///< linked when it is first needed
};

}  // namespace smemlab::runner
