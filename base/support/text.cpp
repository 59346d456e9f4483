#include "support/text.h"

#include <fmt/format.h>
#include <xxhash.h>

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <nlohmann/json.hpp>

namespace smemlab {

namespace {

/// `bytes` start with their byte order mark. They stay as they are if they are not well formed.
std::string from_utf16(std::string_view bytes) {
  const std::size_t low = bytes[0] == '\xFF' ? 0 : 1;
  std::u16string units;
  for (std::size_t at = 2; at + 1 < bytes.size(); at += 2) {
    units += static_cast<char16_t>(static_cast<std::uint8_t>(bytes[at + low]) |
                                   (static_cast<std::uint8_t>(bytes[at + 1 - low]) << 8));
  }
  try {
    return std::filesystem::path(units).string();
  } catch (const std::filesystem::filesystem_error&) {
    return std::string(bytes.substr(2));
  }
}

}  // namespace

std::string with_plain_spaces(std::string_view text) {
  std::string plain(text);
  for (const char* space : {"\u00a0", "\u2002", "\u2003", "\u2007", "\u2009", "\u202f", "\u3000"})
    plain = replace_all(plain, space, " ");
  for (const char* nothing : {"\u200b", "\u200c", "\u200d", "\u2060", "\ufeff"})
    plain = replace_all(plain, nothing, "");
  return plain;
}

std::string normalise_text(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF"))
    return normalise_text(from_utf16(bytes));
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  if (bytes.starts_with(byte_order_mark)) bytes.remove_prefix(byte_order_mark.size());
  return replace_all(replace_all(bytes, "\r\n", "\n"), "\r", "\n");
}

std::vector<std::string_view> split_lines(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find('\n'), text.size());
    lines.push_back(text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return lines;
}

std::string_view trim(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  const std::size_t first = text.find_first_not_of(blanks);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::string escape_markup(std::string_view text) {
  using Json = nlohmann::json;
  const std::string valid =
      Json::parse(Json(text).dump(-1, ' ', false, Json::error_handler_t::replace));
  std::string safe;
  for (const char c : valid) {
    if (std::string_view("&<>\"'").find(c) != std::string_view::npos) {
      safe += fmt::format("&#{};", static_cast<int>(c));
    } else if (static_cast<unsigned char>(c) < ' ' && c != '\t' && c != '\n' && c != '\r') {
      safe += "\uFFFD";
    } else {
      safe += c;
    }
  }
  return safe;
}

std::string lower_case(std::string_view text) {
  std::string lowered(text);
  for (char& letter : lowered) letter += letter >= 'A' && letter <= 'Z' ? 'a' - 'A' : 0;
  return lowered;
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
  std::string result;
  for (auto at = text.find(from); at != std::string_view::npos; at = text.find(from)) {
    result.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  return result.append(text);
}

std::string with_commas(std::uint64_t number) {
  return fmt::format("{}", fmt::group_digits(number));
}

std::string counted(std::uint64_t number, std::string_view noun) {
  const std::string_view plural = noun.ends_with('s') || noun.ends_with("ch") ? "es" : "s";
  return fmt::format("{} {}{}", with_commas(number), noun, number == 1 ? "" : plural);
}

std::string shell_line(std::span<const std::string> words) {
  const auto plain = [](unsigned char c) {
    return std::isalnum(c) != 0 || std::string_view("_-+=/.,:@").find(c) != std::string_view::npos;
  };
  std::string line;
  for (const std::string& word : words) {
    if (!line.empty()) line += ' ';
    const bool bare = !word.empty() && std::ranges::all_of(word, plain);
    line += bare ? word : fmt::format("'{}'", replace_all(word, "'", R"('\'')"));
  }
  return line;
}

std::string fingerprint(std::span<const std::string> parts) {
  std::vector<XXH128_hash_t> hashes;
  hashes.reserve(parts.size());
  for (const std::string& part : parts) hashes.push_back(XXH3_128bits(part.data(), part.size()));
  const XXH128_hash_t whole = XXH3_128bits(hashes.data(), hashes.size() * sizeof(XXH128_hash_t));
  return fmt::format("{:016x}{:016x}", whole.high64, whole.low64);
}

}  // namespace smemlab
