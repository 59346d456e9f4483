#pragma once

#include <future>

#include "check/checker.h"
#include "runtime/reruns/reruns.h"

namespace smemlab::runtime {

/// Settles, just after a launch, what only a second run of it can: whether unwritten values are
/// used, whether an index overflowed, and what other orders show.
class FollowUp {
 public:
  FollowUp(const Setup& setup, const Reruns& reruns) : setup_(setup), reruns_(reruns) {}

  /// Starts, on another thread, what needs nothing of the launch's first run.
  void begin(const device::SavedLaunch& saved);

  /// `saved` is null if the launch could not be saved. Returns whether later ones of its kernel are
  /// worth saving.
  bool take(check::Checker& checker, const model::Launch& launch, const device::SavedLaunch* saved,
            std::uint64_t accesses, const std::optional<device::LaunchFailure>& failure);

 private:
  struct OfKernel {
    std::optional<bool> may_use_unset;
    std::uint32_t launches = 0;
  };

  struct UnsetUses {
    std::vector<std::pair<std::uint64_t, model::BadValue>> by_block;
    bool is_whole = false;
  };

  void follow_unwritten(check::Checker& checker, const device::SavedLaunch* saved,
                        check::Checker::Suspects suspects);
  void follow_overflows(check::Checker& checker, const device::SavedLaunch& saved,
                        const std::set<std::uint64_t>& blocks) const;
  [[nodiscard]] bool may_use_unset(model::Id kernel);
  [[nodiscard]] UnsetUses follow_unset(const device::SavedLaunch& saved) const;
  [[nodiscard]] bool check_again(check::Checker& checker, const device::SavedLaunch& saved,
                                 model::Schedule schedule,
                                 std::initializer_list<model::FindingKind> kinds,
                                 const model::Facts& facts) const;
  void find_fault(check::Checker& checker, const device::SavedLaunch& saved) const;
  [[nodiscard]] bool check_other_orders(check::Checker& checker, const device::SavedLaunch& saved,
                                        std::uint64_t accesses) const;

  const Setup& setup_;
  const Reruns& reruns_;
  std::map<model::Id, OfKernel> kernels_;
  std::future<UnsetUses> unset_uses_;  ///< of the launch under way
  std::set<std::pair<model::Space, model::Location>> harmless_reads_;
  std::uint64_t spent_ops_ = 0;  ///< on those
};

}  // namespace smemlab::runtime
