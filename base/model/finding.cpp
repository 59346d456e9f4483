#include "model/finding.h"

#include <algorithm>
#include <array>

namespace smemlab::model {
namespace {

constexpr std::array<std::string_view, 3> severity_names{"error", "warning", "advice"};

}  // namespace

std::string_view name(FindingKind kind) {
  return finding_kinds.at(static_cast<std::size_t>(kind)).name;
}

std::string_view name(Severity severity) {
  return severity_names.at(static_cast<std::size_t>(severity));
}

std::string_view name(Space space) {
  constexpr std::array<std::string_view, 4> names{"shared", "global", "constant", "local"};
  return names.at(static_cast<std::size_t>(space));
}

std::optional<FindingKind> finding_kind(std::string_view name) {
  const auto* found = std::ranges::find(finding_kinds, name, &KindFacts::name);
  if (found == finding_kinds.end()) return std::nullopt;
  return static_cast<FindingKind>(found - finding_kinds.begin());
}

}  // namespace smemlab::model
