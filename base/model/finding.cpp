#include "model/finding.h"

#include <fmt/args.h>
#include <fmt/format.h>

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
  const auto found = std::ranges::find(finding_kinds, name, &KindFacts::name);
  if (found == finding_kinds.end()) return std::nullopt;
  return static_cast<FindingKind>(found - finding_kinds.begin());
}

void Finding::explain(Cause found, Facts more) {
  cause = found;
  kind = words_of(cause).kind;
  more.merge(facts);
  facts = std::move(more);
}

void Finding::put_into_words() {
  const CauseWords& words = words_of(cause);
  for (const HostPlace& place : host_places)
    facts.try_emplace(place.fact, "an unknown line of the host's");
  std::erase_if(facts, [&](const auto& fact) {
    const std::string mark = "{" + fact.first + "}";
    return fact.first != "schedule" && words.message.find(mark) == std::string_view::npos &&
           words.remedy.find(mark) == std::string_view::npos;
  });
  fmt::dynamic_format_arg_store<fmt::format_context> values;
  for (const auto& [name, value] : facts) values.push_back(fmt::arg(name.c_str(), value));
  message = fmt::vformat(words.message, values);
  remedy = fmt::vformat(words.remedy, values);
  if (const auto schedule = facts.find("schedule"); schedule != facts.end())
    message += fmt::format("; this showed when the launch ran again in {} order", schedule->second);
}

bool Finding::is_failed_launch() const {
  return words_of(cause).message == words_of(Cause::bad_launch).message;
}

}  // namespace smemlab::model
