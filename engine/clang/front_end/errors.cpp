#include "clang/front_end/errors.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "clang/debug/places.h"
#include "clang/front_end/lacking.h"
#include "clang/refusal.h"
#include "source/lexer.h"
#include "support/text.h"

namespace smemlab::clang {
namespace {

constexpr std::string_view host_function = ": without `__device__` it is a host function";

/// An error or a note, with the lines that Clang quotes below it.
struct Message {
  bool is_error = false;
  model::Diagnostic diagnostic;  ///< without a file and a line outside the user's files
  std::string text;
};

/// Reads "FILE:LINE:COLUMN: error: WORDS".
std::optional<Message> message_in(std::string_view line, const DeviceCode& code) {
  for (const std::string_view kind : {"fatal error: ", "error: ", "note: "}) {
    const std::size_t at = line.starts_with(kind) ? 0 : line.find(fmt::format(": {}", kind));
    if (line.starts_with(' ') || at == std::string_view::npos) continue;
    const std::string_view said = line.substr(at == 0 ? 0 : at + 2);
    Message message{kind != "note: ",
                    {.message = std::string(said.substr(kind.size()))},
                    fmt::format("{}\n", said)};
    const std::string_view to_line = line.substr(0, line.substr(0, at).rfind(':'));
    const std::size_t colon = to_line.rfind(':');
    if (const std::string path = users_path(code, to_line.substr(0, colon)); !path.empty()) {
      message.diagnostic.file = path;
      message.diagnostic.line = parse_integer<std::uint32_t>(to_line.substr(colon + 1)).value_or(0);
      message.text = fmt::format("{}{}\n", path, line.substr(colon));
    }
    return message;
  }
  return std::nullopt;
}

std::vector<Message> messages_in(std::string_view output, const DeviceCode& code) {
  std::vector<Message> messages;
  for (const std::string_view line : split_lines(output)) {
    if (auto message = message_in(line, code)) {
      messages.push_back(std::move(*message));
    } else if (line.starts_with(' ') && !messages.empty() && messages.back().diagnostic.line != 0) {
      messages.back().text += fmt::format("{}\n", line);
    }
  }
  return messages;
}

std::string_view first_quoted(std::string_view words) {
  words.remove_prefix(std::min(words.find('\''), words.size() - 1) + 1);
  return words.substr(0, words.find('\''));
}

bool has_shared_initialiser(std::span<const source::Token> line) {
  const auto start = std::ranges::find(line, "__shared__", &source::Token::text);
  const auto mark = std::find_if(start, line.end(), [](const source::Token& token) {
    return token.is_one_of({"=", "{", ";"});
  });
  return mark == line.end() || mark->text != ";";
}

/// Nothing if the error is the user's own.
std::optional<std::string> lacking_in(const model::Diagnostic& error, const DeviceCode& code) {
  const std::string& words = error.message;
  const auto says = [&](std::string_view part) { return words.find(part) != std::string::npos; };
  const std::string_view name = first_quoted(words);
  if (says("file not found"))
    return is_lacking_header(name) ? std::optional(fmt::format("`<{}>`", name)) : std::nullopt;
  const bool is_hosts =
      name == "max" || name == "min" || name == "swap" || name == "numeric_limits";
  if (says(" named '") && says("in namespace 'std'"))
    return is_hosts ? std::nullopt : std::optional(fmt::format("`std::{}`", name));
  if (says("cudaConfigureCall") || says("__cudaPushCallConfiguration")) return "a launch";
  const source::Tokens tokens(error.line == 0 ? std::string_view()
                                              : code.texts.at(error.file.string()));
  const auto line_has = [&](std::initializer_list<std::string_view> run) {
    return !std::ranges::search(tokens.on_line(error.line), run, {}, &source::Token::text).empty();
  };
  if ((says("undeclared") || says("unknown type name") || says("no template named")) &&
      (is_lacking_name(name) || (is_lacking_function(name) && line_has({name, "("}))))
    return fmt::format("`{}`", name);
  if (says("cannot jump from")) return "a jump past a declaration";
  if (says("should return a value")) return "a `return` without the function's value";
  if (says("ordered comparison between pointer and zero"))
    return "this comparison of a pointer with 0";
  if (says("cannot overload __host__ __device__")) return fmt::format("a second `{}`", name);
  if (says("initialization is not supported for __shared__") &&
      !has_shared_initialiser(tokens.on_line(error.line)))
    return "a `__shared__` variable with a constructor";
  return std::nullopt;
}

}  // namespace

void throw_errors(std::string_view messages, const DeviceCode& code) {
  std::vector<model::Diagnostic> errors;
  std::string text;
  for (const auto& [is_error, diagnostic, its_text] : messages_in(messages, code)) {
    if (diagnostic.message.starts_with("too many errors")) break;
    if (const auto lacking = is_error ? lacking_in(diagnostic, code) : std::nullopt) {
      if (errors.empty()) refuse(*lacking, diagnostic.line);
      break;  // the errors after it may only follow from it
    }
    if (is_error || diagnostic.line != 0) text += its_text;
    if (is_error) {
      errors.push_back(diagnostic);
    } else if (!errors.empty() &&
               diagnostic.message.find("call to __host__ function") != std::string::npos) {
      if (!errors.back().message.ends_with(host_function)) errors.back().message += host_function;
    } else if (!errors.empty() && errors.back().line == 0) {  // it lies in one of our templates
      errors.back() = {diagnostic.file, diagnostic.line, errors.back().message};
    }
  }
  if (errors.empty()) throw NotDone(fmt::format("the compiler failed: {}", trim(messages)));
  throw model::CompileError(std::string(trim(text)), std::move(errors));
}

}  // namespace smemlab::clang
