#include "source/host_loops.h"

#include <algorithm>
#include <ranges>
#include <set>

#include "source/functions.h"

namespace smemlab::source {

std::string with_optimised_host_loops(const std::string& source) {
  const Tokens tokens(source);
  const std::vector<Function> functions = void_functions(tokens);
  std::set<std::string_view> names;
  for (const Function& function : functions) names.insert(function.name);
  // Any other word before its name may be a macro for `__device__`.
  const auto is_plain = [](const Token& token) {
    return token.is_one_of({"void", "static", "inline"});
  };
  const auto does_more = [&](const Token& token) {
    return token.text.starts_with("cuda") || token.text.ends_with("alloc") ||
           names.contains(token.text) ||
           token.is_one_of({"new", "vector", "static", "threadIdx", "__syncthreads"});
  };
  std::string text = source;
  for (const Function& function : std::views::reverse(functions)) {
    const auto result = std::ranges::find_if(function.head, is_plain);
    const bool is_on_host = result != function.head.end() &&
                            (result == function.head.begin() || result[-1].text == ">") &&
                            std::all_of(result, function.head.end(), is_plain);
    if (is_on_host && std::ranges::count(function.body, "for", &Token::text) != 0 &&
        std::ranges::none_of(function.body, does_more))
      text.insert(function.head.back().end, " __attribute__((optimize(2)))");
  }
  return text;
}

}  // namespace smemlab::source
