#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "model/activity.h"
#include "model/cause.h"

namespace smemlab::model {

enum class FindingKind : std::uint8_t {
#define CHECK(identifier, name, severity) identifier,
#include "model/checks.def"
#undef CHECK
};

enum class Severity : std::uint8_t { error, warning, advice };

struct KindFacts {
  std::string_view name;
  Severity severity;
};

/// By `FindingKind`.
inline constexpr std::array finding_kinds{
#define CHECK(identifier, name, severity) KindFacts{name, Severity::severity},
#include "model/checks.def"  // NOLINT(readability-duplicate-include)
#undef CHECK
};

/// "uninitialized-read"
std::string_view name(FindingKind kind);
std::string_view name(Severity severity);
std::string_view name(Space space);
std::optional<FindingKind> finding_kind(std::string_view name);
constexpr Severity severity(FindingKind kind) {
  return finding_kinds[static_cast<std::size_t>(kind)].severity;
}

/// The warnings about what becomes of data, which a right program may well earn.
constexpr bool may_be_meant(FindingKind kind) {
  return severity(kind) == Severity::warning && kind != FindingKind::shadowed_variable;
}

/// By severity, and then in the order of the registry.
constexpr bool is_graver(FindingKind one, FindingKind other) {
  return std::pair(severity(one), one) < std::pair(severity(other), other);
}

/// A point in a run.
struct Moment {
  std::uint32_t launch = 0;  ///< `Launch::index`
  std::uint64_t block = 0;   ///< linear
  Position position = 0;

  auto operator<=>(const Moment&) const = default;
};

/// One thread's part in the first occurrence of a finding.
struct Witness {
  Moment moment;  ///< just after its event; the block may not have been kept that far
  std::uint32_t thread = 0;
  std::optional<MemoryAddress> address;  ///< in shared memory
};

/// Addresses in the host program's executable, innermost call first.
using HostStack = std::vector<std::uint64_t>;

/// A call in host code that one of a finding's facts stands for.
struct HostPlace {
  enum class Role : std::uint8_t { first_location, last_location, only_named };

  std::string fact;
  HostStack stack;
  Role role = Role::first_location;

  auto operator<=>(const HostPlace&) const = default;
};

/// By the names that `causes.def` gives them: elements, threads, lines and sizes, in the user's
/// terms.
using Facts = std::map<std::string, std::string>;

struct Finding {
  FindingKind kind = FindingKind::race;
  std::string message;  ///< the element, the threads and the lines; `code` stands in backticks
  std::string remedy;   ///< may be empty
  std::uint64_t count = 1;
  std::vector<Location> locations;
  std::vector<Witness> witnesses;  ///< the last is where to look; a race has two
  std::vector<Id> variables;  ///< for `shadowed_variable`: the inner, then the hidden if listed
  Space space = Space::shared;
  Cause cause = Cause::unknown;
  Facts facts;
  /// On their way from the checked program to the runner, which looks up their lines. Empty in a
  /// finished trace.
  std::vector<HostPlace> host_places;

  /// Sets the cause with its kind, and adds to the facts.
  void explain(Cause found, Facts more = {});
  /// Makes `message` and `remedy` of the cause and the facts, and drops the facts that they lack.
  /// The fact `schedule` says that only another order than the run's own showed the finding.
  void put_into_words();
  /// A kernel did not run.
  [[nodiscard]] bool is_failed_launch() const;
};

/// Marks lanes of one event of a kept block as occurrences of a kind of finding.
struct Fault {
  Position event = 0;
  LaneMask lanes = 0;
  FindingKind kind = FindingKind::race;
  Position other_event = 0;        ///< of a race: the other access that the lowest lane meets
  std::uint32_t other_thread = 0;  ///< and its thread

  /// The earlier access of a race. The race has not happened until the other one comes.
  [[nodiscard]] bool is_first_half() const { return other_event > event; }
};

}  // namespace smemlab::model
