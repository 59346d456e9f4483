#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace smemlab::model {

enum class FindingKind : std::uint8_t;

/// Why a finding came about. `causes.def` has each one's words.
enum class Cause : std::uint8_t {
  unknown,  ///< of a finding from a trace of format 1 or 2
#define KIND(kind)
#define MESSAGE(text)
#define CAUSE(identifier, remedy) identifier,
#include "model/causes.def"
#undef KIND
#undef MESSAGE
#undef CAUSE
};

struct CauseWords {
  Cause cause = Cause::unknown;
  std::string name;  ///< "lost-update"
  FindingKind kind{};
  // These two have the names of facts in braces.
  std::string_view message;
  std::string_view remedy;
};

/// All but `unknown`.
std::span<const CauseWords> all_causes();
const CauseWords& words_of(Cause cause);
std::string_view name(Cause cause);
std::optional<Cause> cause_named(std::string_view name);

}  // namespace smemlab::model
