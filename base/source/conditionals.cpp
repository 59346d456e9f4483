#include "source/conditionals.h"

#include <algorithm>

#include "source/functions.h"
#include "source/lexer.h"

namespace smemlab::source {
namespace {

struct LineRange {
  std::uint32_t first = 0;
  std::uint32_t last = 0;
};

std::vector<Conditional> conditionals_among(const Tokens& tokens) {
  std::vector<Conditional> open;
  std::vector<Conditional> closed;
  const std::span all = tokens.all();
  for (std::size_t at = 0; at < all.size(); ++at) {
    if (!all[at].in_directive && all[at].kind != Token::Kind::directive && !open.empty())
      open.back().has_code = true;
    if (all[at].kind != Token::Kind::directive) continue;
    const std::span words = tokens.directive_at(at);
    if (words.empty()) continue;
    if (words[0].is_one_of({"if", "ifdef", "ifndef"})) open.emplace_back();
    if (open.empty() || !words[0].is_one_of({"if", "ifdef", "ifndef", "elif", "elifdef", "elifndef",
                                             "else", "endif"}))
      continue;
    open.back().directives.push_back(all[at].line);
    if (words[0].text != "endif") continue;
    const bool is_guard = open.back().directives.size() == 2 && all[1].text == "ifndef" &&
                          open.back().directives[0] == all.front().line &&
                          all[at].line == all.back().line;
    if (open.size() > 1) open[open.size() - 2].has_code |= open.back().has_code;
    if (!is_guard) closed.push_back(std::move(open.back()));
    open.pop_back();
  }
  return closed;
}

std::vector<LineRange> device_function_bodies(std::span<const Token> all) {
  std::vector<LineRange> bodies;
  bool in_head = false;
  for (std::size_t at = 0; at < all.size(); ++at) {
    if (all[at].in_directive) continue;
    in_head = (in_head || all[at].is_one_of({"__global__", "__device__"})) && all[at].text != ";";
    if (!in_head || all[at].text != "{") continue;
    const std::size_t end = at + closing_bracket(all.subspan(at));
    if (end == all.size()) break;
    bodies.push_back({all[at].line, all[end].line});
    in_head = false;
    at = end;
  }
  return bodies;
}

/// Whether a build of these lines would have an instruction or a variable from them.
bool needs_code(const Tokens& tokens, LineRange lines) {
  bool starts_statement = true;
  bool counts = false;
  for (std::uint32_t line = lines.first; line <= lines.last; ++line) {
    for (const Token& token : tokens.on_line(line)) {
      if (token.in_directive) continue;
      if (starts_statement) {
        counts = !token.is_one_of({"constexpr", "const", "static", "extern", "__shared__", "using",
                                   "typedef", "static_assert", "enum", "struct", "assert"});
      }
      if (counts && token.is_one_of({"(", "[", "=", "+", "-", "return"})) return true;
      starts_statement = token.is_one_of({";", "{", "}"});
    }
  }
  return false;
}

}  // namespace

std::vector<Conditional> conditionals_of(std::string_view text) {
  return conditionals_among(Tokens(text));
}

std::vector<std::uint32_t> compiled_out_lines(std::string_view text,
                                              std::vector<std::uint32_t> built) {
  std::ranges::sort(built);
  const auto has_code = [&](LineRange lines) {
    const auto next = std::ranges::lower_bound(built, lines.first);
    return next != built.end() && *next <= lines.last;
  };
  const Tokens tokens(text);
  const std::vector<LineRange> bodies = device_function_bodies(tokens.all());
  std::vector<std::uint32_t> left_out;
  for (const auto& [directives, has_any_code] : conditionals_among(tokens)) {
    const auto body = std::ranges::lower_bound(bodies, directives.back(), {}, &LineRange::last);
    if (body == bodies.end() || body->first > directives.front() || !has_code(*body)) continue;
    for (std::size_t at = 1; at < directives.size(); ++at) {
      const LineRange branch{directives[at - 1] + 1, directives[at] - 1};
      if (has_code(branch) || !needs_code(tokens, branch)) continue;
      for (std::uint32_t line = branch.first; line <= branch.last; ++line) left_out.push_back(line);
    }
  }
  std::ranges::sort(left_out);
  left_out.erase(std::ranges::unique(left_out).begin(), left_out.end());
  return left_out;
}

}  // namespace smemlab::source
