#include "source/host_loops.h"

#include <algorithm>
#include <map>
#include <set>

#include "source/functions.h"

namespace smemlab::source {
namespace {

using Span = std::span<const Token>;

/// Any other word before a function's name may be a macro for `__device__`.
bool is_plain(const Token& token) {
  return token.is_one_of(
      {"void", "static", "inline", "bool", "int", "unsigned", "long", "size_t", "float", "double"});
}

bool is_on_host(const Function& function) {
  const auto result = std::ranges::find_if(function.head, is_plain);
  return result != function.head.end() &&
         (result == function.head.begin() || result[-1].text == ">") &&
         std::all_of(result, function.head.end(), is_plain);
}

std::ptrdiff_t loops_in(Span tokens) { return std::ranges::count(tokens, "for", &Token::text); }

bool uses_memory_or_cuda(const Token& token) {
  return token.text.starts_with("cuda") || token.text.ends_with("alloc") ||
         token.is_one_of({"new", "vector", "static", "threadIdx", "__syncthreads"});
}

bool is_void(const Function& function) {
  return std::ranges::count(function.head, "void", &Token::text) != 0;
}

/// An optimiser takes a function's end for unreachable if a result is missing there.
bool is_sure_to_return(const Function& function) {
  const Span body = function.body;
  std::size_t last = body.size() - 1;  // the start of its last statement
  while (last > 0 && !body[last - 1].is_one_of({";", "{", "}"})) --last;
  return is_void(function) || body[last].text == "return";
}

struct HostFunctions {
  std::vector<Function> computing;
  std::vector<Function> others;
};

HostFunctions host_functions_with_loops(const Tokens& tokens) {
  const std::vector<Function> all = all_functions(tokens);
  std::set<std::string_view> doing_more;
  for (const Function& function : all) {
    if (is_void(function) || std::ranges::any_of(function.body, uses_memory_or_cuda))
      doing_more.insert(function.name);
  }
  const auto does_more = [&](const Token& token) {
    return uses_memory_or_cuda(token) || doing_more.contains(token.text);
  };
  HostFunctions found;
  for (const Function& function : all) {
    if (!is_on_host(function) || loops_in(function.body) == 0) continue;
    const bool computes = function.name != "main" && is_sure_to_return(function) &&
                          std::ranges::none_of(function.body, does_more);
    (computes ? found.computing : found.others).push_back(function);
  }
  return found;
}

/// The `for` statement that `tokens` start with. Empty where its end takes a parser to find.
Span loop_at(Span tokens) {
  std::size_t at = 0;
  while (at + 1 < tokens.size() && tokens[at].is_one_of({"for", "while", "if"}) &&
         tokens[at + 1].text == "(")
    at += 2 + closing_bracket(tokens.subspan(at + 1));
  if (at < tokens.size() && tokens[at].text == "{") {
    at += closing_bracket(tokens.subspan(at));
  } else {
    for (; at < tokens.size() && tokens[at].text != ";"; ++at) {
      if (tokens[at].is_one_of({"{", "do"})) return {};
    }
  }
  return at + 1 < tokens.size() && tokens[at + 1].text != "else" ? tokens.first(at + 1) : Span();
}

/// Only known functions may be called, since a macro may return.
bool only_computes(Span loop) {
  for (std::size_t at = 0; at + 1 < loop.size(); ++at) {
    const Token& token = loop[at];
    if (token.in_directive || uses_memory_or_cuda(token) ||
        token.is_one_of({"return", "goto", "__func__", "__FUNCTION__", "__PRETTY_FUNCTION__"}))
      return false;
    if (token.kind == Token::Kind::word && loop[at + 1].text == "(" && !is_plain(token) &&
        !token.is_one_of({"for",  "while", "if",  "sizeof", "size", "printf", "rand", "abs",
                          "fabs", "fabsf", "min", "max",    "fmin", "fminf",  "fmax", "fmaxf",
                          "sqrt", "sqrtf", "exp", "expf",   "pow",  "powf"}))
      return false;
  }
  return std::ranges::search_n(loop, 3, "<", {}, &Token::text).empty();
}

std::string with_insertions(const std::string& source,
                            const std::multimap<std::size_t, std::string_view>& insertions) {
  std::string text;
  std::size_t copied = 0;
  for (const auto& [at, words] : insertions) {
    text.append(source, copied, at - copied).append(words);
    copied = at;
  }
  return text.append(source, copied);
}

}  // namespace

std::string with_optimised_host_loops(const std::string& source) {
  const Tokens tokens(source);
  const HostFunctions functions = host_functions_with_loops(tokens);
  std::multimap<std::size_t, std::string_view> insertions;
  for (const Function& function : functions.computing)
    insertions.emplace(function.head.back().end, " __attribute__((optimize(2)))");
  return with_insertions(source, insertions);
}

std::string with_optimised_nests(const std::string& source) {
  const Tokens tokens(source);
  const HostFunctions functions = host_functions_with_loops(tokens);
  std::multimap<std::size_t, std::string_view> insertions;
  std::size_t wrapped_to = 0;
  for (const Function& function : functions.others) {
    const Span body = function.body;
    for (std::size_t at = 1; at < body.size(); ++at) {
      // A pragma must stay next to its loop.
      if (body[at].text != "for" || body[at].begin < wrapped_to || body[at - 1].in_directive ||
          !body[at - 1].is_one_of({";", "{", "}"}))
        continue;
      const Span loop = loop_at(tokens.all().subspan(&body[at] - tokens.all().data()));
      if (loops_in(loop) < 2 || !only_computes(loop)) continue;
      // nvcc drops a lambda's attribute in any other spelling or place.
      insertions.emplace(loop.front().begin, "[&] [[gnu::optimize(2)]] () { ");
      insertions.emplace(wrapped_to = loop.back().end, " }();");
    }
  }
  return with_insertions(source, insertions);
}

}  // namespace smemlab::source
