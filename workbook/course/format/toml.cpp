#include "course/format/toml.h"

#include <toml++/toml.h>

#include <algorithm>
#include <array>

#include "support/text.h"

namespace smemlab::course {
namespace {

Toml convert(const toml::node& node, std::string_view key, std::uint32_t lines_before) {
  Toml value{.key = std::string(key), .line = lines_before + node.source().begin.line};
  if (const auto* text = node.as_string()) {
    value.kind = Toml::Kind::text;
    value.text = text->get();
  } else if (const auto* real = node.as_floating_point()) {
    value.kind = Toml::Kind::real;
    value.real = real->get();
  } else if (const auto* integer = node.as_integer()) {
    value.kind = Toml::Kind::integer;
    value.number = integer->get();
  } else if (const auto* boolean = node.as_boolean()) {
    value.kind = Toml::Kind::boolean;
    value.number = boolean->get() ? 1 : 0;
  } else if (const auto* list = node.as_array()) {
    value.kind = Toml::Kind::list;
    for (const toml::node& item : *list) value.items.push_back(convert(item, key, lines_before));
  } else if (const auto* table = node.as_table()) {
    value.kind = Toml::Kind::table;
    for (const auto& [name, item] : *table) {
      value.items.push_back(convert(item, name.str(), lines_before));
    }
  }
  return value;
}

}  // namespace

std::optional<Toml> parse_toml(std::string_view text, std::uint32_t first_line,
                               Mistakes& mistakes) {
  try {
    return convert(toml::parse(with_plain_spaces(text)), "", first_line - 1);
  } catch (const toml::parse_error& error) {
    const std::vector<std::string_view> lines = split_lines(text);
    const std::uint32_t line = error.source().begin.line;
    const bool is_curly =
        line - 1 < lines.size() &&
        std::ranges::any_of(std::array{"\u201c", "\u201d", "\u2018"}, [&](const char* quote) {
          return lines[line - 1].find(quote) < lines[line - 1].find('"');
        });
    mistakes.add(
        first_line - 1 + line,
        is_curly
            ? "this line has curly quotes, as a word processor makes them: type straight ones (\")"
            : std::string(error.description()));
    return std::nullopt;
  }
}

}  // namespace smemlab::course
