#include "model/cause.h"

#include <algorithm>
#include <vector>

#include "model/finding.h"

namespace smemlab::model {
namespace {

const std::vector<CauseWords>& cause_table() {
  static const auto& table = *new auto([] {  // never destroyed, since a program reports at its exit
    std::vector<CauseWords> all{{.name = "unknown"}};
    FindingKind kind{};
    std::string_view message;
#define KIND(identifier) kind = FindingKind::identifier;
#define MESSAGE(text) message = text;
#define CAUSE(identifier, remedy) \
  all.push_back({Cause::identifier, #identifier, kind, message, remedy});
#include "model/causes.def"
#undef KIND
#undef MESSAGE
#undef CAUSE
    for (CauseWords& each : all) std::ranges::replace(each.name, '_', '-');
    return all;
  }());
  return table;
}

}  // namespace

std::span<const CauseWords> all_causes() { return std::span(cause_table()).subspan(1); }

const CauseWords& words_of(Cause cause) {
  return cause_table().at(static_cast<std::size_t>(cause));
}

std::string_view name(Cause cause) { return words_of(cause).name; }

std::optional<Cause> cause_named(std::string_view name) {
  const auto causes = all_causes();
  const auto found = std::ranges::find(causes, name, &CauseWords::name);
  return found == causes.end() ? std::nullopt : std::optional(found->cause);
}

}  // namespace smemlab::model
