#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <vector>

#include "check/host/stream_order.h"
#include "model/finding.h"

namespace smemlab::check {

/// A finding that no block's log holds.
struct HostFinding {
  model::Finding finding;
  std::uint32_t launches = 0;  ///< that came before it
};

/// Counts alike findings as one. Thread-safe.
class HostFindings {
 public:
  /// Findings are alike if they have one cause and the same places.
  void add(model::Finding finding);
  /// The same, but they are told apart by `identity`, and counted once for each `occasion`.
  void add(model::Finding finding, std::vector<model::HostPlace> identity,
           std::optional<Turn> occasion);
  void count_launch();

  [[nodiscard]] std::vector<HostFinding> all() const;

 private:
  using Identity =
      std::tuple<model::Cause, std::vector<model::HostPlace>, std::vector<model::Location>>;

  void add(model::Finding finding, Identity identity, std::optional<Turn> occasion);

  mutable std::mutex mutex_;
  std::vector<HostFinding> findings_;
  std::map<Identity, std::pair<std::size_t, std::optional<Turn>>>
      known_;  ///< an index, and the last occasion
  std::uint32_t launches_ = 0;
};

/// A finding about a call, which `{call}` names.
model::Finding finding_at(model::HostStack call, model::Cause cause, model::Facts facts = {});

}  // namespace smemlab::check
