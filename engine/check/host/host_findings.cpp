#include "check/host/host_findings.h"

#include <algorithm>

namespace smemlab::check {
namespace {

constexpr std::ptrdiff_t most_of_a_kind = 32;

}  // namespace

void HostFindings::add(model::Finding finding) {
  Identity identity(finding.cause, finding.host_places, finding.locations);
  add(std::move(finding), std::move(identity), std::nullopt);
}

void HostFindings::add(model::Finding finding, std::vector<model::HostPlace> identity,
                       std::optional<Turn> occasion) {
  const model::Cause cause = finding.cause;
  add(std::move(finding), Identity(cause, std::move(identity), std::vector<model::Location>()),
      occasion);
}

void HostFindings::add(model::Finding finding, Identity identity, std::optional<Turn> occasion) {
  const std::scoped_lock lock(mutex_);
  if (const auto known = known_.find(identity); known != known_.end()) {
    auto& [index, last] = known->second;
    if (std::exchange(last, occasion) != occasion || !occasion)
      findings_[index].finding.count += finding.count;
    return;
  }
  if (std::ranges::count(findings_, finding.kind, [](const HostFinding& each) {
        return each.finding.kind;
      }) == most_of_a_kind)
    return;
  known_[std::move(identity)] = {findings_.size(), occasion};
  findings_.push_back({std::move(finding), launches_});
}

void HostFindings::count_launch() {
  const std::scoped_lock lock(mutex_);
  ++launches_;
}

std::vector<HostFinding> HostFindings::all() const {
  const std::scoped_lock lock(mutex_);
  return findings_;
}

model::Finding finding_at(model::HostStack call, model::Cause cause, model::Facts facts) {
  model::Finding finding{.space = model::Space::global, .host_places = {{"call", std::move(call)}}};
  finding.explain(cause, std::move(facts));
  return finding;
}

}  // namespace smemlab::check
