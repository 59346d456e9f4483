#include "authoring/lab.h"

#include <algorithm>
#include <ranges>
#include <set>
#include <utility>

#include "grading/directives.h"
#include "source/definitions.h"
#include "source/device_part.h"
#include "source/functions.h"
#include "source/includes.h"
#include "support/error.h"
#include "support/text.h"

namespace smemlab::authoring {
namespace {

using source::Token;
using TokenSpan = std::span<const Token>;

/// A declaration, a directive or a whole `#if` at file scope, with the comments before it.
struct Piece {
  std::string text;
  bool is_device_code = false;
  bool is_helper = false;    ///< a function that only device code can call
  bool is_for_both = false;  ///< an include or a namespace's alias
};

/// How many tokens the piece has that starts at `first`.
std::size_t piece_length(const source::Tokens& tokens, std::size_t first) {
  const TokenSpan all = tokens.all();
  int conditions = 0;
  int depth = 0;
  bool is_function = false;
  for (std::size_t at = first; at < all.size(); ++at) {
    if (all[at].kind == Token::Kind::directive) {
      const TokenSpan words = tokens.directive_at(at);
      const std::string_view name = words.empty() ? "" : words[0].text;
      conditions += name.starts_with("if") ? 1 : name == "endif" ? -1 : 0;
      at += words.size();
      if (all[first].in_directive && conditions <= 0) return at + 1 - first;
    } else if (!all[first].in_directive) {
      if (depth == 0 && all[at].text == "{")
        is_function = at > first && all[at - 1].is_one_of({")", "const"});
      depth += all[at].text == "{" ? 1 : all[at].text == "}" ? -1 : 0;
      if (depth <= 0 && (all[at].text == ";" || (all[at].text == "}" && is_function)))
        return at + 1 - first;
    }
  }
  return all.size() - first;
}

std::vector<Piece> pieces_of(const std::string& text) {
  const source::Tokens tokens(text);
  const std::string on_device = source::device_part(text);
  std::vector<Piece> pieces;
  std::size_t begin = 0;
  for (std::size_t at = 0; at < tokens.all().size();) {
    const TokenSpan own = tokens.all().subspan(at, piece_length(tokens, at));
    at += own.size();
    // The rest of the line may have a comment.
    std::size_t end = std::min(text.find('\n', own.back().end), text.size() - 1) + 1;
    const std::string_view rest =
        trim(std::string_view(text).substr(own.back().end, end - own.back().end));
    if (!rest.empty() && !rest.starts_with("//") &&
        !(rest.starts_with("/*") && rest.ends_with("*/")))
      end = own.back().end;
    const auto has = [&](std::initializer_list<std::string_view> words) {
      return std::ranges::any_of(
          own, [&](const Token& each) { return !each.in_directive && each.is_one_of(words); });
    };
    Piece& piece = pieces.emplace_back(text.substr(begin, end - begin));
    piece.is_device_code = has({"__global__", "__device__", "__constant__", "__shared__"});
    piece.is_helper =
        piece.is_device_code && own.back().text == "}" && !has({"__global__", "__host__"});
    const bool is_include =
        own.size() == 3 && own[2].text.starts_with('<') && !grading::foreign_directive(piece.text);
    piece.is_for_both = on_device[own[0].begin] != ' ' && !has({"std"}) &&
                        (is_include || (has({"namespace"}) && !has({"{"})));
    begin = end;
  }
  return pieces;
}

/// Its words, but for its functions' parameters: those may have the names of the host's constants.
std::string words_of(const std::string& code) {
  const source::Tokens tokens(code);
  std::set<std::string_view> words;
  for (const Token& token : tokens.all()) {
    if (token.kind == Token::Kind::word) words.insert(token.text);
  }
  for (const source::Function& function : source::void_functions(tokens)) {
    for (const source::Parameter& parameter : function.parameters) words.erase(parameter.name);
  }
  std::string text;
  for (const std::string_view word : words) text.append(word).append(" ");
  return text;
}

/// For each piece, whether it is device code, or defines what that or `named` names.
std::vector<bool> needed_by_device(std::span<const Piece> pieces, std::string named) {
  std::vector<bool> chosen;
  for (const Piece& piece : pieces) {
    chosen.push_back(piece.is_device_code);
    if (piece.is_device_code) named += words_of(piece.text);
  }
  // A macro may be defined after another that names it.
  for (bool has_grown = true; std::exchange(has_grown, false);) {
    for (std::size_t index = pieces.size(); index-- > 0;) {
      if (chosen[index] || source::definitions_used(pieces[index].text, named).empty()) continue;
      named += words_of(pieces[index].text);
      chosen[index] = has_grown = true;
    }
  }
  return chosen;
}

std::string with_empty_kernels(std::string code) {
  const std::string before = code;
  const source::Tokens tokens(before);
  const std::vector<source::Function> functions = source::void_functions(tokens);
  for (const source::Function& function : functions | std::views::reverse) {
    if (!function.is_kernel || function.body.empty()) continue;
    const std::size_t begin = function.body.front().end;
    const Token* closing = function.body.data() + function.body.size();
    const std::size_t end =
        closing == tokens.all().data() + tokens.all().size() ? before.size() : closing->begin;
    code.replace(begin, end - begin, "\n  // Your code goes here.\n");
  }
  return code;
}

std::string as_file(const std::string& text) { return std::string(trim(text)) + "\n"; }

/// A comment may give the solution away.
std::string without_comments(const std::string& code) {
  std::string blanked = code;
  const source::Tokens tokens(code, source::Tokens::Comments::kept);
  for (const Token& token : tokens.all()) {
    if (token.kind == Token::Kind::comment) source::blank(blanked, token);
  }
  const std::vector<std::string_view> before = split_lines(code);
  std::string text;
  std::size_t index = 0;
  for (const std::string_view line : split_lines(blanked)) {
    const bool was_comment = line != before[index++] && trim(line).empty();
    if (!was_comment) text.append(line.substr(0, line.find_last_not_of(' ') + 1)).append("\n");
  }
  return text;
}

/// Without `#pragma once`, or the three lines of an include guard.
std::string unguarded(const std::string& header) {
  std::string text = header;
  const source::Tokens tokens(header);
  const TokenSpan all = tokens.all();
  const auto erase = [&](TokenSpan some) {
    for (const Token& token : some) source::blank(text, token);
  };
  if (all.size() >= 3 && all[1].text == "pragma" && all[2].text == "once") erase(all.first(3));
  if (all.size() >= 8 && all[1].text == "ifndef" && all[4].text == "define" &&
      all[2].text == all[5].text && tokens.directive_at(3).size() == 2 &&
      piece_length(tokens, 0) == all.size()) {
    erase(all.first(6));
    erase(all.last(2));
  }
  return as_file(text);
}

/// A number, or the product or shift of two; also as the last choice of a `?:`.
std::optional<std::int64_t> size_in(TokenSpan value) {
  std::vector<std::int64_t> numbers;
  std::string signs;
  for (const Token& token : value) {
    const auto number =
        parse_integer<std::int32_t>(token.text.substr(0, token.text.find_first_of("uUlL")));
    if (token.text == ":") {
      numbers.clear();
      signs.clear();
    } else if (number) {
      numbers.push_back(*number);
    } else if (!token.is_one_of({"(", ")"})) {
      signs += token.text;
    }
  }
  if (numbers.size() == 1 && signs.empty()) return numbers[0];
  if (numbers.size() == 2 && signs == "*") return numbers[0] * numbers[1];
  if (numbers.size() == 2 && signs == "<<" && numbers[1] < 31) return numbers[0] << numbers[1];
  return std::nullopt;
}

/// What is passed by its name alone in a launch.
std::set<std::string_view> launch_arguments(TokenSpan all) {
  std::set<std::string_view> names;
  for (std::size_t at = 3; at < all.size(); ++at) {
    if (all[at].text != "(" || std::ranges::count(all.subspan(at - 3, 3), ">", &Token::text) != 3)
      continue;
    for (const TokenSpan argument : source::split_at_commas(
             all.subspan(at + 1, source::closing_bracket(all.subspan(at)) - 1))) {
      if (argument.size() == 1) names.insert(argument[0].text);
    }
  }
  return names;
}

}  // namespace

std::string as_one_file(const std::filesystem::path& file,
                        std::map<std::filesystem::path, std::string>& unused) {
  const std::string whole = std::exchange(unused.at(file), "");
  std::map<std::uint32_t, std::filesystem::path> includes;
  for (const source::Include& include : source::find_includes(source::Tokens(whole))) {
    if (include.quoted)
      includes[include.line] = (file.parent_path() / include.name).lexically_normal();
  }
  std::string text;
  std::uint32_t number = 0;
  for (const std::string_view line : split_lines(whole)) {
    const auto include = includes.find(++number);
    const auto header = include == includes.end() ? unused.end() : unused.find(include->second);
    if (header == unused.end()) {
      text.append(line).append("\n");
    } else if (!header->second.empty()) {
      text += unguarded(as_one_file(include->second, unused));
    }
  }
  return text;
}

std::optional<std::string> with_seed(const std::string& host) {
  // The program's own seed would undo the test's.
  const std::string unseeded =
      replace_all(replace_all(host, "std::srand(", "void("), "srand(", "void(");
  const source::Tokens tokens(unseeded);
  const TokenSpan all = tokens.all();
  const auto main = std::ranges::find(all, "main", &Token::text);
  if (std::ranges::count(all, "rand", &Token::text) == 0 || all.end() - main < 4 ||
      main[1].text != "(")
    return std::nullopt;
  const TokenSpan from_bracket(main + 1, all.end());
  const std::size_t close = source::closing_bracket(from_bracket);
  if (close + 1 >= from_bracket.size() || from_bracket[close + 1].text != "{") return std::nullopt;
  const TokenSpan parameters = from_bracket.subspan(1, close - 1);
  const auto names = [&](const char* name) {
    return std::ranges::count(parameters, name, &Token::text) != 0;
  };
  if (parameters.size() > 1 && !(names("argc") && names("argv"))) return std::nullopt;
  std::string text = unseeded;
  text.insert(from_bracket[close + 1].end, R"(
  // Each run of a test has a seed of its own, as a first argument.
  if (argc > 1 && strncmp(argv[1], "seed=", 5) == 0) {
    srand(atoi(argv[1] + 5));
    --argc, ++argv;
  })");
  if (parameters.size() <= 1)
    text.replace(from_bracket[0].end, from_bracket[close].begin - from_bracket[0].end,
                 "int argc, char** argv");
  return "#include <stdlib.h>\n#include <string.h>\n" + text;
}

Lab take_apart(const std::string& text) {
  std::vector<Piece> pieces = pieces_of(text);
  std::vector<bool> chosen = needed_by_device(pieces, "");
  Lab lab;
  std::vector<Piece> given;
  for (std::size_t index = 0; index < pieces.size(); ++index) {
    Piece& piece = pieces[index];
    if (!chosen[index]) lab.host += piece.text;
    // What stands before an include is about the whole program.
    if (piece.is_for_both) piece.text.erase(0, source::Tokens(piece.text).all()[0].begin);
    if (!chosen[index] && !piece.is_for_both) continue;
    lab.solution += piece.text;
    if (!piece.is_helper)
      given.push_back({with_empty_kernels(without_comments(piece.text)),
                       piece.is_device_code || piece.is_for_both});
  }
  chosen = needed_by_device(given, words_of(lab.host));
  for (std::size_t index = 0; index < given.size(); ++index)
    lab.starter += chosen[index] ? given[index].text : "";
  if (lab.starter.find("// Your code goes here.") == std::string::npos)
    throw Error("it defines no kernel");
  if ((" " + words_of(lab.host)).find(" main ") == std::string::npos)
    throw Error("it needs a `main` at file scope, outside any `#if` that also holds a kernel");
  return {as_file(lab.solution), as_file(lab.starter), as_file(without_comments(lab.host))};
}

Resizable with_sizes_as_macros(const std::string& host) {
  const source::Tokens tokens(host);
  const TokenSpan all = tokens.all();
  const std::set<std::string_view> passed = launch_arguments(all);
  std::multimap<std::string_view, TokenSpan> values;
  for (std::size_t at = 2; at + 2 < all.size(); ++at) {
    if (!passed.contains(all[at].text)) continue;
    if (all[at - 2].kind == Token::Kind::directive && all[at - 1].text == "define") {
      values.emplace(all[at].text, tokens.directive_at(at - 2).subspan(2));
    } else if (all[at + 1].text == "=" && all[at + 2].text != "=") {
      const TokenSpan rest = all.subspan(at + 2);
      const auto parts = source::split_at_commas(
          TokenSpan(rest.begin(), std::ranges::find(rest, ";", &Token::text)));
      if (!parts.empty()) values.emplace(all[at].text, parts.front());
    }
  }
  Resizable resizable{host};
  std::map<std::uint32_t, std::pair<std::string, std::uint32_t>, std::greater<>>
      changes;  // the last first
  for (const auto& [name, value] : values) {
    const std::int64_t size = size_in(value).value_or(0);
    if (values.count(name) != 1 || size < 16 || size > INT32_MAX) continue;
    resizable.sizes[std::string(name)] = size;
    changes[value.front().begin] = {"TEST_" + std::string(name), value.back().end};
  }
  for (const auto& [begin, change] : changes)
    resizable.host.replace(begin, change.second - begin, change.first);
  return resizable;
}

}  // namespace smemlab::authoring
