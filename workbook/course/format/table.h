#pragma once

#include <initializer_list>
#include <span>

#include "course/format/toml.h"

namespace smemlab::course {

/// Reads one TOML table. An unknown key, and a value of the wrong type, are mistakes; such a value
/// reads as if it were absent.
class Table {
 public:
  using Keys = std::initializer_list<std::string_view>;

  /// `table` must outlive the reader.
  Table(const Toml& table, Keys required, Keys optional, Mistakes& mistakes);

  /// A mistake if the key is absent, or its text empty.
  void require(std::string_view key) const;

  [[nodiscard]] bool has(std::string_view key) const { return find(key) != nullptr; }
  [[nodiscard]] const Toml* find(std::string_view key) const;
  [[nodiscard]] const Toml* find(std::string_view key, Toml::Kind kind) const;

  /// The items of a list that are of `kind`.
  [[nodiscard]] std::vector<const Toml*> list(std::string_view key, Toml::Kind kind) const;

  [[nodiscard]] std::string text(std::string_view key, std::string_view otherwise = "") const;
  [[nodiscard]] std::int64_t integer(std::string_view key, std::int64_t otherwise = 0) const;
  [[nodiscard]] bool boolean(std::string_view key, bool otherwise = false) const;
  [[nodiscard]] std::vector<std::string> texts(std::string_view key) const;

  /// The index among `names` of the key's text.
  [[nodiscard]] std::optional<std::size_t> one_of(std::string_view key,
                                                  std::span<const std::string_view> names) const;

  /// The integers of a table within this one.
  [[nodiscard]] Values integers(const Toml* table) const;

  /// Whether `value` is of `kind`; a mistake if not.
  [[nodiscard]] bool expect(const Toml& value, Toml::Kind kind) const;

  /// Reports a mistake at the key's line, or at the table's if there is no such key.
  void complain(std::string_view key, std::string message) const;

  [[nodiscard]] std::uint32_t line() const { return table_.line; }
  [[nodiscard]] Mistakes& mistakes() const { return mistakes_; }

 private:
  const Toml& table_;
  Mistakes& mistakes_;
};

}  // namespace smemlab::course
