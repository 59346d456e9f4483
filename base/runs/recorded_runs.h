#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <mutex>

#include "runs/runs.h"

namespace smemlab::runs {

/// Where a pack keeps a lesson's runs from one engine: the GPU, or the simulator for its steps
/// about one schedule.
std::filesystem::path recording_file(const std::filesystem::path& pack, const std::string& lesson,
                                     model::Engine engine);

/// Answers with the lessons' recordings, and so needs no toolkit.
class RecordedRuns final : public Runs {
 public:
  /// What was not recorded is left to `otherwise`, which must outlive this, or else is not done.
  explicit RecordedRuns(const Runs* otherwise = nullptr) : otherwise_(otherwise) {}

  /// The GPU's run with the same sources and parameters, or null. If the request asks for the
  /// simulator, a run with its schedule and seed goes first. Throws an `Error` for a damaged file.
  [[nodiscard]] std::shared_ptr<const model::Trace> find(const model::Request& request) const;

  void prepare(const model::Request& request, const Job& job) const override;
  [[nodiscard]] Machine machine(int device) const override;

 private:
  using Traces = std::shared_ptr<const std::vector<model::Trace>>;

  [[nodiscard]] model::Trace make_trace(const model::Request& request,
                                        const Job& job) const override;
  [[nodiscard]] const Runs& live() const;
  [[nodiscard]] Traces load(const std::filesystem::path& file) const;

  const Runs* otherwise_;
  mutable std::mutex mutex_;
  mutable std::map<std::filesystem::path, Traces> files_;  ///< each is read once
};

}  // namespace smemlab::runs
