#include "course/format/table.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <utility>

namespace smemlab::course {

Table::Table(const Toml& table, Keys required, Keys optional, Mistakes& mistakes)
    : table_(table), mistakes_(mistakes) {
  std::vector<std::string_view> known(required);
  known.insert(known.end(), optional);
  for (const Toml& item : table.items) {
    if (std::ranges::find(known, item.key) != known.end()) continue;
    mistakes.add(item.line, fmt::format("unknown key `{}`; the keys here are {}", item.key,
                                        fmt::join(known, ", ")));
  }
  for (const std::string_view key : required) require(key);
}

void Table::require(std::string_view key) const {
  const Toml* value = find(key);
  if (value == nullptr || (value->kind == Toml::Kind::text && value->text.empty()))
    complain(key, fmt::format("`{}` is missing", key));
}

const Toml* Table::find(std::string_view key) const {
  const auto found = std::ranges::find(table_.items, key, &Toml::key);
  return found == table_.items.end() ? nullptr : &*found;
}

const Toml* Table::find(std::string_view key, Toml::Kind kind) const {
  const Toml* value = find(key);
  return value != nullptr && expect(*value, kind) ? value : nullptr;
}

bool Table::expect(const Toml& value, Toml::Kind kind) const {
  constexpr std::array<std::string_view, 6> wanted = {"text in quotes", "a whole number",
                                                      "true or false",  "a list",
                                                      "a table",        "a number such as 0.001"};
  if (value.kind != kind) {
    mistakes_.add(value.line, fmt::format("`{}` needs {} here", value.key,
                                          wanted.at(static_cast<std::size_t>(kind))));
    return false;
  }
  // The values end up in `int` arguments, and sums of two must not overflow.
  if (!std::in_range<std::int32_t>(value.number)) {
    mistakes_.add(value.line, fmt::format("`{}` does not fit in 32 bits", value.key));
    return false;
  }
  return true;
}

std::vector<const Toml*> Table::list(std::string_view key, Toml::Kind kind) const {
  std::vector<const Toml*> items;
  if (const Toml* value = find(key, Toml::Kind::list)) {
    for (const Toml& item : value->items) {
      if (expect(item, kind)) items.push_back(&item);
    }
  }
  return items;
}

std::string Table::text(std::string_view key, std::string_view otherwise) const {
  const Toml* value = find(key, Toml::Kind::text);
  return value != nullptr ? value->text : std::string(otherwise);
}

std::int64_t Table::integer(std::string_view key, std::int64_t otherwise) const {
  const Toml* value = find(key, Toml::Kind::integer);
  return value != nullptr ? value->number : otherwise;
}

bool Table::boolean(std::string_view key, bool otherwise) const {
  const Toml* value = find(key, Toml::Kind::boolean);
  return value != nullptr ? value->number != 0 : otherwise;
}

std::vector<std::string> Table::texts(std::string_view key) const {
  std::vector<std::string> found;
  for (const Toml* item : list(key, Toml::Kind::text)) found.push_back(item->text);
  return found;
}

std::optional<std::size_t> Table::one_of(std::string_view key,
                                         std::span<const std::string_view> names) const {
  const Toml* value = find(key, Toml::Kind::text);
  if (value == nullptr) return std::nullopt;
  const auto found = std::ranges::find(names, value->text);
  if (found != names.end()) return static_cast<std::size_t>(found - names.begin());
  complain(key, fmt::format("`{}` cannot be \"{}\"; it is one of {}", key, value->text,
                            fmt::join(names, ", ")));
  return std::nullopt;
}

Values Table::integers(const Toml* table) const {
  Values values;
  if (table == nullptr) return values;
  for (const Toml& item : table->items) {
    if (expect(item, Toml::Kind::integer)) values[item.key] = item.number;
  }
  return values;
}

void Table::complain(std::string_view key, std::string message) const {
  const Toml* value = find(key);
  mistakes_.add(value != nullptr ? value->line : table_.line, std::move(message));
}

}  // namespace smemlab::course
