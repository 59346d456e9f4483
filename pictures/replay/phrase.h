#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "support/error.h"

namespace smemlab::replay {

/// Reads a scene's phrase from left to right, skipping spaces.
class Phrase {
 public:
  explicit Phrase(std::string_view text) : text_(text), rest_(text) {}

  /// Takes a sign, or a word that ends there, if it comes next.
  bool take(std::string_view token);

  /// Letters, digits and `_`, and any of `also`; empty if none comes next.
  std::string_view word(std::string_view also = "");

  std::optional<std::int64_t> number();

  /// The text between backticks.
  std::string_view quoted();

  // These throw `expected`.
  std::int64_t need_number(std::int64_t least);
  void need(std::string_view token);
  void need_end();

  /// An error that quotes the phrase and says what should stand at the current place.
  [[nodiscard]] Error expected(std::string_view what) const;

  [[nodiscard]] std::string_view rest() const { return rest_; }

 private:
  std::string_view text_;
  std::string_view rest_;
};

}  // namespace smemlab::replay
