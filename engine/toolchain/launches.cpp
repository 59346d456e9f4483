#include "toolchain/launches.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "source/device_part.h"
#include "source/functions.h"
#include "source/includes.h"
#include "support/error.h"
#include "support/text.h"

namespace smemlab::toolchain {
namespace {

using source::Token;
using TokenSpan = std::span<const Token>;

/// `[NAME:]TYPE[N]...[=FILL]`
struct Buffer {
  std::string name;
  std::string type;
  std::vector<std::string> sizes;
  std::string fill;
};

std::optional<Buffer> read_buffer(std::string_view launch, TokenSpan rest) {
  Buffer buffer;
  if (rest.size() > 2 && rest[1].text == ":") {
    buffer.name = rest[0].text;
    rest = rest.subspan(2);
  }
  const auto open = std::ranges::find_if(rest, [](const Token& token) {
    return token.kind != Token::Kind::word && token.text != "::";
  });
  buffer.type = source::text_of({rest.begin(), open});
  for (rest = {open, rest.end()}; !rest.empty() && rest[0].text == "[";) {
    const std::size_t close = source::closing_bracket(rest);
    if (close == rest.size() || close == 1) return std::nullopt;
    buffer.sizes.push_back("(long long)(" + source::text_of(rest.subspan(1, close - 1)) + ")");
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
      "--launch fills a buffer with `zero`, `ramp`, `unwritten` or a .npy file, not `{}`",
      buffer.fill));
}

std::string string_literal(std::string_view text) {
  std::string literal = "\"";
  for (const unsigned char byte : text) literal += fmt::format("\\{:03o}", byte);
  return literal + '"';
}

class MainWriter {
 public:
  explicit MainWriter(const std::string& source)
      : tokens_(source), functions_(source::void_functions(tokens_)) {}

  void add(const std::string& launch) {
    const source::Tokens tokens(launch);
    const TokenSpan all = tokens.all();
    // The arguments are in the last brackets.
    std::size_t open = all.size();
    for (std::size_t at = 0; at < all.size() && open == all.size(); ++at) {
      if (all[at].text != "(") continue;
      const std::size_t close = at + source::closing_bracket(all.subspan(at));
      if (close + 1 == all.size()) open = at;
      at = close;
    }
    if (open == 0 || open == all.size() || all[0].kind != Token::Kind::word) {
      throw Error(fmt::format(
          "--launch takes a call such as 'add<<<4, 256>>>(float[1024], 1024)', not `{}`", launch));
    }
    const auto called = std::ranges::find_if(functions_, [&](const source::Function& function) {
      return std::ranges::count(all.first(open), function.name, &Token::text) != 0;
    });
    std::vector<std::string> arguments;
    for (const TokenSpan argument :
         source::split_at_commas(all.subspan(open + 1, all.size() - open - 2))) {
      const bool is_known =
          called != functions_.end() && arguments.size() < called->parameters.size();
      const auto buffer = read_buffer(launch, argument);
      arguments.push_back(buffer ? declare(*buffer, is_known ? called->parameters[arguments.size()]
                                                             : source::Parameter{})
                                 : source::text_of(argument));
    }
    body_ += fmt::format("#line {} \"--launch\"\n{}({});\n", ++launches_,
                         source::text_of(all.first(open)), fmt::join(arguments, ", "));
  }

  [[nodiscard]] std::string text() const {
    return fmt::format(
        "\n#undef main\n#line 1 \"--launch\"\nint main() {{\n{}return "
        "smemlab_launch::finish();\n}}\n",
        body_);
  }

 private:
  /// Gives the argument that stands for the buffer.
  std::string declare(const Buffer& buffer, const source::Parameter& parameter) {
    const std::string variable =
        buffer.name.empty() ? fmt::format("smemlab_buffer_{}", declared_.size()) : buffer.name;
    const std::string shown = !buffer.name.empty() ? buffer.name
                              : !parameter.name.empty()
                                  ? parameter.name
                                  : fmt::format("buffer {}", declared_.size() + 1);
    if (declared_.insert(variable).second) {
      body_ += fmt::format(
          "#line {} \"--launch\"\nauto* {} = smemlab_launch::buffer<{}>(\"{}\", {{{}}}, {});\n",
          launches_ + 1, variable, buffer.type, shown, fmt::join(buffer.sizes, ", "),
          string_literal(buffer.fill));
    }
    return parameter.rows.empty()
               ? variable
               : fmt::format("({} (*){}){}", buffer.type, parameter.rows, variable);
  }

  source::Tokens tokens_;
  std::vector<source::Function> functions_;
  std::set<std::string> declared_;
  unsigned launches_ = 0;
  std::string body_;
};

bool is_extension(const std::string& source) {
  return std::ranges::any_of(
      source::find_includes(source::Tokens(source)), [](const source::Include& include) {
        return std::ranges::any_of(
            std::array{"torch/", "ATen/", "c10/", "pybind11/"},
            [&](const char* start) { return include.name.starts_with(start); });
      });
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
std::optional<int> tile_size(const source::Function& kernel, TokenSpan all) {
  const auto declared = std::ranges::find(kernel.body, "__shared__", &Token::text);
  const auto open = std::ranges::find(declared, kernel.body.end(), "[", &Token::text);
  return kernel.body.end() - open > 2 && open[2].text == "]" ? value_of(open[1], all)
                                                             : std::nullopt;
}

}  // namespace

std::string with_launches(const std::string& source, std::span<const std::string> launches) {
  MainWriter writer(source);
  for (const std::string& launch : launches) writer.add(launch);
  return (is_extension(source) ? source::device_part(source) : source) + writer.text();
}

std::string suggest_launch(const std::string& source) {
  const source::Tokens tokens(source);
  const std::vector<source::Function> functions = source::void_functions(tokens);
  auto function = std::ranges::find(functions, "solve", &source::Function::name);
  if (function == functions.end())
    function = std::ranges::find_if(functions, &source::Function::is_kernel);
  if (function == functions.end()) return {};

  const std::string body = source::text_of(function->is_kernel ? function->body : tokens.all());
  const auto uses = [&](std::string_view text) { return body.find(text) != std::string::npos; };
  const bool is_square = uses("threadIdx.y") || uses("blockIdx.y");
  int side = tile_size(*function, tokens.all()).value_or(0);
  if (side <= 0 || side > (is_square ? 32 : 1024)) side = is_square ? 16 : 256;
  const int size = uses("blockIdx") ? 2 * side : side;

  std::vector<std::string> instance;
  std::set<std::string> type_parameters;
  for (const source::Parameter& parameter : function->template_parameters) {
    const bool is_type = parameter.type == "typename" || parameter.type == "class";
    if (is_type) type_parameters.insert(parameter.name);
    instance.push_back(is_type ? "float" : std::to_string(side));
  }
  std::vector<std::string> arguments;
  for (const source::Parameter& parameter : function->parameters) {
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

}  // namespace smemlab::toolchain
