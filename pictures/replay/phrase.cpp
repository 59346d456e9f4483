#include "replay/phrase.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <charconv>

#include "support/text.h"

namespace smemlab::replay {
namespace {

bool in_word(char letter) {
  const auto code = static_cast<unsigned char>(letter);
  return std::isalnum(code) != 0 || letter == '_' || code >= 0x80;
}

}  // namespace

bool Phrase::take(std::string_view token) {
  rest_ = trim(rest_);
  if (!rest_.starts_with(token)) return false;
  const std::string_view after = rest_.substr(token.size());
  if (in_word(token.back()) && !after.empty() && in_word(after.front())) return false;
  rest_ = after;
  return true;
}

std::string_view Phrase::word(std::string_view also) {
  rest_ = trim(rest_);
  const auto end = std::ranges::find_if_not(rest_, [&](char letter) {
    return in_word(letter) || also.find(letter) != std::string_view::npos;
  });
  const std::string_view found(rest_.begin(), end);
  rest_.remove_prefix(found.size());
  return found;
}

std::optional<std::int64_t> Phrase::number() {
  rest_ = trim(rest_);
  std::int64_t value = 0;
  const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), value);
  if (error != std::errc{}) return std::nullopt;
  rest_.remove_prefix(end - rest_.data());
  return value;
}

std::string_view Phrase::quoted() {
  need("`");
  const std::size_t end = rest_.find('`');
  if (end == std::string_view::npos) throw expected("source text and a closing backtick");
  const std::string_view text = rest_.substr(0, end);
  rest_.remove_prefix(end + 1);
  return text;
}

std::int64_t Phrase::need_number(std::int64_t least) {
  const Phrase before = *this;
  const auto value = number();
  if (!value || *value < least) throw before.expected(fmt::format("a number from {}", least));
  return *value;
}

void Phrase::need(std::string_view token) {
  if (!take(token)) throw expected(fmt::format("\"{}\"", token));
}

void Phrase::need_end() {
  if (!trim(rest_).empty()) throw expected("nothing more");
}

Error Phrase::expected(std::string_view what) const {
  const std::string_view rest = trim(rest_);
  return Error(fmt::format("in \"{}\": expected {} {}", text_, what,
                           rest.empty() ? "at the end" : fmt::format("at \"{}\"", rest)));
}

}  // namespace smemlab::replay
