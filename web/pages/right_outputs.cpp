#include "pages/right_outputs.h"

#include <algorithm>

namespace smemlab::web {
namespace {

using Kind = model::ScriptCall::Kind;

std::multiset<std::string> elements_of(const model::ScriptCall& fetch) {
  std::multiset<std::string> elements;
  for (std::size_t at = 0; at < fetch.bytes.size(); at += fetch.layout.stride)
    elements.insert(fetch.bytes.substr(at, fetch.layout.stride));
  return elements;
}

/// Up to the last that is no longer as it was uploaded.
std::uint64_t elements_in_use(const model::Script& script, const model::ScriptCall& fetch) {
  const auto upload = std::ranges::find_if(script.calls, [&](const model::ScriptCall& call) {
    return call.kind == Kind::upload && call.to == fetch.from && call.size == fetch.size;
  });
  std::size_t bytes = fetch.bytes.size();
  while (upload != script.calls.end() && bytes > 0 &&
         fetch.bytes[bytes - 1] == upload->bytes[bytes - 1])
    --bytes;
  return (bytes + fetch.layout.stride - 1) / fetch.layout.stride;
}

}  // namespace

bool take_outputs(model::Script& script, const model::Script& right) {
  const auto copies_of = [](auto& whole) {
    std::vector<decltype(whole.calls.data())> copies;
    for (auto& call : whole.calls) {
      if (call.kind == Kind::upload || call.kind == Kind::fetch) copies.push_back(&call);
    }
    return copies;
  };
  const auto own = copies_of(script);
  const auto theirs = copies_of(right);
  if (!std::ranges::equal(own, theirs, [](const auto* one, const auto* other) {
        return one->kind == other->kind && one->size == other->size &&
               (one->kind == Kind::fetch || one->bytes == other->bytes);
      }))
    return false;
  for (std::size_t at = 0; at < own.size(); ++at) own[at]->bytes = theirs[at]->bytes;
  return true;
}

bool find_unordered(const model::Script& one, const model::Script& other,
                    std::set<std::string>& unordered) {
  return std::ranges::equal(one.calls, other.calls, [&](const auto& first, const auto& second) {
    if (first.kind != Kind::fetch || first.bytes == second.bytes) return true;
    if (first.layout.numbers.empty()) return false;
    if (elements_of(first) != elements_of(second))
      return first.layout.numbers[0].type.kind == model::Type::Kind::floating;
    unordered.insert(first.name);
    return true;
  });
}

void judge_by(model::Script& solution, const course::Exercise& exercise,
              const std::set<std::string>& unordered) {
  solution.reference = "the solution's";
  for (model::ScriptCall& call : solution.calls) {
    if (call.kind != Kind::fetch) continue;
    // Where the host's verdict comes from `expect`, its other fetches may hold anything.
    call.is_judged =
        exercise.expected.empty() ||
        std::ranges::count(exercise.expected, call.name, &model::Expectation::output) != 0;
    if (!unordered.contains(call.name)) continue;
    call.in_any_order = elements_in_use(solution, call);
    call.is_judged &= call.in_any_order != 0;
  }
}

}  // namespace smemlab::web
