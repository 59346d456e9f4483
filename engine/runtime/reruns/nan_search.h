#pragma once

#include <deque>

#include "check/host/host_checks.h"
#include "runtime/core/memory.h"
#include "runtime/reruns/reruns.h"

namespace smemlab::runtime {

/// Finds the NaNs that reach the host, and follows the first back to the operation that made it.
class NanSearch {
 public:
  explicit NanSearch(const Reruns& reruns) : reruns_(reruns) {}

  /// Keeps the last launch, for as long as it is among the latest. `saved` may be null.
  void remember(const check::HostChecks& checks, const device::SavedLaunch* saved);

  /// The host has got these rows, by the call that is being served.
  void look_at(check::HostChecks& checks, std::span<const ArrivedRow> rows);

 private:
  struct Writer {
    device::SavedLaunch saved;
    std::set<device::Address> regions;  ///< the starts of those that it wrote
    std::uint64_t bytes = 0;            ///< of those
  };

  struct Origin {
    model::BadValue value;
    model::Launch launch;
    std::uint64_t block = 0;
  };

  struct Traced {
    std::optional<Origin> origin;
    bool is_whole = true;  ///< so without an origin, the value came from the host
  };

  [[nodiscard]] Traced trace(check::Regions& regions, device::Address address) const;
  void explain(const Origin& origin, model::Finding& finding) const;

  const Reruns& reruns_;
  std::deque<Writer> writers_;  ///< the latest first
  std::uint64_t kept_bytes_ = 0;
  std::optional<std::uint32_t> last_lost_;         ///< the latest launch that is not among them
  std::map<model::HostStack, unsigned> searches_;  ///< by call
};

}  // namespace smemlab::runtime
