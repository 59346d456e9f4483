#include "source/launches.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "source/functions.h"
#include "support/error.h"
#include "support/text.h"

namespace smemlab::source {
namespace {

using TokenSpan = std::span<const Token>;

std::optional<LaunchBuffer> read_buffer(std::string_view launch, TokenSpan rest) {
  LaunchBuffer buffer;
  if (rest.size() > 2 && rest[1].text == ":") {
    buffer.variable = rest[0].text;
    rest = rest.subspan(2);
  }
  const auto open = std::ranges::find_if(rest, [](const Token& token) {
    return token.kind != Token::Kind::word && token.text != "::";
  });
  buffer.type = text_of({rest.begin(), open});
  for (rest = {open, rest.end()}; !rest.empty() && rest[0].text == "[";) {
    const std::size_t close = closing_bracket(rest);
    if (close == rest.size() || close == 1) return std::nullopt;
    buffer.sizes.push_back("(long long)(" + text_of(rest.subspan(1, close - 1)) + ")");
    rest = rest.subspan(close + 1);
  }
  if (buffer.type.empty() || buffer.sizes.empty() || (!rest.empty() && rest[0].text != "="))
    return std::nullopt;
  if (rest.empty()) return buffer;
  buffer.fill = trim(launch.substr(rest[0].end, rest.back().end - rest[0].end));
  if (buffer.fill == "zero" || buffer.fill == "ramp" || buffer.fill == "unwritten" ||
      buffer.fill.ends_with(".npy"))
    return buffer;
  throw Error(fmt::format(
      "a launch fills a buffer with `zero`, `ramp`, `unwritten` or a .npy file, not `{}`",
      buffer.fill));
}

/// Where the last brackets open, which hold the arguments.
std::size_t start_of_arguments(const std::string& launch, TokenSpan all) {
  std::size_t open = all.size();
  for (std::size_t at = 0; at < all.size() && open == all.size(); ++at) {
    if (all[at].text != "(") continue;
    const std::size_t close = at + closing_bracket(all.subspan(at));
    if (close + 1 == all.size()) open = at;
    at = close;
  }
  if (open == 0 || open == all.size() || all[0].kind != Token::Kind::word) {
    throw Error(fmt::format(
        "a launch is a call such as 'add<<<4, 256>>>(float[1024], 1024)', not `{}`", launch));
  }
  return open;
}

void read_head(const std::string& head, LaunchCall& call) {
  const std::size_t open = head.find("<<<");
  call.head = head;
  call.function = trim(head.substr(0, open));
  if (open == std::string::npos || !head.ends_with(">>>")) return;
  const std::string shape = head.substr(open + 3, head.size() - open - 6);
  const Tokens tokens(shape);
  for (const TokenSpan part : split_at_commas(tokens.all())) call.shape.push_back(text_of(part));
}

void add_argument(const std::string& launch, TokenSpan argument, const Parameter& parameter,
                  Launches& all) {
  std::string text = text_of(argument);
  std::optional<LaunchBuffer> buffer = read_buffer(launch, argument);
  if (buffer) {
    const std::size_t count = all.buffers.size();
    buffer->shown = !buffer->variable.empty() ? buffer->variable
                    : !parameter.name.empty() ? parameter.name
                                              : fmt::format("buffer {}", count + 1);
    if (buffer->variable.empty()) buffer->variable = fmt::format("smemlab_buffer_{}", count);
    buffer->launch = all.calls.size() - 1;
    text = buffer->variable;
  }
  const std::size_t known =
      std::ranges::find(all.buffers, text, &LaunchBuffer::variable) - all.buffers.begin();
  if (buffer && known == all.buffers.size()) all.buffers.push_back(*buffer);
  LaunchCall& call = all.calls.back();
  call.buffers.push_back(known < all.buffers.size() ? std::optional(known) : std::nullopt);
  call.arguments.push_back(buffer && !parameter.rows.empty()
                               ? fmt::format("({} (*){}){}", buffer->type, parameter.rows, text)
                               : text);
}

/// A literal, or a name that the source gives one.
std::optional<int> value_of(const Token& token, TokenSpan all) {
  if (token.kind == Token::Kind::number) return parse_integer<std::int16_t>(token.text);
  for (std::size_t at = 0; at + 2 < all.size(); ++at) {
    const Token& value = all[at + (all[at + 1].text == "=" ? 2 : 1)];
    if (all[at].text == token.text && value.kind == Token::Kind::number)
      return value_of(value, all);
  }
  return std::nullopt;
}

/// The first size of the kernel's first shared array, which is often the block's.
std::optional<int> tile_size(const Function& kernel, TokenSpan all) {
  const auto declared = std::ranges::find(kernel.body, "__shared__", &Token::text);
  const auto open = std::ranges::find(declared, kernel.body.end(), "[", &Token::text);
  return kernel.body.end() - open > 2 && open[2].text == "]" ? value_of(open[1], all)
                                                             : std::nullopt;
}

}  // namespace

Launches read_launches(const std::string& source, std::span<const std::string> launches) {
  const Tokens source_tokens(source);
  const std::vector<Function> functions = void_functions(source_tokens);
  Launches read;
  for (const std::string& launch : launches) {
    const Tokens tokens(launch);
    TokenSpan all = tokens.all();
    if (!all.empty() && all.back().text == ";") all = all.first(all.size() - 1);
    const std::size_t open = start_of_arguments(launch, all);
    const auto called = std::ranges::find_if(functions, [&](const Function& function) {
      return std::ranges::count(all.first(open), function.name, &Token::text) != 0;
    });
    read_head(text_of(all.first(open)), read.calls.emplace_back());
    for (const TokenSpan argument : split_at_commas(all.subspan(open + 1, all.size() - open - 2))) {
      const std::size_t place = read.calls.back().arguments.size();
      const bool is_known = called != functions.end() && place < called->parameters.size();
      add_argument(launch, argument, is_known ? called->parameters[place] : Parameter{}, read);
    }
  }
  return read;
}

void fill_launch_buffer(std::string_view fill, Random& random, std::span<double> values) {
  if (fill == "ramp") std::iota(values.begin(), values.end(), 0.0);
  if (fill.empty()) std::ranges::generate(values, [&] { return random.below(10); });
}

std::string suggest_launch(const std::string& source) {
  const Tokens tokens(source);
  const std::vector<Function> functions = void_functions(tokens);
  auto function = std::ranges::find(functions, "solve", &Function::name);
  if (function == functions.end()) function = std::ranges::find_if(functions, &Function::is_kernel);
  if (function == functions.end()) return {};

  const std::string body = text_of(function->is_kernel ? function->body : tokens.all());
  const auto uses = [&](std::string_view text) { return body.find(text) != std::string::npos; };
  const bool is_square = uses("threadIdx.y") || uses("blockIdx.y");
  int side = tile_size(*function, tokens.all()).value_or(0);
  if (side <= 0 || side > (is_square ? 32 : 1024)) side = is_square ? 16 : 256;
  const int size = uses("blockIdx") ? 2 * side : side;

  std::vector<std::string> instance;
  std::set<std::string> type_parameters;
  for (const Parameter& parameter : function->template_parameters) {
    const bool is_type = parameter.type == "typename" || parameter.type == "class";
    if (is_type) type_parameters.insert(parameter.name);
    instance.push_back(is_type ? "float" : std::to_string(side));
  }
  std::vector<std::string> arguments;
  for (const Parameter& parameter : function->parameters) {
    const std::string type = type_parameters.contains(parameter.type) || parameter.type == "void"
                                 ? "float"
                                 : parameter.type;
    if (!parameter.is_pointer) {
      arguments.push_back(
          type == "float" || type == "double" || type == "bool" ? "1" : std::to_string(size));
    } else {
      arguments.push_back(fmt::format(
          "{}[{}]{}", type, size,
          parameter.rows.empty() && is_square ? fmt::format("[{}]", size) : parameter.rows));
    }
  }
  std::string shape = is_square ? fmt::format("dim3({0}, {0}), dim3({1}, {1})", size / side, side)
                                : fmt::format("{}, {}", size / side, side);
  if (uses("extern __shared__"))
    shape += fmt::format(", {}", 4 * side * (is_square ? 2 * side : 1));
  return fmt::format("{}{}{}({})", function->name,
                     instance.empty() ? "" : fmt::format("<{}>", fmt::join(instance, ", ")),
                     function->is_kernel ? "<<<" + shape + ">>>" : "", fmt::join(arguments, ", "));
}

}  // namespace smemlab::source
